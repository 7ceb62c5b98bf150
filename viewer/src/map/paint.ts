import { lerp } from "../numbers.ts";
import type { Livery } from "../seats.ts";
import type { Point } from "./camera.ts";
import type { Pen } from "./surface.ts";

export const TURN = 2 * Math.PI;

export function circle(x: number, y: number, radius: number): Path2D {
  const path = new Path2D();
  path.arc(x, y, radius, 0, TURN);
  return path;
}

/** A rectangle, placed by its centre. */
export function box(x: number, y: number, width: number, height: number, rounding = 0): Path2D {
  const path = new Path2D();
  path.roundRect(x - width / 2, y - height / 2, width, height, rounding);
  return path;
}

export function line(from: Point, to: Point): Path2D {
  const path = new Path2D();
  path.moveTo(from.x, from.y);
  path.lineTo(to.x, to.y);
  return path;
}

export function addPolygon(path: Path2D, corners: Point[]): void {
  for (const [index, { x, y }] of corners.entries()) path[index ? "lineTo" : "moveTo"](x, y);
}

export function fill(pen: Pen, path: Path2D, color: string | CanvasGradient): void {
  pen.fillStyle = color;
  pen.fill(path);
}

export function stroke(pen: Pen, path: Path2D, color: string, width: number): void {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.stroke(path);
}

/** Paints with the origin at `place`, and leaves the pen as it was. */
export function at(pen: Pen, place: Point, paint: () => void): void {
  pen.save();
  pen.translate(place.x, place.y);
  paint();
  pen.restore();
}

/** Likewise, with a unit that is `size` long. */
export function scaled(pen: Pen, place: Point, size: number, paint: () => void): void {
  at(pen, place, () => {
    pen.scale(size, size);
    paint();
  });
}

export function paintEmblem(pen: Pen, { emblem, trim }: Livery, place: Point, size: number): void {
  scaled(pen, place, size, () => {
    pen.fillStyle = trim;
    pen.fill(new Path2D(emblem), "evenodd");
  });
}

/** Both colours are written `#rrggbb`. */
export function mix(from: string, to: string, fraction: number): string {
  const channel = (color: string, start: number) => parseInt(color.slice(start, start + 2), 16);
  const channels = [1, 3, 5].map((start) =>
    lerp(channel(from, start), channel(to, start), fraction),
  );
  return `rgb(${channels.map(Math.round).join(" ")})`;
}
