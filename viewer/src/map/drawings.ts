import type { Drawing } from "../types.ts";
import { circle, line } from "./paint.ts";
import type { Surface } from "./surface.ts";

/** Draws a bot's own shapes. Lines and letters keep their size on the screen at any zoom. */
export function drawDrawings(surface: Surface, drawings: Drawing[], seatColor: string): void {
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
    const { x, y } = drawing;
    if (drawing.shape === "line") pen.stroke(line(drawing, { x: drawing.x2, y: drawing.y2 }));
    else if (drawing.shape === "circle") pen.stroke(circle(x, y, Math.abs(drawing.radius)));
    else if (drawing.shape === "text") drawLabel(surface, drawing);
  }
  pen.restore();
}

function drawLabel({ pen, pixel }: Surface, { x, y, text }: Drawing & { shape: "text" }): void {
  pen.save();
  pen.transform(pixel, 0, 0, pixel, x, y);
  pen.fillStyle = pen.strokeStyle;
  pen.strokeStyle = "#000b";
  pen.lineWidth = 3;
  pen.strokeText(text, 0, 0);
  pen.fillText(text, 0, 0);
  pen.restore();
}
