/** What the engine writes for `delivery`. A tick is a turn. */

/** A place on the board. (1, 1) is the south-west corner, and y rises to the north. */
export interface Tile {
  x: number;
  y: number;
}

export interface Stage {
  width: number;
  height: number;
  /** North first: `.` is open, `@` a base, `#` a wall and `~` water. */
  rows: string[];
  capacity: number;
  /** What each robot starts with. */
  money: number;
  max_ticks: number;
}

export interface Scene {
  /** By seat. */
  robots: Robot[];
  /** A seat sees only the one under its robot. */
  piles: Pile[];
}

export interface Robot {
  /** Off the board if there was no room for it. */
  at: Tile;
  is_alive: boolean;
  /** How many it carries. */
  packages: number;
  /** Null in a rival's view. */
  private: Private | null;
}

export interface Private {
  money: number;
  score: number;
  /** Of the last turn, as is `was_pushed`. */
  bid: number | null;
  was_pushed: boolean;
  death: Death | null;
  load: number;
  /** Only the first few of a large cargo. */
  cargo: Package[];
}

export type Death = "drowned" | "bid" | "crowded";

export interface Pile {
  at: Tile;
  count: number;
  weight: number;
  /** Only the first few of a large pile. */
  packages: Package[];
}

export interface Package {
  id: number;
  weight: number;
  destination: Tile;
}
