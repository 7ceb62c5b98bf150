/** What can be selected: the player, and any cell of the floor. */

import type { Point } from "../../map/camera.ts";
import { nearest } from "../../map/places.ts";
import { CELL, type Layout } from "./layout.ts";
import { thingsIn } from "./things.ts";
import type { Cell, Scene } from "./types.ts";

export const PLAYER = -1;

const keyOf = ({ stage }: Layout, { x, y }: Cell) => y * stage.width + x;

export function cellOf(layout: Layout, key: number | null): Cell | null {
  if (key === null) return null;
  const { width } = layout.stage;
  const cell = { x: key % width, y: Math.floor(key / width) };
  return layout.isFloor(cell) ? cell : null;
}

/** The keyboard skips the bare floor. */
export function objects(layout: Layout, scene: Scene): (Point & { key: number })[] {
  const things = thingsIn(layout.stage, scene).map(({ at }) => ({
    key: keyOf(layout, at),
    ...layout.centreOf(at),
  }));
  return [{ key: PLAYER, ...layout.centreOf(scene.position) }, ...things];
}

export function hitTest(layout: Layout, scene: Scene, point: Point, slack: number): number | null {
  const cell = layout.floorAt(point);
  const object = nearest(objects(layout, scene), point, Math.max(CELL / 2, slack));
  return object ?? (cell ? keyOf(layout, cell) : null);
}
