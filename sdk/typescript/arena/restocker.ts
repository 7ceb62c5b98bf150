/** Bots for `restocker`. The types are here so that the starter is valid JavaScript too. */

import type { Start, Tick } from "./session.ts";
import { playTurns } from "./turns.ts";

export const MAX_CHEST_GOLD = 6;

/** (0, 0) is the top left corner. */
export interface Point {
  x: number;
  y: number;
}

export type Direction = "N" | "E" | "S" | "W";

export interface Setup {
  width: number;
  height: number;
  /** From the top: `#` is wall and `.` is floor. */
  rows: string[];
  entrance: Point;
  chests: Point[];
  traps: Point[];
  /** By row, and then column. */
  designer_heat: number[][];
  /** In thousandths of a step. */
  designer_spacing: number;
  gold: number;
  corpses: number;
  time_limit: number;
}

export interface View {
  position: Point;
  gold: number;
  corpses: number;
  empty_chests: Point[];
  sprung_traps: Point[];
  emitters: { at: Point; value: number }[];
}

export type Event = { type: "rejected"; action: unknown; reason: string };

export type Action =
  | { type: "move"; direction: Direction }
  | { type: "fill" | "corpse"; gold: number }
  | { type: "reset" | "leave" };

/** Gives the next action, if any. */
export type Turn = (message: Tick<View, Event>) => Action | undefined;

/** Plays one game. `begin` is called once, and returns the function that gives each action. */
export function run(begin: (start: Start<Setup>) => Turn): void {
  playTurns("restocker", begin);
}

/** A shortest path. */
export interface Leg {
  goal: number;
  /** The way on from each cell before the goal. */
  directions: Map<number, Direction>;
}

const DIRECTIONS = ["N", "E", "S", "W"] as const;

/** The level, with a wall after each row. A cell is an index into `symbols`. */
export class Level {
  readonly symbols: string;
  private readonly stride: number;
  private readonly steps: Record<Direction, number>;

  constructor({ width, rows }: Setup) {
    this.stride = width + 1;
    this.steps = { N: -this.stride, E: 1, S: this.stride, W: -1 };
    this.symbols = rows.join("#");
  }

  cell({ x, y }: Point): number {
    return y * this.stride + x;
  }

  /** Searches breadth first. It throws if no goal is on the floor. */
  legToNearest(start: number, goals: ReadonlySet<number>): Leg {
    const enteredBy = new Map<number, Direction>();
    const queue = [start];
    for (const here of queue) {
      if (goals.has(here)) return this.traceBack(here, enteredBy);
      for (const direction of DIRECTIONS) {
        const next = here + this.steps[direction];
        if (this.symbols[next] !== "." || next === start || enteredBy.has(next)) continue;
        enteredBy.set(next, direction);
        queue.push(next);
      }
    }
    throw new Error("no goal can be reached");
  }

  private traceBack(goal: number, enteredBy: Map<number, Direction>): Leg {
    const directions = new Map<number, Direction>();
    let here = goal;
    for (let direction = enteredBy.get(here); direction; direction = enteredBy.get(here)) {
      here -= this.steps[direction];
      directions.set(here, direction);
    }
    return { goal, directions };
  }
}
