/** What the bot sees, and what it remembers. */

import { Budget, COST } from "./budget.ts";
import { Fog } from "./fog.ts";
import { circle, isWithin, type Point, rectangle, type Shape } from "./geometry.ts";
import {
  type BuildingKind,
  type Event,
  isBuilding,
  isFixture,
  isUnit,
  type Kind,
  type ObjectState,
  type Setup,
  type Stats,
  type View,
} from "./messages.ts";
import { Sites } from "./sites.ts";
import { Terrain } from "./terrain.ts";

/** A unit, building, patch or sheep. It is updated in place for as long as it stays in sight. */
export type Entity = Readonly<ObjectState> & Shape;

type Tracked = ObjectState & Omit<Shape, keyof Point>;

const NONE: readonly Entity[] = [];

/** Everything that the bot has been told so far. */
export class World {
  readonly stats: Stats;
  readonly terrain: Terrain;
  readonly fog: Fog;
  readonly budget: Budget;
  tick = 0;
  /** The stock at the start of this tick. */
  minerals = 0;
  /** What happened since the last tick that the bot saw. */
  events: readonly Event[] = [];

  /** By id. A list takes less fuel than a `Map`. */
  private readonly inSight: (Tracked | undefined)[] = [];
  /** Enemy buildings and patches that left sight, each with the tiles under it. */
  private readonly remembered = new Map<number, { object: Tracked; tiles: number[] }>();
  /** What is in sight: "all", by owner, "patches", and the bot's own by kind. See `relist`. */
  private readonly lists: Record<string, readonly Entity[] | undefined> = {};
  /** These hold until one of their objects comes or goes. */
  private enemiesKnown: readonly Entity[] | undefined;
  private patchesKnown: readonly Entity[] | undefined;
  private readonly sites = new Sites(this);

  constructor(
    readonly setup: Setup,
    fuelPerTick: number,
  ) {
    this.budget = new Budget(fuelPerTick);
    this.stats = setup.stats;
    this.terrain = new Terrain(setup);
    this.fog = new Fog(this.terrain);
  }

  /** Everything in sight, in the order that it came into sight. */
  objects(): readonly Entity[] {
    return this.lists.all ?? NONE;
  }

  /** The object with `id`, if it is in sight. */
  object(id: number): Entity | undefined {
    return this.inSight[id];
  }

  /** The object with `id`, if it is in sight or remembered. */
  known(id: number): Entity | undefined {
    return this.inSight[id] ?? this.remembered.get(id)?.object;
  }

  /** The bot's own objects, or those of one kind, oldest first. Sites are included. */
  own(kind?: Kind): readonly Entity[] {
    return this.lists[kind ?? "me"] ?? NONE;
  }

  /** The enemy's units and buildings in sight. */
  enemies(): readonly Entity[] {
    return this.lists.enemy ?? NONE;
  }

  /** Enemies in sight, and enemy buildings that were standing when last seen. */
  knownEnemies(): readonly Entity[] {
    this.enemiesKnown ??= this.withRemembered(this.enemies(), "enemy");
    return this.enemiesKnown;
  }

  /** Patches in sight or remembered. */
  knownPatches(): readonly Entity[] {
    this.patchesKnown ??= this.withRemembered(this.lists.patches ?? NONE, "neutral");
    return this.patchesKnown;
  }

  /** The outline that an object of `kind` has at `centre`. */
  shape(kind: Kind, centre: Point): Shape {
    return isBuilding(kind)
      ? rectangle(centre, this.stats[kind].width, this.stats[kind].height)
      : circle(centre, this.stats[kind].radius);
  }

  /** Whether `target` is within `reach` of `unit` for certain, though positions are rounded. */
  reaches(unit: Entity, reach: number, target: Entity): boolean {
    // Most targets are far away, which takes no call to see.
    const across = reach + unit.radius + unit.halfWidth + target.radius + target.halfWidth;
    if (unit.x - target.x > across || target.x - unit.x > across) return false;
    return isWithin(unit, reach - (isFixture(target.kind) ? 1 : 2), target);
  }

  /** Whether `unit` can shoot `target` from where it stands. */
  inRange(unit: Entity, target: Entity): boolean {
    return isUnit(unit.kind) && this.reaches(unit, this.stats[unit.kind].range, target);
  }

  /**
   * An explored site close to `near` that leaves a tile free all round a building of `kind`, and
   * keeps clear of patches. The answer stays the same for as long as the site is good. A long search is
   * spread over ticks, and gives `undefined` meanwhile.
   */
  siteNear(kind: BuildingKind, near: Point): Point | undefined {
    return this.sites.near(kind, near);
  }

