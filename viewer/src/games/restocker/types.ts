/** What the engine writes for `restocker`. */

import type { Breakdown } from "../renderer.ts";

/** (0, 0) is the top left corner. */
export interface Cell {
  x: number;
  y: number;
}

/** By row, and then column. */
export type Heat = number[][];

export interface Stage {
  width: number;
  height: number;
  /** From the top: `#` is wall and `.` is floor. */
  rows: string[];
  entrance: Cell;
  chests: Cell[];
  traps: Cell[];
  designer_heat: Heat;
  designer_emitters: Emitter[];
  /** What the player starts with. */
  gold: number;
  corpses: number;
}

export interface Scene {
  position: Cell;
  /** What the player has left. */
  gold: number;
  corpses: number;
  empty_chests: Cell[];
  sprung_traps: Cell[];
  /** The chests that are filled and the corpses that are placed. */
  emitters: Emitter[];
  /** What the player is in the middle of. */
  task: Task | null;
  heat: Heat;
  /** As if the player left now. */
  breakdown: Breakdown;
}

export interface Emitter {
  at: Cell;
  value: number;
}

export type Task = { type: "move" | "reset" | "leave" } | { type: "fill" | "corpse"; gold: number };
