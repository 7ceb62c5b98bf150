import type { Opening } from "../types.ts";
import { corewar } from "./corewar/index.ts";
import { delivery } from "./delivery/index.ts";
import { orts } from "./orts/index.ts";
import { program } from "./program/index.ts";
import type { Renderer } from "./renderer.ts";
import { restocker } from "./restocker/index.ts";
import { transit } from "./transit/index.ts";

/** By the game's name. Each takes its own kind of stage. */
const GAMES = new Map<string, (stage: never, names: string[]) => Renderer>([
  ["corewar", corewar],
  ["delivery", delivery],
  ["orts", orts],
  ["restocker", restocker],
  ["transit", transit],
]);

export function rendererFor({ game, is_program, stage }: Opening, names: string[]): Renderer {
  if (is_program) return program(stage as never, game);
  const create = GAMES.get(game);
  if (!create) throw new Error(`this viewer cannot draw the game “${game}”`);
  return create(stage as never, names);
}
