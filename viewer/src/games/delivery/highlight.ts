import type { Area } from "../../map/camera.ts";
import { type Layout, TILE } from "./layout.ts";
import type { Robot, Scene, Tile } from "./types.ts";

/** The side of a close-up, in tiles. */
const CLOSE_UP = 16;
/** Piles count for no more than this, so that a heap cannot outweigh a scuffle. */
const MOST_PILES = 3;

/** Round the robot with the most going on near it: rivals, loads, pushes and piles. */
export function highlight(layout: Layout, scene: Scene): { interest: number; area: Area } {
  const { width, height } = layout.bounds;
  const side = Math.min(CLOSE_UP * TILE, width, height);
  const living = scene.robots.filter(({ is_alive }) => is_alive);
  let best = { interest: 0, area: { x: width / 2, y: height / 2, width, height } };
  for (const { at } of living) {
    const robots = living.reduce((sum, it) => sum + nearness(at, it.at) * drama(it), 0);
    const piles = scene.piles.reduce((sum, it) => sum + nearness(at, it.at), 0);
    const interest = robots + Math.min(piles, MOST_PILES);
    if (interest > best.interest) {
      best = { interest, area: { ...layout.centreOf(at), width: side, height: side } };
    }
  }
  return best;
}

/** From 1 on the same tile down to 0 at the edge of a close-up. */
function nearness(a: Tile, b: Tile): number {
  return Math.max(1 - Math.hypot(a.x - b.x, a.y - b.y) / (CLOSE_UP / 2), 0);
}

function drama(robot: Robot): number {
  return 2 + (robot.packages > 0 ? 2 : 0) + (robot.private?.was_pushed ? 3 : 0);
}
