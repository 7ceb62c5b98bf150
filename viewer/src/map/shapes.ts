/** The geometry of the shapes that games and bots draw. */

import { lerp } from "../numbers.ts";
import type { Shape } from "../types.ts";
import type { Area, Point } from "./camera.ts";
import { addPolygon, circle, line } from "./paint.ts";

/** About how wide a letter is, as a share of its height. */
const LETTER_WIDTH = 0.55;

/** Points whose bounding box is the shape's. For a polygon they are its corners. */
function extremes(shape: Shape): Point[] {
  if (shape.shape === "polygon") return shape.points.map(([x, y]) => ({ x, y }));
  const { x, y } = shape;
  const around = (right: number, down: number) => [
    { x: x - right, y: y - down },
    { x: x + right, y: y + down },
  ];
  if (shape.shape === "circle") return around(shape.radius, shape.radius);
  if (shape.shape === "text") {
    const half = (shape.size ?? 0) / 2;
    return around(half * LETTER_WIDTH * shape.text.length, half);
  }
  const isLine = shape.shape === "line";
  return [
    { x, y },
    isLine ? { x: shape.x2, y: shape.y2 } : { x: x + shape.width, y: y + shape.height },
  ];
}

export function areaOf(shape: Shape, toWorld = (point: Point) => point): Area {
  const [first = { x: 0, y: 0 }, ...others] = extremes(shape).map(toWorld);
  let [left, top, right, bottom] = [first.x, first.y, first.x, first.y];
  for (const { x, y } of others) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x), Math.max(bottom, y)];
  }
  return {
    x: (left + right) / 2,
    y: (top + bottom) / 2,
    width: right - left,
    height: bottom - top,
  };
}

/** For text and an image, that is their frame. */
export function outlineOf(shape: Shape, toWorld = (point: Point) => point): Path2D {
  const points = extremes(shape).map(toWorld);
  const { x, y, width, height } = areaOf(shape, toWorld);
  if (shape.shape === "circle") return circle(x, y, width / 2);
  if (shape.shape === "line") return line(...(points as [Point, Point]));
  const path = new Path2D();
  if (shape.shape === "polygon") addPolygon(path, points);
  else path.rect(x - width / 2, y - height / 2, width, height);
  path.closePath();
  return path;
}

/** `to`, as it is a `fraction` of the way from `from`. A shape of another kind does not glide. */
export function glide(from: Shape, to: Shape, fraction: number): Shape {
  if (from.shape === "polygon" && to.shape === "polygon") {
    if (from.points.length !== to.points.length) return to;
    const points = to.points.map(([x, y], index): [number, number] => {
      const [fromX, fromY] = from.points[index] as [number, number];
      return [lerp(fromX, x, fraction), lerp(fromY, y, fraction)];
    });
    return { ...to, points };
  }
  if (from.shape !== to.shape) return to;
  const [before, now] = [from, { ...to }] as Record<string, unknown>[] as [
    Record<string, unknown>,
    Record<string, unknown>,
  ];
  for (const key of ["x", "y", "x2", "y2", "width", "height", "radius", "size"]) {
    const [start, end] = [before[key], now[key]];
    if (typeof start === "number" && typeof end === "number") now[key] = lerp(start, end, fraction);
  }
  return now as Shape;
}
