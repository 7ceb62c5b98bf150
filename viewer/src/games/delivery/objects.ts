/** What can be selected. Keys are negative, so that none is the id of a package in a listing. */

import type { Point } from "../../map/camera.ts";
import { nearest } from "../../map/places.ts";
import { type Layout, TILE } from "./layout.ts";
import type { Pile, Robot, Scene } from "./types.ts";

/** More than any board's width, and than any count of seats. */
const STRIDE = 1024;

export const robotKey = (seat: number) => -1 - seat;
export const pileKey = ({ at }: Pile) => -(at.y * STRIDE + at.x);

export type Selected = { robot: Robot; seat: number } | { pile: Pile };

export function find({ robots, piles }: Scene, key: number | null): Selected | null {
  if (key === null) return null;
  const seat = -1 - key;
  const robot = robots[seat];
  if (robot) return { robot, seat };
  const pile = piles.find((it) => pileKey(it) === key);
  return pile ? { pile } : null;
}

/** The living come first and the dead last, which is also who takes a click on a shared tile. */
export function objects(layout: Layout, scene: Scene): (Point & { key: number })[] {
  const robots = (areAlive: boolean) =>
    scene.robots.flatMap(({ at, is_alive }, seat) =>
      is_alive === areAlive && layout.contains(at)
        ? [{ key: robotKey(seat), ...layout.centreOf(at) }]
        : [],
    );
  const piles = scene.piles.map((pile) => ({ key: pileKey(pile), ...layout.centreOf(pile.at) }));
  return robots(true).concat(piles, robots(false));
}

export function hitTest(layout: Layout, scene: Scene, point: Point, slack: number): number | null {
  return nearest(objects(layout, scene), point, TILE / 2 + slack);
}
