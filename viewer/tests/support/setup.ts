import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { arena } from "./arena.ts";
import { serve } from "./server.ts";

export const HOSTILE_NAME = `<img src=x onerror=alert(1)>"'/../🐑\u200f</script> WWWWWWWWWWWWWW`;

const TOURNAMENT = `
name = "Winter <cup>"
positions = 1
seed = 2007
rules.max_ticks = 1600
bots = [
  { name = "rush", source = "builtin:rush" },
  { name = "tanks", source = "builtin:tanks" },
  { name = ${JSON.stringify(HOSTILE_NAME)}, source = "exec:node scribe.mjs" },
]
`;

/** So simple that a test knows every cell it will touch. */
const IMP = ";redcode-94\n;name Imp\nmov 0, 1\n";

const warriors = (format: string) => `
name = "Core <cup>"
game = "corewar"
format = "${format}"
${format === "round-robin" ? "positions = 1" : ""}
seed = 1984
rules.rounds = 10
bots = [
  { name = "imp", source = "imp.red" },
  { name = "stone", source = "builtin:stone" },
  { name = "paper", source = "builtin:paper" },
  { name = ${JSON.stringify(HOSTILE_NAME)}, source = "builtin:scanner" },
]
`;

/** Plays a further tournament, and publishes it as the folder `name` of the first one's site. */
function addSite(top: string, name: string, tournament: string, ...options: string[]): void {
  const folder = join(top, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "imp.red"), IMP);
  writeFileSync(join(folder, "tournament.toml"), tournament);
  writeFileSync(join(folder, "run.json"), arena(folder, "run", "--json", ...options));
  arena(folder, "publish", "--to", join(top, "site", name));
}

/** Plays, publishes and serves the tournaments for all the tests, which only read them. */
export default async function setup(): Promise<() => void> {
  const folder = mkdtempSync(join(tmpdir(), "arena-viewer-"));
  copyFileSync(join(import.meta.dirname, "scribe.js"), join(folder, "scribe.mjs"));
  writeFileSync(join(folder, "tournament.toml"), TOURNAMENT);
  writeFileSync(join(folder, "run.json"), arena(folder, "run", "--allow-exec", "--json"));
  arena(folder, "publish", "--to", "site", "--with-logs");
  addSite(folder, "corewar", warriors("round-robin"));
  addSite(folder, "hill", warriors("dynahill"), "--runs", "3");

  const server = await serve(join(folder, "site"));
  Object.assign(process.env, { SCRATCH_FOLDER: folder, SITE_URL: server.url });
  return () => {
    server.close();
    rmSync(folder, { recursive: true });
  };
}
