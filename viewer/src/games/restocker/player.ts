import type { Point } from "../../map/camera.ts";
import { paintTag } from "../../map/labels.ts";
import { scaled } from "../../map/paint.ts";
import { between, shifted } from "../../map/places.ts";
import type { Surface } from "../../map/surface.ts";
import { INK, paintToken } from "../../map/tokens.ts";
import { liveryOf } from "../../seats.ts";
import type { Moment } from "../renderer.ts";
import { CELL, type Layout } from "./layout.ts";
import type { Scene, Task } from "./types.ts";

/** In pixels: the player can be found on any level. */
const LEAST_RADIUS = 7;

export function placeOfPlayer(layout: Layout, { frame, previous, fraction }: Moment<Scene>): Point {
  const from = (previous ?? frame).scene.position;
  return layout.centreOf(between(from, frame.scene.position, fraction));
}

export function drawPlayer({ pen, pixel }: Surface, place: Point, task: Task | null): void {
  const radius = Math.max(0.6 * CELL, LEAST_RADIUS * pixel);
  scaled(pen, place, radius, () => paintToken(pen, liveryOf(0)));
  const text = workOf(task);
  if (!text) return;
  const scale = Math.max(pixel, CELL / 18);
  const above = shifted(place, 0, -radius - 9 * scale);
  scaled(pen, above, scale, () => paintTag(pen, text, { ground: "#eef2f7", ink: INK }));
}

/** Null for what takes only a tick. */
export function workOf(task: Task | null): string | null {
  if (task?.type === "fill") return `Filling: ${task.gold} gold`;
  if (task?.type === "corpse") return `Corpse: ${task.gold} gold`;
  return task?.type === "reset" ? "Arming" : null;
}
