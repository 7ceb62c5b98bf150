import { lerp } from "../numbers.ts";
import type { Point } from "./camera.ts";

export function between(from: Point, to: Point, fraction: number): Point {
  return { x: lerp(from.x, to.x, fraction), y: lerp(from.y, to.y, fraction) };
}

export function shifted({ x, y }: Point, right: number, down: number): Point {
  return { x: x + right, y: y + down };
}

export function isSame(a: Point, b: Point): boolean {
  return a.x === b.x && a.y === b.y;
}

/** The key of the object nearest to `point`, if one is within `reach`. The first wins a tie. */
export function nearest(objects: (Point & { key: number })[], point: Point, reach: number) {
  let found: number | null = null;
  let least = reach;
  for (const { key, x, y } of objects) {
    const distance = Math.hypot(x - point.x, y - point.y);
    if (distance < least) [found, least] = [key, distance];
  }
  return found;
}
