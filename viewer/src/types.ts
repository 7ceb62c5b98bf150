/**
 * What the engine, `crates/engine`, answers. Lists "by seat" have one element for each seat.
 *
 * Ticks lie on one timeline, which runs through all of a game's chapters, such as rounds. A chapter
 * that starts at S and lasts C has the frames from S to S + C, and the next starts at S + C + 1.
 */

/** The answer to `open`. `Stage` is the game's own: what never changes, such as the terrain. */
export interface Opening<Stage = unknown> {
  game: string;
  /** Whether the game is a program, whose replay holds its pictures. */
  is_program: boolean;
  /** By seat. */
  seats: { name?: string; blake3: string | null }[];
  /** The limit, or null in a game whose entrants use no fuel. */
  fuel_per_tick: number | null;
  /** The titles of the game's charts, such as "Minerals". */
  gauges: string[];
  stage: Stage;
}

/** The answer to `load`: only what is new since the last one. */
export interface Progress {
  /** Scenes exist for the ticks from 0 to this one. */
  loaded: number;
  /** The first tick of each chapter. One is loaded whole, and many games have none. */
  chapters: number[];
  /** The tick of each sample, rising. */
  ticks: number[];
  /** By gauge, then by seat, then by sample. */
  gauges: number[][][];
  /** By seat, then by sample: the fuel used on that tick. */
  fuel: number[][];
  remarks: Remark[];
  /** Set once, when the whole replay has been played and checked. */
  result: GameResult | null;
  /** Set once, if the rest cannot be played. The scenes so far stay good. */
  error: string | null;
}

/** Something that went wrong for a seat. `text` is empty for a missed tick. */
export interface Remark {
  seat: number;
  tick: number;
  kind: "missed" | "rejected" | "fault";
  text: string;
}

export interface GameResult {
  /** By the game's own count, which may be of chapters. The timeline's length is `loaded`. */
  ticks: number;
  /** The recorded checksum of the final state. */
  checksum: string;
  /** By seat. */
  seats: { rank: number; score: number; outright: boolean; rejected_actions: number }[];
  /** Why it ended, if the game says. `{0}` stands for the name of seat 0. */
  reason?: string;
}

/** The answer to `scene`: the state before `tick` is played, which is what bots saw on it. */
export interface Frame<Scene = unknown> {
  tick: number;
  /** Null for a game program, which the browser does not play. */
  checksum: string | null;
  scene: Scene;
}

/** A line of a notes file after its first. Drawings stay until that seat's next ones. */
export type Note = { seat: number; tick: number } & (
  | { log: string }
  | { warning: string }
  | { draw: Shape[] }
);

/**
 * A part of a game program's picture or of a bot's drawing, in the game's own coordinates.
 * `color` is any text, and is meant to be a CSS colour.
 */
export type Shape = {
  color?: string | null;
  seat?: number | null;
  id?: unknown;
  facts?: Record<string, unknown> | null;
  seen_by?: number[] | null;
  thickness?: number | null;
} & (
  | { shape: "rect"; x: number; y: number; width: number; height: number }
  | { shape: "circle"; x: number; y: number; radius: number }
  | { shape: "line"; x: number; y: number; x2: number; y2: number }
  | { shape: "polygon"; points: [number, number][] }
  | { shape: "text"; x: number; y: number; text: string; size?: number | null }
  | { shape: "image"; x: number; y: number; width: number; height: number; image: string }
);
