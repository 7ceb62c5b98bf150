import type { Size } from "../../map/camera.ts";
import { box, circle, fill, mix, paintEmblem, stroke } from "../../map/paint.ts";
import type { Pen } from "../../map/surface.ts";
import type { Livery } from "../../seats.ts";
import { IRON, STEEL } from "./figures.ts";
import type { BuildingKind } from "./types.ts";

/** Roofs are designed in a square of this side round the origin, and scaled to the footprint. */
const DESIGN = 60;

type Palette = Livery & { light: string; dark: string };

const ROOFS: Record<BuildingKind, (pen: Pen, palette: Palette) => void> = {
  control_center(pen, palette) {
    const { color, light, dark } = palette;
    for (const x of [-21, 21]) {
      for (const y of [-21, 21]) {
        fill(pen, box(x, y, 11, 11, 2.5), dark);
        fill(pen, circle(x, y, 2.2), STEEL);
      }
    }
    const octagon = new Path2D("M-10-25H10L25-10V10L10 25H-10L-25 10V-10z");
    stroke(pen, octagon, IRON, 3);
    fill(pen, octagon, color);
    fill(pen, new Path2D("M25-10V10L10 25H-10L0 0z"), "#0003");
    fill(pen, new Path2D("M-25 10V-10L-10-25H10L0 0z"), "#fff3");
    fill(pen, circle(0, 0, 16), IRON);
    fill(pen, circle(0, 0, 13.5), dark);
    stroke(pen, circle(0, 0, 13), light, 1);
    fill(pen, circle(0, 0, 10.5), color);
    paintEmblem(pen, palette, { x: 0, y: 0 }, 6.5);
  },

  barracks(pen, palette) {
    const { color, light, dark } = palette;
    for (const x of [-18.5, 18.5]) {
      fill(pen, box(x, 0, 16, 36, 3), color);
      fill(pen, box(x - 4, 0, 8, 36, 3), light);
      for (const y of [-12, -4, 4, 12]) fill(pen, box(x, y, 16, 1), "#0004");
    }
    fill(pen, box(0, -4, 18, 26, 2), dark);
    fill(pen, box(0, -4, 15, 20, 2), color);
    stroke(pen, new Path2D("M-5 16L0 12L5 16"), STEEL, 2);
    paintEmblem(pen, palette, { x: 0, y: -4 }, 5.5);
  },

  factory(pen, palette) {
    const { color, light, dark } = palette;
    fill(pen, box(-7, -4, 39, 28, 2), color);
    for (const x of [-24, -17]) fill(pen, box(x + 1, -4, 3, 25), light);
    for (const x of [-24, -17]) fill(pen, box(x + 3.5, -4, 2, 25), dark);
    for (const y of [-11, 3]) {
      fill(pen, circle(20.5, y, 6), STEEL);
      fill(pen, circle(20.5, y, 4), "#0c0f13");
    }
    fill(pen, box(0, 15.5, 53, 5.5), "#e8dfb4");
    for (let x = -25; x < 22; x += 8) fill(pen, new Path2D(`M${x} 18.3l3-5.6h4l-3 5.6z`), IRON);
    paintEmblem(pen, palette, { x: 1, y: -4 }, 6.5);
  },
};

/** Paints a finished building round the origin. */
export function paintBuilding(pen: Pen, kind: BuildingKind, size: Size, livery: Livery): void {
  const { width, height } = size;
  const slab = box(0, 0, width - 1.5, height - 1.5, 5);
  fill(pen, box(2.5, 3.5, width, height, 6), "#0005");
  fill(pen, slab, "#333c46");
  stroke(pen, slab, livery.trim, 1.5);

  const scale = Math.min(width, kind === "control_center" ? height : height * 1.35) / DESIGN;
  const light = mix(livery.color, "#ffffff", 0.3);
  const dark = mix(livery.color, "#10141a", 0.5);
  pen.save();
  pen.scale(scale, scale);
  ROOFS[kind](pen, { ...livery, light, dark });
  pen.restore();
}

/** Paints a site: the building's ghost in scaffolding, solid as far as it has `risen`. */
export function paintSite(pen: Pen, kind: BuildingKind, size: Size, livery: Livery, risen: number) {
  const { width, height } = size;
  const plot = box(0, 0, width, height, 3);
  pen.save();
  pen.clip(plot);
  pen.globalAlpha = 0.25;
  paintBuilding(pen, kind, size, livery);
  pen.globalAlpha = 0.55;
  for (let x = -width / 2 - height; x < width / 2; x += 10) {
    stroke(pen, new Path2D(`M${x} ${height / 2}l${height} ${-height}`), livery.color, 1);
  }
  pen.globalAlpha = 1;
  pen.clip(box(0, height / 2, width, 2 * height * risen));
  paintBuilding(pen, kind, size, livery);
  pen.restore();

  pen.setLineDash([4, 5]);
  stroke(pen, plot, livery.color, 2);
  pen.setLineDash([]);
}
