/**
 * Geometry in points. It keeps to arithmetic and `Math.sqrt`, which every engine rounds alike.
 * A call costs far more fuel than an operator, so the busiest functions make few.
 */

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Everything within `radius` of a rectangle. Circles and rectangles are both special cases. */
export interface Shape extends Point {
  readonly halfWidth: number;
  readonly halfHeight: number;
  readonly radius: number;
}

export function circle(centre: Point, radius: number): Shape {
  return { x: centre.x, y: centre.y, halfWidth: 0, halfHeight: 0, radius };
}

export function rectangle(centre: Point, width: number, height: number): Shape {
  return { x: centre.x, y: centre.y, halfWidth: width / 2, halfHeight: height / 2, radius: 0 };
}

export function clamp(value: number, low: number, high: number): number {
  const raised = value < low ? low : value;
  return raised > high ? high : raised;
}

/** From centre to centre. */
export function distance(a: Point, b: Point): number {
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  return Math.sqrt(dx * dx + dy * dy);
}

/** The first of the `candidates` that are nearest to `from`. */
export function nearest<T extends Point>(from: Point, candidates: readonly T[]): T | undefined {
  const { x, y } = from;
  let best: T | undefined;
  let least = Infinity;
  for (let index = 0; index < candidates.length; index++) {
    const candidate = candidates[index] as T;
    const dx = candidate.x - x;
    const dy = candidate.y - y;
    if (dx * dx + dy * dy < least) {
      least = dx * dx + dy * dy;
      best = candidate;
    }
  }
  return best;
}

/** The whole point `length` from `from` in the direction of `goal`, which it may pass. */
export function towards(from: Point, goal: Point, length: number): Point {
  const scale = length / (distance(from, goal) || 1);
  return {
    x: Math.round(from.x + (goal.x - from.x) * scale),
    y: Math.round(from.y + (goal.y - from.y) * scale),
  };
}

/** The place in the inner rectangle, or the centre of a circle, that is nearest to `point`. */
export function nearestPoint(shape: Shape, point: Point): Point {
  return {
    x: clamp(point.x, shape.x - shape.halfWidth, shape.x + shape.halfWidth),
    y: clamp(point.y, shape.y - shape.halfHeight, shape.y + shape.halfHeight),
  };
}

/** Whether the distance from hull to hull is at most `reach`. */
export function isWithin(a: Shape, reach: number, b: Shape): boolean {
  const limit = a.radius + b.radius + reach;
  const dx = (a.x > b.x ? a.x - b.x : b.x - a.x) - a.halfWidth - b.halfWidth;
  if (dx > limit) return false;
  const dy = (a.y > b.y ? a.y - b.y : b.y - a.y) - a.halfHeight - b.halfHeight;
  return (dx > 0 ? dx * dx : 0) + (dy > 0 ? dy * dy : 0) <= limit * limit;
}

/** Whether the round `body` runs into `solid` on its straight way to `to`. */
export function obstructs(solid: Shape, body: Shape, to: Point): boolean {
  const { halfWidth, halfHeight } = solid;
  const reach = solid.radius + body.radius;
  const x = body.x - solid.x;
  const y = body.y - solid.y;
  const dx = to.x - body.x;
  const dy = to.y - body.y;
  // Most solids lie to one side of the whole way, which takes no call to see.
  const across = halfWidth + reach + 1;
  if (x > across ? x + dx > across : x < -across && x + dx < -across) return false;
  const down = halfHeight + reach + 1;
  if (y > down ? y + dy > down : y < -down && y + dy < -down) return false;
  if (x <= across && x >= -across && y <= down && y >= -down && isWithin(solid, 1, body)) {
    // Rounded positions may seem to overlap here, so go by direction alone.
    const awayX = x - clamp(x, -halfWidth, halfWidth);
    const awayY = y - clamp(y, -halfHeight, halfHeight);
    return dx * awayX + dy * awayY < solid.radius;
  }
  if (halfWidth === 0) return crossesDisc(x, y, dx, dy, reach);
  // The centre must stay out of a rounded rectangle: two boxes and four corner discs.
  return (
    crossesBox(x, y, dx, dy, halfWidth + reach, halfHeight + reach) &&
    (crossesBox(x, y, dx, dy, halfWidth + reach, halfHeight) ||
      crossesBox(x, y, dx, dy, halfWidth, halfHeight + reach) ||
      crossesDisc(x - halfWidth, y - halfHeight, dx, dy, reach) ||
      crossesDisc(x - halfWidth, y + halfHeight, dx, dy, reach) ||
      crossesDisc(x + halfWidth, y - halfHeight, dx, dy, reach) ||
      crossesDisc(x + halfWidth, y + halfHeight, dx, dy, reach))
  );
}

/** Whether the step (dx, dy) from (x, y) enters the open box of half size w × h at the origin. */
function crossesBox(x: number, y: number, dx: number, dy: number, w: number, h: number): boolean {
  if ((x >= w && x + dx >= w) || (x <= -w && x + dx <= -w)) return false;
  if ((y >= h && y + dy >= h) || (y <= -h && y + dy <= -h)) return false;
  const offset = x * dy - y * dx;
  const widthAcross = w * (dy < 0 ? -dy : dy) + h * (dx < 0 ? -dx : dx);
  return offset < widthAcross && -offset < widthAcross;
}

/** Whether the step (dx, dy) from (x, y) enters the open disc of `radius` at the origin. */
function crossesDisc(x: number, y: number, dx: number, dy: number, radius: number): boolean {
  const along = -(x * dx + y * dy) / (dx * dx + dy * dy || 1);
  const share = along < 0 ? 0 : along > 1 ? 1 : along;
  const closestX = x + dx * share;
  const closestY = y + dy * share;
  return closestX * closestX + closestY * closestY < radius * radius;
}
