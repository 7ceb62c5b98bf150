import { liveryOf } from "../seats.ts";
import type { Shape } from "../types.ts";
import type { Point } from "./camera.ts";
import { write } from "./labels.ts";
import { areaOf, outlineOf } from "./shapes.ts";
import type { Pen, Surface } from "./surface.ts";

/** What a game lends to its bots' drawings. */
export interface Easel {
  /** Where a point of a drawing lies, if bots have other coordinates than the world. */
  toWorld?(point: Point): Point;
  /** By name. */
  images?: Map<string, HTMLImageElement>;
}

/** Draws a bot's own shapes in outline, so that they hide nothing. Lines keep their width at any zoom. */
export function drawDrawings(surface: Surface, shapes: Shape[], seat: number, easel: Easel): void {
  const { pen, pixel } = surface;
  const { toWorld = (point: Point) => point, images } = easel;
  pen.save();
  pen.lineWidth = 1.5 * pixel;
  for (const shape of shapes) {
    // A canvas ignores a colour that it cannot parse, which leaves the seat's.
    pen.strokeStyle = liveryOf(shape.seat ?? seat).color;
    pen.strokeStyle = shape.color ?? "";
    const { x, y, width, height } = areaOf(shape, toWorld);
    const image = shape.shape === "image" && images?.get(shape.image);
    if (image) pen.drawImage(image, x - width / 2, y - height / 2, width, height);
    else if (shape.shape !== "text") pen.stroke(outlineOf(shape, toWorld));
    else if (shape.size)
      write(pen, { x, y }, shape.text, { color: `${pen.strokeStyle}`, size: height });
    else drawLabel(surface, { x, y }, shape.text, pen.strokeStyle);
  }
  pen.restore();
}

/** Text that keeps its size on the screen. */
export function drawLabel(
  { pen, pixel }: Surface,
  { x, y }: Point,
  text: string,
  color: Pen["fillStyle"],
): void {
  pen.save();
  pen.font = "600 12px system-ui, sans-serif";
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.transform(pixel, 0, 0, pixel, x, y);
  pen.fillStyle = color;
  pen.strokeStyle = "#000b";
  pen.lineWidth = 3;
  pen.strokeText(text, 0, 0);
  pen.fillText(text, 0, 0);
  pen.restore();
}
