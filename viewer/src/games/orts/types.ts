/** What `crates/games/orts/src/scene.rs` writes. */

export type UnitKind = "worker" | "marine" | "tank";
export type BuildingKind = "control_center" | "barracks" | "factory";
export type Kind = UnitKind | BuildingKind | "minerals" | "sheep";

interface Made {
  cost: number;
  hp: number;
  armor: number;
  /** In tiles. */
  sight: number;
  build_ticks: number;
}

/** Lengths are in points. */
export interface Stage {
  /** In tiles. */
  width: number;
  height: number;
  /** Points along the side of a tile. */
  tile: number;
  /** Steps to a point. Every place in a scene is in steps. */
  steps: number;
  max_load: number;
  stats: Record<UnitKind, Made & { radius: number; range: number; cooldown: number }> &
    Record<BuildingKind, Made & { width: number; height: number }> & {
      minerals: { radius: number; amount: number };
      sheep: { radius: number };
    };
  /** The rows from the top, with `#` for a blocked tile and `.` for an open one. */
  terrain: string[];
}

export interface Scene {
  /** By seat; null where it is hidden. */
  minerals: (number | null)[];
  things: Thing[];
  /** Those of the last 16 ticks, oldest first. */
  effects: Effect[];
  /** In a seat's view, the rows from the top: `v` visible, `e` explored, `-` never seen. */
  fog: string[] | null;
}

/** What a seat may not know is left out. */
export interface Thing {
  /** The same in every frame and view. */
  key: number;
  kind: Kind;
  seat: number | null;
  x: number;
  y: number;
  /** By seat: the id by which that seat's bot knows it. */
  ids: (number | null)[];
  hp?: number;
  /** What is left in a patch. */
  amount?: number;
  carrying?: number;
  order?: Order;
}

/** A `target` is a key. A worker with the order `build` is inside its site, and off the map. */
export type Order =
  | { do: "idle" }
  | { do: "move"; x: number; y: number }
  | { do: "attack" | "mine" | "build"; target: number }
  | { do: "train"; kind: UnitKind; ticks_left: number }
  | { do: "rise"; ticks_left: number | null };

/** It happened while `tick` was played, so it first shows in the frame of the next. */
export type Effect = { tick: number; kind: Kind; seat: number; x: number; y: number } & (
  | { type: "shot"; x2: number; y2: number }
  | { type: "death" }
);
