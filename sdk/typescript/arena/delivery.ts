/** Bots for `delivery`. The types are here so that the starter is valid JavaScript too. */

import type { Start, Tick } from "./session.ts";
import { playTurns } from "./turns.ts";

/** (1, 1) is the south-west corner. */
export interface Point {
  x: number;
  y: number;
}

export type Direction = "N" | "E" | "S" | "W";

export interface Package {
  id: number;
  weight: number;
  destination: Point;
}

export interface Setup {
  width: number;
  height: number;
  /** North first: `.` is open, `@` a base, `#` a wall and `~` water. */
  rows: string[];
  capacity: number;
  money: number;
  max_ticks: number;
}

export interface View {
  robots: { seat: number; at: Point; packages: number }[];
  money: number;
  score: number;
  cargo: Package[];
  here: Package[];
}

export type Event =
  | { type: "moved"; seat: number; direction: Direction }
  | { type: "picked" | "dropped"; seat: number; package: number; at: Point }
  | { type: "died"; seat: number }
  | { type: "rejected"; action: unknown; reason: string };

/** The bid is 1 if it is left out. */
export type Action = { bid?: number } & (
  | { type: "move"; direction: Direction }
  | { type: "pick" | "drop"; packages: number[] }
);

/** Gives one turn's action, if any. */
export type Turn = (message: Tick<View, Event>) => Action | undefined;

/** Plays one game. `begin` is called once, and returns the function that plays each turn. */
export function run(begin: (start: Start<Setup>) => Turn): void {
  playTurns("delivery", begin);
}

const DIRECTIONS = ["N", "E", "S", "W"] as const;
const CACHED_TILES = 4_000_000;
const UNREACHABLE = -1;

/** The map with a wall round it. A tile is an index into `symbols`. */
export class Board {
  readonly symbols: string;
  readonly bases: number[];
  private readonly stride: number;
  private readonly steps: number[];
  private readonly maps = new Map<number, Int32Array>();

  constructor({ width, rows }: Setup) {
    this.stride = width + 2;
    this.steps = [this.stride, 1, -this.stride, -1];
    const wall = "#".repeat(this.stride);
    this.symbols = [wall, ...rows.map((row) => `#${row}#`).reverse(), wall].join("");
    this.bases = Array.from(this.symbols.matchAll(/@/g), (match) => match.index);
  }

  tile({ x, y }: Point): number {
    return y * this.stride + x;
  }

  connects(tile: number, goal: number): boolean {
    return this.distancesTo(tile)[goal] !== UNREACHABLE;
  }

  /** The nearest of `goals` that can be reached, other than `tile` itself. */
  nearest(tile: number, goals: Iterable<number>): number | undefined {
    const distances = this.distancesTo(tile);
    let best: number | undefined;
    let least = Infinity;
    for (const goal of goals) {
      const distance = distances[goal] ?? UNREACHABLE;
      if (distance > 0 && distance < least) [best, least] = [goal, distance];
    }
    return best;
  }

  /** The first step of a shortest path. */
  direction(tile: number, goal: number): Direction | undefined {
    const distances = this.distancesTo(goal);
    const distance = distances[tile] ?? UNREACHABLE;
    if (distance <= 0) return undefined;
    return DIRECTIONS[this.steps.findIndex((step) => distances[tile + step] === distance - 1)];
  }

  /** Each tile's steps to `goal` over land, or -1. */
  distancesTo(goal: number): Int32Array {
    const cached = this.maps.get(goal);
    if (cached) return cached;
    if (this.maps.size * this.symbols.length > CACHED_TILES) this.maps.clear();
    const distances = this.search(goal);
    this.maps.set(goal, distances);
    return distances;
  }

  /** Breadth first. It indexes, because `for…of` costs far more fuel. */
  private search(goal: number): Int32Array {
    const { symbols, steps } = this;
    const distances = new Int32Array(symbols.length).fill(UNREACHABLE);
    distances[goal] = 0;
    const queue = [goal];
    for (let head = 0; head < queue.length; head++) {
      const tile = queue[head] as number;
      for (let side = 0; side < 4; side++) {
        const neighbour = tile + (steps[side] as number);
        if (distances[neighbour] !== UNREACHABLE) continue;
        if (symbols[neighbour] !== "." && symbols[neighbour] !== "@") continue;
        distances[neighbour] = (distances[tile] as number) + 1;
        queue.push(neighbour);
      }
    }
    return distances;
  }
}
