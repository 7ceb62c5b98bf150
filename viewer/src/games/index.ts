import type { Opening } from "../types.ts";
import { orts } from "./orts/index.ts";
import type { Renderer } from "./renderer.ts";

/** By the game's name. Each takes its own kind of stage. */
const GAMES = new Map<string, (stage: never) => Renderer>([["orts", orts]]);

export function rendererFor({ game, stage }: Opening): Renderer {
  const create = GAMES.get(game);
  if (!create) throw new Error(`this viewer cannot draw the game “${game}”`);
  return create(stage as never);
}
