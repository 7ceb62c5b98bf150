import { mix, scaled } from "../../map/paint.ts";
import type { Pen } from "../../map/surface.ts";
import { clamp } from "../../numbers.ts";
import type { Moment } from "../renderer.ts";
import { paintChill } from "./figures.ts";
import { CELL, type Layout, type Side } from "./layout.ts";
import type { Cell, Heat, Scene, Stage } from "./types.ts";

/** A cell with less heat than this is too far from treasure. */
export const WARM = 2;
/** What a chest with the most gold emits. */
const FULL_CHEST = 20;

const RAMP = ["#16233d", "#27548c", "#4f97ad", "#e6d287", "#ee8c3a", "#d92b1f", "#a80f1c"];

export const heatAt = (heat: Heat, { x, y }: Cell) => heat[y]?.[x] ?? 0;

/** The top of the one scale that both maps are on. */
export function hottest({ designer_emitters }: Stage): number {
  return Math.max(FULL_CHEST, ...designer_emitters.map(({ value }) => value));
}

/** `share` is from 0 to 1. */
export function colorOf(share: number): string {
  const place = clamp(share, 0, 1) * (RAMP.length - 1);
  const index = Math.min(Math.floor(place), RAMP.length - 2);
  return mix(RAMP[index] as string, RAMP[index + 1] as string, place - index);
}

/** During the tick in which treasure is placed, its heat spreads outwards from it. */
export function spreading({ frame: { scene }, previous, fraction }: Moment<Scene>) {
  const before = previous?.scene ?? scene;
  const lag = (1 - fraction) * Math.max(0, ...scene.emitters.map(({ value }) => value));
  return (cell: Cell) => Math.max(heatAt(before.heat, cell), heatAt(scene.heat, cell) - lag);
}

export function paintHeat(pen: Pen, layout: Layout, side: Side, heatOf: (cell: Cell) => number) {
  const top = hottest(layout.stage);
  scaled(pen, layout.origins[side], CELL, () => {
    for (const cell of layout.floor) {
      pen.fillStyle = colorOf(heatOf(cell) / top);
      // They overlap a little, or the wall would show through the seams.
      pen.fillRect(cell.x - 0.02, cell.y - 0.02, 1.04, 1.04);
    }
    // Only the player is graded on its cold cells.
    if (side === "player")
      paintChill(
        pen,
        layout.floor.filter((cell) => heatOf(cell) < WARM),
      );
  });
}
