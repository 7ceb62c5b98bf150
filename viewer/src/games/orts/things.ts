import type { Point, Size } from "../../map/camera.ts";
import { at } from "../../map/paint.ts";
import { Sprite } from "../../map/sprite.ts";
import type { Surface } from "../../map/surface.ts";
import { lerp, noise } from "../../numbers.ts";
import { liveryOf } from "../../seats.ts";
import type { Moment } from "../renderer.ts";
import { paintBuilding, paintSite } from "./buildings.ts";
import { progressOf } from "./describe.ts";
import { paintCrystals, paintLoad, paintSheep, UNITS } from "./figures.ts";
import { inPoints, isBuilding, isOnMap, sizeOf } from "./geometry.ts";
import { drawBars, drawSelection } from "./markings.ts";
import type { BuildingKind, Kind, Scene, Stage, Thing, UnitKind } from "./types.ts";

/** A thing as it appears at this instant, in points. */
export interface Actor extends Point, Size {
  thing: Thing;
  /** Where its order points. */
  goal: Point | null;
}

/** The least radius in pixels, so that a unit stays legible when the whole map is shown. */
const LEAST_RADIUS = { worker: 3.8, marine: 4.8, tank: 6.8, minerals: 5, sheep: 2.8 };
/** No thing reaches farther than this many points from its centre. */
const LARGEST = 64;

/** Draws units, buildings, patches and sheep. */
export class Things {
  private readonly crystals = new Sprite(paintCrystals);
  private readonly sheep = new Sprite(paintSheep);
  private readonly load = new Sprite(paintLoad);
  private readonly units = new Map<string, Sprite>();
  /** By key. The rules know no facing, so a thing keeps the one that it last had on the screen. */
  private readonly headings = new Map<number, number>();

  constructor(private readonly stage: Stage) {}

  draw(surface: Surface, moment: Moment<Scene>): void {
    const actors = this.cast(surface, moment);
    const shown = actors.filter((it) => isOnMap(it.thing) && surface.camera.sees(it, LARGEST));
    shown.sort((a, b) => layerOf(a.thing.kind) - layerOf(b.thing.kind));
    for (const actor of shown) this.drawActor(surface, actor);
    for (const actor of shown) drawBars(surface, this.stage, actor);
    const selected = actors.find(({ thing }) => thing.key === moment.selection);
    if (selected) drawSelection(surface, this.stage, selected);
  }

  private cast({ pixel }: Surface, { frame, previous, fraction }: Moment<Scene>): Actor[] {
    const now = byKey(frame.scene.things);
    const before = byKey(previous?.scene.things.filter(isOnMap) ?? []);
    return frame.scene.things.map((thing) => {
      const { kind, key, order } = thing;
      const from = before.get(key) ?? thing;
      const target = order && "target" in order ? now.get(order.target) : undefined;
      const goal = order?.do === "move" ? order : target;
      if (goal) this.face(key, thing, goal);
      else this.face(key, from, thing);

      const place = { x: lerp(from.x, thing.x, fraction), y: lerp(from.y, thing.y, fraction) };
      const { width, height } = sizeOf(this.stage, kind);
      const least = isBuilding(kind) ? 0 : 2 * LEAST_RADIUS[kind] * Math.min(pixel, 2);
      return {
        thing,
        ...inPoints(this.stage, place),
        width: Math.max(width, least),
        height: Math.max(height, least),
        goal: goal ? inPoints(this.stage, goal) : null,
      };
    });
  }

  private face(key: number, from: Point, to: Point): void {
    if (from.x === to.x && from.y === to.y) return;
    this.headings.set(key, Math.atan2(to.y - from.y, to.x - from.x));
  }

  private drawActor(surface: Surface, actor: Actor): void {
    const { kind, key, seat, amount = 0, carrying = 0 } = actor.thing;
    const radius = actor.width / 2;
    const heading = this.headings.get(key) ?? 7 * noise(key, 0);
    if (isBuilding(kind)) {
      this.drawBuilding(surface, actor, kind);
    } else if (kind === "minerals") {
      const size = lerp(0.6, 1.15, amount / this.stage.stats.minerals.amount);
      this.crystals.draw(surface, actor, radius, 0.6 * (noise(key, 0) - 0.5), size);
    } else if (kind === "sheep") {
      this.sheep.draw(surface, actor, radius, heading);
    } else {
      this.unit(kind, seat ?? 0).draw(surface, actor, radius, heading);
      if (carrying === 0) return;
      const claws = {
        x: actor.x + 1.25 * radius * Math.cos(heading),
        y: actor.y + 1.25 * radius * Math.sin(heading),
      };
      const size = lerp(0.35, 0.65, carrying / this.stage.max_load);
      this.load.draw(surface, claws, radius, heading, size);
    }
  }

  private drawBuilding({ pen }: Surface, actor: Actor, kind: BuildingKind): void {
    const { order, seat } = actor.thing;
    const livery = liveryOf(seat ?? 0);
    at(pen, actor, () => {
      if (order?.do !== "rise") paintBuilding(pen, kind, actor, livery);
      else paintSite(pen, kind, actor, livery, progressOf(this.stage, actor.thing) ?? 0);
    });
  }

  private unit(kind: UnitKind, seat: number): Sprite {
    const name = `${kind} ${seat}`;
    const sprite = this.units.get(name) ?? new Sprite((pen) => UNITS[kind](pen, liveryOf(seat)));
    this.units.set(name, sprite);
    return sprite;
  }
}

function byKey(things: Thing[]): Map<number, Thing> {
  return new Map(things.map((thing) => [thing.key, thing]));
}

function layerOf(kind: Kind): number {
  return isBuilding(kind) ? 0 : kind === "minerals" || kind === "sheep" ? 1 : 2;
}
