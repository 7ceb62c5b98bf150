import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";

interface Game {
  ticks: number;
  checksum: string;
  seats: { name: string; score: number }[];
}

interface Run {
  bouts: { games: Game[]; game_ids: string[] }[];
}

/** A path in the folder where the tournament was played. */
export function scratch(...parts: string[]): string {
  return join(process.env.SCRATCH_FOLDER ?? "", ...parts);
}

export function siteUrl(path = ""): string {
  return `${process.env.SITE_URL}${path}`;
}

/** The paths of the pages in one of the site's folders. */
export function pagesIn(folder: string): string[] {
  return readdirSync(scratch("site", folder)).map((name) => `${folder}/${name}`);
}

/** What `arena run` recorded of the game with these bots by seat, and where it is published. */
export function gameOf(...names: string[]) {
  return gameIn("", names);
}

/** Likewise for the Core War round-robin. */
export function battleOf(...names: string[]) {
  return gameIn("corewar", names);
}

function gameIn(site: string, names: string[]) {
  const { bouts }: Run = JSON.parse(readFileSync(scratch(site, "run.json"), "utf8"));
  const games = bouts.flatMap(({ games, game_ids }) =>
    games.map((game, index) => ({ ...game, replay: `replays/${game_ids[index]}.replay` })),
  );
  const game = games.find(({ seats }) => seats.every(({ name }, seat) => name === names[seat]));
  if (!game) throw new Error(`no game of ${names.join(" v ")}`);
  const pageIn = (folder: string) => {
    const shows = (page: string) => readFileSync(scratch("site", page)).includes(game.replay);
    return pagesIn(posix.join(site, folder)).find(shows) ?? "";
  };
  return { ...game, page: pageIn("games"), boutPage: pageIn("bouts") };
}
