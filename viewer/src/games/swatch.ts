import type { Pen } from "../map/surface.ts";
import type { LegendEntry } from "./renderer.ts";

/** Makes a legend's entries on this ground. `reach` is how far a swatch goes from the origin. */
export function swatchesOn(ground: string) {
  return (label: string, reach: number, paint: (pen: Pen) => void): LegendEntry => ({
    label,
    paint(pen) {
      pen.fillStyle = ground;
      pen.fillRect(-1, -1, 2, 2);
      pen.scale(1 / reach, 1 / reach);
      paint(pen);
    },
  });
}
