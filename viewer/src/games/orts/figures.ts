/** The small things of the map. Each has radius 1 and faces right. */

import { at, box, circle, fill, mix, paintEmblem, stroke } from "../../map/paint.ts";
import type { Pen } from "../../map/surface.ts";
import type { Livery } from "../../seats.ts";
import type { UnitKind } from "./types.ts";

export const CRYSTAL = "#5fe0a4";
export const STEEL = "#c9d1d9";
export const IRON = "#20262d";

export const UNITS: Record<UnitKind, (pen: Pen, livery: Livery) => void> = {
  worker(pen, livery) {
    paintShadow(pen, 1.35);
    stroke(pen, new Path2D("M.4-.6L1.15-.6L1.4-.25M.4 .6L1.15 .6L1.4 .25"), STEEL, 0.26);
    paintHull(pen, circle(0, 0, 0.88), livery, 0.22);
    paintEmblem(pen, livery, { x: 0, y: 0 }, 0.36);
  },

  marine(pen, livery) {
    paintShadow(pen, 1.3);
    stroke(pen, new Path2D("M.6 0H1.5"), STEEL, 0.22);
    paintHull(pen, new Path2D("M1.1 0L-.8 .98L-.48 0L-.8-.98z"), livery, 0.18);
    paintEmblem(pen, livery, { x: 0.05, y: 0 }, 0.26);
  },

  tank(pen, livery) {
    paintShadow(pen, 1.45);
    for (const side of [-0.66, 0.66]) {
      fill(pen, box(0, side, 2, 0.46, 0.16), IRON);
      for (let x = -0.75; x < 0.8; x += 0.25) fill(pen, box(x, side, 0.07, 0.4), "#6d7884");
    }
    paintHull(pen, box(0, 0, 1.66, 1.14, 0.2), livery, 0.12);
    fill(pen, box(0.85, 0, 1.5, 0.3, 0.06), IRON);
    fill(pen, box(0.85, 0, 1.4, 0.17), STEEL);
    fill(pen, circle(-0.08, 0, 0.47), mix(livery.color, "#000000", 0.28));
    paintEmblem(pen, livery, { x: -0.08, y: 0 }, 0.28);
  },
};

/** What a worker holds in its claws. */
export function paintLoad(pen: Pen): void {
  const gem = new Path2D("M0-1.2L.9 0L0 1.2L-.9 0z");
  stroke(pen, gem, "#0b3b33", 0.4);
  fill(pen, gem, CRYSTAL);
  fill(pen, new Path2D("M0-1.2L0 1.2L-.9 0z"), "#e2fff6");
}

export function paintCrystals(pen: Pen): void {
  paintGlow(pen, 1.8, `${CRYSTAL}30`, `${CRYSTAL}00`);
  const shards = [
    { x: -0.3, lean: -0.6, size: 0.72 },
    { x: 0.3, lean: 0.62, size: 0.8 },
    { x: 0, lean: 0.04, size: 1.08 },
  ];
  for (const { x, lean, size } of shards) {
    at(pen, { x, y: 0.8 }, () => {
      pen.rotate(lean);
      pen.scale(size, size);
      const shard = new Path2D("M-.26 0L-.4-1.25L0-1.85L.4-1.25L.26 0z");
      stroke(pen, shard, "#0b3b33", 0.18);
      fill(pen, shard, "#249a6e");
      fill(pen, new Path2D("M-.26 0L-.4-1.25L0-1.85L.06-1.15L.02 0z"), CRYSTAL);
      fill(pen, new Path2D("M-.4-1.25L0-1.85L.06-1.15z"), "#c6fbe0");
    });
  }
}

export function paintSheep(pen: Pen): void {
  paintShadow(pen, 1.25);
  for (let angle = 0; angle < 6; angle += 0.9) {
    fill(pen, circle(0.52 * Math.cos(angle) - 0.1, 0.36 * Math.sin(angle), 0.38), "#c4c1b2");
  }
  fill(pen, circle(-0.1, 0, 0.48), "#d9d6c8");
  stroke(pen, new Path2D("M.68-.4V.4"), "#2b2724", 0.18);
  fill(pen, box(0.86, 0, 0.62, 0.46, 0.23), "#2b2724");
}

export function paintGlow(pen: Pen, radius: number, inner: string, outer: string): void {
  const gradient = pen.createRadialGradient(0, 0, 0.35 * radius, 0, 0, radius);
  gradient.addColorStop(0, inner);
  gradient.addColorStop(1, outer);
  fill(pen, circle(0, 0, radius), gradient);
}

function paintShadow(pen: Pen, radius: number): void {
  paintGlow(pen, radius, "#0008", "#0000");
}

function paintHull(pen: Pen, hull: Path2D, { color, trim }: Livery, edge: number): void {
  stroke(pen, hull, trim, 1.6 * edge);
  fill(pen, hull, color);
}
