import type { Drawing } from "../types.ts";
import type { Point } from "./camera.ts";
import { circle, line } from "./paint.ts";
import type { Surface } from "./surface.ts";

/** Draws a bot's own shapes. Lines and letters keep their size on the screen at any zoom. */
export function drawDrawings(
  surface: Surface,
  drawings: Drawing[],
  seatColor: string,
  toWorld = (point: Point) => point,
): void {
  const { pen, pixel } = surface;
  pen.save();
  pen.lineWidth = 1.5 * pixel;
  pen.font = "600 12px system-ui, sans-serif";
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  for (const drawing of drawings) {
    // A canvas ignores a colour that it cannot parse, which leaves the seat's.
    pen.strokeStyle = seatColor;
    pen.strokeStyle = drawing.color ?? seatColor;
    const place = toWorld(drawing);
    if (drawing.shape === "line") {
      pen.stroke(line(place, toWorld({ x: drawing.x2, y: drawing.y2 })));
    } else if (drawing.shape === "circle") {
      const rim = toWorld({ x: drawing.x + drawing.radius, y: drawing.y });
      pen.stroke(circle(place.x, place.y, Math.abs(rim.x - place.x)));
    } else if (drawing.shape === "text") drawLabel(surface, place, drawing.text);
  }
  pen.restore();
}

function drawLabel({ pen, pixel }: Surface, { x, y }: Point, text: string): void {
  pen.save();
  pen.transform(pixel, 0, 0, pixel, x, y);
  pen.fillStyle = pen.strokeStyle;
  pen.strokeStyle = "#000b";
  pen.lineWidth = 3;
  pen.strokeText(text, 0, 0);
  pen.fillText(text, 0, 0);
  pen.restore();
}
