import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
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

/** Plays, publishes and serves one tournament for all the tests, which only read it. */
export default async function setup(): Promise<() => void> {
  const folder = mkdtempSync(join(tmpdir(), "arena-viewer-"));
  copyFileSync(join(import.meta.dirname, "scribe.js"), join(folder, "scribe.mjs"));
  writeFileSync(join(folder, "tournament.toml"), TOURNAMENT);
  writeFileSync(join(folder, "run.json"), arena(folder, "run", "--allow-exec", "--json"));
  arena(folder, "publish", "--to", "site", "--with-logs");

  const server = await serve(join(folder, "site"));
  Object.assign(process.env, { SCRATCH_FOLDER: folder, SITE_URL: server.url });
  return () => {
    server.close();
    rmSync(folder, { recursive: true });
  };
}
