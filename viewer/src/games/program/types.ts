/** What `crates/engine/src/recording.rs` gives. The shapes are as a stranger's game wrote them. */

import type { Shape } from "../../types.ts";
import type { Exchange } from "../renderer.ts";

export interface Stage {
  /** What people call a tick. */
  tick: string;
  ticks_per_second: number | null;
  size: [number, number] | null;
  /** The greatest `x` and `y` of any shape. Null if the game never draws. */
  extent: [number, number] | null;
  backdrop: Shape[];
  /** By name, as `data:` URIs. */
  images: Record<string, string>;
  has_fog: boolean;
  has_pieces: boolean;
  has_scores: boolean;
}

export interface Scene {
  /** Whose view it is; null sees everything. */
  seat: number | null;
  /** Those of every view. */
  shapes: Shape[];
  scores: number[];
  exchanges: Exchange[];
}
