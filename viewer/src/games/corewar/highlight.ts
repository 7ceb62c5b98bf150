import type { Area } from "../../map/camera.ts";
import { touchOf } from "./cells.ts";
import { heatOf } from "./glow.ts";
import { type Grid, MARGIN } from "./grid.ts";
import { type Kind, kindOf } from "./tiles.ts";
import type { Scene } from "./types.ts";

/** The side of a close-up, in cells, and how far apart those that are tried lie. */
const CLOSE_UP = 40;
const STRIDE = 10;

const WEIGHTS: Record<Kind, number> = { bomb: 0.1, written: 0.3, loaded: 0.5, executed: 1 };

/** The part of the core where both warriors are busiest. */
export function highlight(grid: Grid, scene: Scene): { interest: number; area: Area } {
  const side = Math.min(CLOSE_UP, grid.rows);
  const { width, height } = grid.bounds;
  let best = { interest: 0, area: { x: width / 2, y: height / 2, width, height } };
  for (const top of starts(grid.rows - side)) {
    for (const left of starts(grid.columns - side)) {
      const area = { x: left + side / 2, y: top + side / 2, width: side, height: side };
      const activity = [0, 0];
      grid.forEachWithin({ x: left, y: top }, { x: left + side, y: top + side }, (address) => {
        const [kind, seat] = [kindOf(scene, address), touchOf(scene, address)?.seat ?? 0];
        if (kind) activity[seat] = (activity[seat] ?? 0) + WEIGHTS[kind] + heatOf(scene, address);
      });
      const [first = 0, second = 0] = activity;
      // A product, so that a clash beats one warrior alone.
      const interest = (1 + first) * (1 + second) - 1;
      if (interest > best.interest) best = { interest, area };
    }
  }
  return best;
}

/** Where close-ups begin along an axis that has `room` cells to spare. */
function starts(room: number): number[] {
  const length = Math.max(Math.ceil(room / STRIDE), 0) + 1;
  return Array.from({ length }, (_, index) => MARGIN + Math.min(index * STRIDE, room));
}
