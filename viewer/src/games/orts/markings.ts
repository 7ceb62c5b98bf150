/** What is drawn over things to tell their state. It keeps its size on the screen at any zoom. */

import type { Area } from "../../map/camera.ts";
import { circle, line, stroke } from "../../map/paint.ts";
import type { Pen, Surface } from "../../map/surface.ts";
import { progressOf } from "./describe.ts";
import { isBuilding } from "./geometry.ts";
import type { Actor } from "./things.ts";
import type { Stage } from "./types.ts";

export const PROGRESS = "#ffffff";
const SELECTED = "#fff7b0";

export function healthColor(share: number): string {
  return share > 0.6 ? "#8fe38a" : share > 0.3 ? "#f5d94e" : "#ff6b57";
}

/** Health goes above whatever is hurt, and progress below whatever builds or trains. */
export function drawBars({ pen, pixel }: Surface, stage: Stage, actor: Actor): void {
  const { thing, x, y } = actor;
  const stats = stage.stats[thing.kind];
  const height = (isBuilding(thing.kind) ? 3 : 2) * pixel + 0.3;
  const width = isBuilding(thing.kind) ? 0.85 * actor.width : 1.1 * actor.width;
  const offset = actor.height / 2 + height + 1.5 * pixel;
  if (thing.hp !== undefined && "hp" in stats && thing.hp < stats.hp) {
    const share = thing.hp / stats.hp;
    paintBar(pen, { x, y: y - offset, width, height }, share, healthColor(share));
  }
  const progress = progressOf(stage, thing);
  if (progress !== null) paintBar(pen, { x, y: y + offset, width, height }, progress, PROGRESS);
}

export function paintBar(pen: Pen, area: Area, share: number, color: string): void {
  const { width, height } = area;
  const [left, top, edge] = [area.x - width / 2, area.y - height / 2, height / 3];
  pen.fillStyle = "#080b0fd0";
  pen.fillRect(left - edge, top - edge, width + 2 * edge, height + 2 * edge);
  pen.fillStyle = color;
  pen.fillRect(left, top, width * share, height);
}

/** Brackets round the selected thing, its weapon's range, and a line to what its order points at. */
export function drawSelection({ pen, pixel }: Surface, stage: Stage, actor: Actor): void {
  const { thing, x, y, width, height, goal } = actor;
  const stats = stage.stats[thing.kind];
  const gap = 4 * pixel;
  const corners = brackets({ x, y, width: width + 3 * gap, height: height + 3 * gap });
  stroke(pen, corners, "#000a", 4.5 * pixel);
  stroke(pen, corners, SELECTED, 2.5 * pixel);
  if ("range" in stats) stroke(pen, circle(x, y, stats.radius + stats.range), "#fff4", pixel);
  if (!goal) return;
  stroke(pen, circle(goal.x, goal.y, gap), "#fff", 1.5 * pixel);
  pen.setLineDash([4 * pixel, 5 * pixel]);
  stroke(pen, line(actor, goal), "#fffc", 1.5 * pixel);
  pen.setLineDash([]);
}

function brackets({ x, y, width, height }: Area): Path2D {
  const arm = Math.min(width, height) / 4;
  const corner = (across: number, down: number) =>
    `M${x + across * (width / 2 - arm)} ${y + (down * height) / 2}h${across * arm}v${-down * arm}`;
  return new Path2D(corner(-1, -1) + corner(1, -1) + corner(1, 1) + corner(-1, 1));
}
