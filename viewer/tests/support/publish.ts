import { mkdtempSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { arena } from "./arena.ts";
import { pagesIn, scratch, siteUrl } from "./site.ts";

/**
 * Plays and publishes a tournament of one position, with `files` beside it, and gives the address
 * of the first of its `pages`.
 */
export function publishGame(
  game: string,
  settings: string,
  files: Record<string, string> = {},
  pages = "games",
): string {
  const folder = mkdtempSync(scratch(`${game}-`));
  const site = basename(folder);
  const tournament = `name = "Cup"\ngame = "${game}"\npositions = 1\n${settings}`;
  writeFileSync(join(folder, "tournament.toml"), tournament);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  arena(folder, "run", "--allow-exec");
  arena(folder, "publish", "--to", scratch("site", site), "--with-logs");
  return siteUrl(pagesIn(`${site}/${pages}`)[0]);
}