  /** Takes in a delta view. */
  update(tick: number, view: View, events: readonly Event[]): void {
    this.tick = tick;
    this.minerals = view.minerals;
    this.events = events;
    const tiles = view.tiles ?? [];
    // Indexing costs a fraction of the fuel of for…of and array destructuring.
    for (let index = 0; index < tiles.length; index++) {
      const tile = tiles[index] as (typeof tiles)[number];
      this.terrain.discover(tile[0], tile[1], tile[2] === 1);
    }
    view.gone?.forEach(this.lose, this);
    if (view.hp) this.change(view.hp, "hp");
    if (view.amount) this.change(view.amount, "amount");
    if (view.carrying) this.change(view.carrying, "carrying");
    if (view.activity) this.change(view.activity, "activity");
    if (view.moved) this.move(view.moved);
    view.objects.forEach(this.add, this);
    this.forgetWhatIsGone();

    this.budget.beginTick();
    this.budget.spend(
      tiles.length * COST.discoveredTile +
        view.objects.length * COST.newObject +
        (view.moved?.length ?? 0) * COST.movedObject +
        this.own().length * COST.orderedObject,
    );
  }

  private change<Field extends "hp" | "amount" | "carrying" | "activity">(
    entries: [number, Tracked[Field] | null][],
    field: Field,
  ): void {
    for (let index = 0; index < entries.length; index++) {
      const entry = entries[index] as (typeof entries)[number];
      const object = this.inSight[entry[0]];
      if (object) object[field] = entry[1] ?? (undefined as Tracked[Field]);
    }
  }

  private move(entries: [number, number, number][]): void {
    const { inSight, fog } = this;
    for (let index = 0; index < entries.length; index++) {
      const entry = entries[index] as (typeof entries)[number];
      const object = inSight[entry[0]];
      if (!object) continue;
      object.x = entry[1];
      object.y = entry[2];
      if (object.owner === "me" && fog.hasLeftItsTiles(object)) this.look(object);
    }
  }

  private add(state: ObjectState): void {
    // A kind from a later version of the game has no rules here.
    if (!(isFixture(state.kind) || isUnit(state.kind) || state.kind === "sheep")) return;
    this.lose(state.id);
    let object = this.remembered.get(state.id)?.object;
    if (object) {
      this.remembered.delete(state.id);
      Object.assign(object, { activity: undefined }, state);
    } else {
      // With the same fields in the same order, every object suits the engine's cached lookups.
      const { id, kind, owner, hp, amount, activity, carrying } = state;
      const shape = this.shape(kind, state);
      object = Object.assign({ id, kind, owner, hp, amount, activity, carrying }, state, shape);
      if (isFixture(state.kind)) this.terrain.addFixture(object);
      if (state.owner === "me") this.look(object);
    }
    this.inSight[state.id] = object;
    this.relist(object, (list) => list.push(object));
  }

  private lose(id: number): void {
    const object = this.inSight[id];
    if (!object) return;
    this.inSight[id] = undefined;
    this.fog.forget(id);
    this.relist(object, (list) => list.splice(list.indexOf(object), 1));
    if (!isFixture(object.kind)) return;
    if (object.owner === "me") this.terrain.removeFixture(object);
    else this.remembered.set(id, { object, tiles: this.terrain.tilesUnder(object) });
  }

  private look(object: Entity): void {
    const { kind } = object;
    if (object.activity !== "building" && (isUnit(kind) || isBuilding(kind))) {
      this.fog.look(object.id, object, this.stats[kind].sight, this.tick);
    }
  }

  /** Drops remembered objects that were seen to end, or whose place is in sight without them. */
  private forgetWhatIsGone(): void {
    const { tick, events } = this;
    for (let index = 0; index < events.length; index++) {
      const event = events[index] as Event;
      if (event.type === "died" || event.type === "exhausted") this.forget(event.id);
    }
    const { sweptAt, lastSweep } = this.fog;
    if (lastSweep !== tick) return;
    this.remembered.forEach(({ tiles }, id) => {
      for (let index = 0; index < tiles.length; index++) {
        if (sweptAt[tiles[index] as number] === tick) this.forget(id);
      }
    });
  }

  private forget(id: number): void {
    const object = this.remembered.get(id)?.object;
    if (!object) return;
    this.remembered.delete(id);
    this.terrain.removeFixture(object);
    this.enemiesKnown = this.patchesKnown = undefined;
  }

  /** Edits copies of the lists that `object` belongs in, for far less fuel than filtering anew. */
  private relist(object: Entity, edit: (list: Entity[]) => void): void {
    const { kind, owner } = object;
    const names = ["all", kind === "minerals" ? "patches" : owner];
    if (owner === "me") names.push(kind);
    names.forEach((name) => {
      // The bot may still be holding the old list.
      const list = this.lists[name]?.slice() ?? [];
      edit(list);
      this.lists[name] = list;
    });
    if (owner === "enemy") this.enemiesKnown = undefined;
    if (kind === "minerals") this.patchesKnown = undefined;
  }

  private withRemembered(inSight: readonly Entity[], owner: Entity["owner"]): Entity[] {
    const known = inSight.slice();
    this.remembered.forEach(({ object }) => {
      if (object.owner === owner) known.push(object);
    });
    return known;
  }
}

/** False for a site, and for the builder inside it. */
export function takesOrders(object: Entity): boolean {
  return object.activity !== "building" && object.activity !== "under_construction";
}
