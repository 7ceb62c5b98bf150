/** How a game's shapes look, when the game says no more than where they are. */

import { drawLabel } from "../../map/drawings.ts";
import { write } from "../../map/labels.ts";
import { paintEmblem, stroke } from "../../map/paint.ts";
import { areaOf, outlineOf } from "../../map/shapes.ts";
import type { Surface } from "../../map/surface.ts";
import { INK } from "../../map/tokens.ts";
import { liveryOf } from "../../seats.ts";
import type { Shape } from "../../types.ts";

export const GROUND = "#202a39";
const PLAIN = "#8593a8";
const LETTERS = "#eef2f7";
/** In pixels. A seat's piece that is smaller has no room for its emblem. */
const LEAST_EMBLEM_SIDE = 14;

export function paintShapes(
  surface: Surface,
  shapes: Shape[],
  images: Map<string, HTMLImageElement>,
): void {
  const { pen, pixel } = surface;
  // An emblem would lie under a label, and make both hard to read.
  const labelled = new Set(
    shapes.flatMap((it) => (it.shape === "text" ? [`${it.x} ${it.y}`] : [])),
  );
  for (const shape of shapes) {
    const livery = typeof shape.seat === "number" ? liveryOf(shape.seat) : null;
    // A canvas ignores a colour that it cannot parse, which leaves the default.
    pen.fillStyle = livery?.color ?? (shape.shape === "text" ? LETTERS : PLAIN);
    pen.fillStyle = shape.color ?? "";
    const [color, area] = [`${pen.fillStyle}`, areaOf(shape)];
    if (shape.shape === "text") {
      if (shape.size) write(pen, shape, shape.text, { color, size: shape.size });
      else drawLabel(surface, shape, shape.text, color);
    } else if (shape.shape === "line") {
      stroke(pen, outlineOf(shape), color, Math.max(shape.thickness ?? 0, 2 * pixel));
    } else if (shape.shape === "image") {
      const image = images.get(shape.image);
      if (image) pen.drawImage(image, shape.x, shape.y, shape.width, shape.height);
      else stroke(pen, outlineOf(shape), color, pixel);
    } else {
      const outline = outlineOf(shape);
      pen.fill(outline);
      // So that seats can be told apart without their colours.
      const side = Math.min(area.width, area.height);
      if (livery && !shape.color && shape.shape === "circle" && side >= LEAST_EMBLEM_SIDE * pixel) {
        stroke(pen, outline, INK, pixel);
        if (!labelled.has(`${shape.x} ${shape.y}`)) paintEmblem(pen, livery, area, side / 6);
      }
    }
  }
}
