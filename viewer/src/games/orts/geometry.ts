import type { Area, Point, Size } from "../../map/camera.ts";
import type { BuildingKind, Kind, Scene, Stage, Thing } from "./types.ts";

/** The side of the area that shows a fight, in points. */
const CLOSE_UP = 400;

export function isBuilding(kind: Kind): kind is BuildingKind {
  return kind === "control_center" || kind === "barracks" || kind === "factory";
}

/** A builder is inside its site. */
export function isOnMap(thing: Thing): boolean {
  return thing.order?.do !== "build";
}

/** From the steps of a scene to points. */
export function inPoints({ steps }: Stage, { x, y }: Point): Point {
  return { x: x / steps, y: y / steps };
}

export function sizeOf({ stats }: Stage, kind: Kind): Size {
  if (isBuilding(kind)) return stats[kind];
  return { width: 2 * stats[kind].radius, height: 2 * stats[kind].radius };
}

/** Each seat's things together, and the neutral ones last. */
export function objects(stage: Stage, { things }: Scene): (Point & { key: number })[] {
  const rank = ({ seat }: Thing) => seat ?? Number.MAX_SAFE_INTEGER;
  return things
    .toSorted((a, b) => rank(a) - rank(b) || a.key - b.key)
    .map((thing) => ({ key: thing.key, ...inPoints(stage, thing) }));
}

export function hitTest(stage: Stage, scene: Scene, point: Point, slack: number): number | null {
  let nearest = { key: null as number | null, gap: slack };
  for (const thing of scene.things.filter(isOnMap)) {
    const { x, y } = inPoints(stage, thing);
    const { width, height } = sizeOf(stage, thing.kind);
    const [across, down] = [Math.abs(point.x - x), Math.abs(point.y - y)];
    const gap = isBuilding(thing.kind)
      ? Math.max(across - width / 2, down - height / 2)
      : Math.hypot(across, down) - width / 2;
    if (gap < nearest.gap) nearest = { key: thing.key, gap };
  }
  return nearest.key;
}

/** The thickest of the fighting, or the whole map in peace. */
export function highlight(stage: Stage, { effects }: Scene): { interest: number; area: Area } {
  const places = effects.map((effect) => inPoints(stage, effect));
  const around = (centre: Point) =>
    places.filter(({ x, y }) => Math.hypot(x - centre.x, y - centre.y) < CLOSE_UP / 2);
  const fight = places.map(around).reduce((a, b) => (b.length > a.length ? b : a), []);
  if (fight.length === 0) {
    const [width, height] = [stage.width * stage.tile, stage.height * stage.tile];
    return { interest: 0, area: { x: width / 2, y: height / 2, width, height } };
  }
  const mean = (axis: keyof Point) => fight.reduce((sum, it) => sum + it[axis], 0) / fight.length;
  // Both sides shooting makes a better picture than one side razing a base.
  const sides = new Set(effects.filter(({ type }) => type === "shot").map(({ seat }) => seat)).size;
  return {
    interest: fight.length * (1 + sides ** 2),
    area: { x: mean("x"), y: mean("y"), width: CLOSE_UP, height: CLOSE_UP },
  };
}
