/** Orders that do the walking for you. */

import { Rng } from "../rng.ts";
import type { Answer } from "../session.ts";
import { Sketch } from "../sketch.ts";
import { COST } from "./budget.ts";
import { Exploration } from "./exploration.ts";
import { circle, clamp, isWithin, nearest, type Point, type Shape, towards } from "./geometry.ts";
import { Harvest } from "./harvest.ts";
import {
  type Action,
  type BuildingKind,
  isUnit,
  PREREQUISITES,
  TRAINS,
  type UnitKind,
} from "./messages.ts";
import { Navigator } from "./navigator.ts";
import { type Entity, takesOrders, type World } from "./world.ts";

/**
 * Apart from `act`, each order states an aim: give it on every tick for as long as the aim holds.
 * It finds the path, gets round other units, and sends an action only when the object needs a new
 * one and it is legal.
 */
export class Orders extends Sketch {
  /** Randomness from the seat's own seed. */
  readonly rng: Rng;
  /** The stock, less what this tick's orders have spent or reserved. */
  minerals = 0;

  private actions: Action[] = [];
  private ticksToSleep = 0;
  /** Units ordered on this tick. */
  private trainees = 0;
  private readonly navigator: Navigator;
  private readonly patches: Harvest;
  private readonly exploration: Exploration;
  /** Each unit's last attack order. */
  private readonly targets = new Map<number, number>();

  constructor(
    private readonly world: World,
    seed: number,
  ) {
    super();
    this.rng = new Rng(seed);
    this.navigator = new Navigator(world, this.rng);
    this.patches = new Harvest(world);
    this.exploration = new Exploration(world);
  }

  /** Makes one tick's answer from the orders that `decide` gives. The run loop calls this. */
  collect(decide: () => void): Answer<Action> {
    this.actions = [];
    this.ticksToSleep = 0;
    this.trainees = 0;
    this.minerals = this.world.minerals;
    this.navigator.beginTick();
    this.exploration.beginTick();
    this.world.events.forEach((event) => {
      if (event.type === "died") this.patches.release(event.id);
    });
    decide();
    const { actions, ticksToSleep } = this;
    return this.withShapes(ticksToSleep > 0 ? { actions, sleep: ticksToSleep } : { actions });
  }

  canAfford(kind: UnitKind | BuildingKind): boolean {
    return this.minerals >= this.world.stats[kind].cost;
  }

  /** Keeps the price of `kind`, or all there is, from this tick's later orders. */
  reserve(kind: UnitKind | BuildingKind): void {
    this.minerals = Math.max(this.minerals - this.world.stats[kind].cost, 0);
  }

  /** Skips the next `ticks` ticks at no cost. Standing orders carry on. */
  sleep(ticks: number): void {
    this.ticksToSleep = Math.floor(ticks);
  }

  /** Sends an action as it is. */
  act(action: Action): void {
    this.actions.push(action);
  }

  /** Goes to `goal`. */
  walk(unit: Entity, goal: Point): void {
    const { width, height, tile } = this.world.setup;
    const within = (place: number, tiles: number): number =>
      clamp(Math.round(place), unit.radius, tiles * tile - unit.radius);
    this.approach(unit, circle({ x: within(goal.x, width), y: within(goal.y, height) }, 0));
  }

  /** Goes until it touches `target`. */
  approach(unit: Entity, target: Shape): void {
    const to = takesOrders(unit) && this.navigator.steer(unit, target);
    if (to) this.act({ do: "move", id: unit.id, x: to.x, y: to.y });
  }

  /** Gets in range of `target`, which may be a remembered one, and shoots. */
  attack(unit: Entity, target: Entity): void {
    if (unit.activity === "attacking" && this.targets.get(unit.id) === target.id) return;
    if (this.world.object(target.id) && this.world.inRange(unit, target) && takesOrders(unit)) {
      this.targets.set(unit.id, target.id);
      this.act({ do: "attack", id: unit.id, target: target.id });
    } else {
      this.approach(unit, target);
    }
  }

  /**
   * Mines the best known patch and carries each load to the nearest control center.
   * With no patch left, it explores.
   */
  harvest(worker: Entity): void {
    if (worker.activity === "mining" || !takesOrders(worker)) return;
    const { world, patches } = this;
    const { id, carrying = 0 } = worker;
    if (carrying < world.setup.max_load) {
      let patch = patches.patchFor(worker);
      if (!patch) {
        if (!world.budget.grant(id, world.knownPatches().length * COST.patchWeighed)) return;
        patch = patches.assign(worker);
      }
      if (patch) {
        if (!world.reaches(worker, world.setup.mine_reach, patch)) this.approach(worker, patch);
        else this.act({ do: "mine", id, target: patch.id });
        return;
      }
    }
    const depot = nearest(worker, patches.depots());
    if (!depot) return;
    if (carrying === 0) {
      this.explore(worker);
    } else if (world.reaches(worker, world.setup.return_reach, depot)) {
      patches.release(id);
      this.act({ do: "return", id, target: depot.id });
    } else {
      this.approach(worker, depot);
    }
  }

  /**
   * Goes to `site` and starts a building there, once it is paid for and nothing is in the way.
   * Its price is reserved meanwhile, and own idle units are sent off the site.
   */
  build(worker: Entity, kind: BuildingKind, site: Point): void {
    if (!takesOrders(worker)) return;
    const { world } = this;
    const canPay = this.canAfford(kind);
    this.reserve(kind);
    this.patches.release(worker.id);
    const footprint = world.shape(kind, site);
    if (!isWithin(worker, world.setup.build_reach - 1, footprint)) {
      this.approach(worker, footprint);
      return;
    }
    const onSite = world.objects().filter((it) => it !== worker && isWithin(it, 1, footprint));
    for (const other of onSite) {
      if (other.activity === "idle" && isUnit(other.kind)) {
        this.walk(other, towards(site, { x: other.x + 0.5, y: other.y }, 64));
      }
    }
    const isAllowed = PREREQUISITES[kind].every((needed) => world.own(needed).some(takesOrders));
    if (onSite.length === 0 && canPay && isAllowed) {
      this.act({ do: "build", id: worker.id, kind, x: site.x, y: site.y });
    }
  }

  /** Trains the building's unit, if the building is free and there are minerals and room for it. */
  train(building: Entity): void {
    const kind = TRAINS[building.kind];
    if (!kind || building.activity !== "idle" || !this.canAfford(kind)) return;
    const units = this.world.own().filter((it) => isUnit(it.kind) || it.activity === "training");
    if (units.length + this.trainees >= this.world.setup.max_units) return;
    this.trainees++;
    this.reserve(kind);
    this.act({ do: "train", id: building.id, kind });
  }

  /** Goes to see a place that is near and has long been out of sight, then the next. */
  explore(unit: Entity): void {
    const destination = takesOrders(unit) && this.exploration.destinationOf(unit);
    if (destination) this.approach(unit, destination);
  }
}
