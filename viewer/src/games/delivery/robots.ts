import type { Point } from "../../map/camera.ts";
import { TAG_HEIGHT } from "../../map/labels.ts";
import { scaled } from "../../map/paint.ts";
import { between } from "../../map/places.ts";
import { Sprite } from "../../map/sprite.ts";
import type { Surface } from "../../map/surface.ts";
import { paintGauge, paintToken, paintWreck } from "../../map/tokens.ts";
import { liveryOf } from "../../seats.ts";
import { inBrief } from "../../text.ts";
import type { Moment } from "../renderer.ts";
import { paintPush } from "./figures.ts";
import { type Layout, TILE } from "./layout.ts";
import { drawTag, TAGS } from "./markings.ts";
import { robotKey } from "./objects.ts";
import type { Robot, Scene } from "./types.ts";

/** In pixels: a robot can be found on any board. */
const LEAST_RADIUS = 6.5;
/** Once a tile is this many pixels wide, every robot has its tags, and not only the selected. */
const TAGS_FROM = 12;
/** Nearly every bid is this, so it goes without saying. */
const USUAL_BID = 1;

/** A robot at one instant of its glide. */
export interface Actor {
  robot: Robot;
  seat: number;
  place: Point;
  /** 1 while it lives. It shrinks to 0 during the turn in which it dies. */
  size: number;
}

export function actorsOf(layout: Layout, { frame, previous, fraction }: Moment<Scene>): Actor[] {
  return frame.scene.robots.flatMap((robot, seat) => {
    if (!layout.contains(robot.at)) return [];
    const before = previous?.scene.robots[seat] ?? robot;
    const place = layout.centreOf(between(before.at, robot.at, fraction));
    const size = robot.is_alive ? 1 : before.is_alive ? 1 - fraction ** 3 : 0;
    return [{ robot, seat, place, size }];
  });
}

export class Robots {
  private readonly sprites: { body: Sprite; wreck: Sprite }[];
  private readonly push = new Sprite(paintPush);

  constructor(
    private readonly capacity: number,
    seats: number,
  ) {
    this.sprites = Array.from({ length: seats }, (_, seat) => ({
      body: new Sprite((pen) => paintToken(pen, liveryOf(seat))),
      wreck: new Sprite((pen) => paintWreck(pen, liveryOf(seat))),
    }));
  }

  drawWrecks(surface: Surface, actors: Actor[]): void {
    for (const { seat, place, size } of actors) {
      if (size === 0) this.sprites[seat]?.wreck.draw(surface, place, radiusOn(surface));
    }
  }

  /** In layers, so that no robot covers its neighbour's tags. */
  draw(surface: Surface, actors: Actor[], selection: number | null): void {
    const radius = radiusOn(surface);
    const living = actors.filter(({ size }) => size > 0);
    for (const { robot, place, size } of living) {
      if (robot.private?.was_pushed) this.push.draw(surface, place, radius, 0, size);
    }
    for (const actor of living) this.drawBody(surface, actor, radius);
    for (const actor of living) {
      const isSelected = selection === robotKey(actor.seat);
      if (isSelected || TILE / surface.pixel >= TAGS_FROM) drawTags(surface, actor, isSelected);
    }
  }

  private drawBody(surface: Surface, { robot, seat, place, size }: Actor, radius: number): void {
    const { pen } = surface;
    this.sprites[seat]?.body.draw(surface, place, radius, 0, size);
    const load = robot.private?.load ?? 0;
    if (load === 0) return;
    scaled(pen, place, radius, () => paintGauge(pen, load / this.capacity));
  }
}

function radiusOn({ pixel }: Surface): number {
  return Math.max(0.48 * TILE, LEAST_RADIUS * pixel);
}

function drawTags(surface: Surface, { robot, place: { x, y } }: Actor, isSelected: boolean): void {
  const radius = radiusOn(surface);
  if (robot.packages > 0) {
    const offset = 0.75 * radius + 3 * surface.pixel;
    drawTag(surface, { x: x + offset, y: y + offset }, inBrief(robot.packages), TAGS.cargo);
  }
  const bid = robot.private?.bid ?? null;
  if (bid === null || (bid === USUAL_BID && !isSelected)) return;
  const above = { x, y: y - 1.15 * radius - (TAG_HEIGHT / 2) * surface.pixel };
  drawTag(surface, above, bid < 0 ? `−$${inBrief(-bid)}` : `$${inBrief(bid)}`, TAGS.bid);
}
