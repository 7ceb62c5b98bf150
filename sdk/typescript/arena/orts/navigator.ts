/** Turns "go there" into the straight legs that the game understands. */

import type { Rng } from "../rng.ts";
import { COST } from "./budget.ts";
import {
  clamp,
  distance,
  nearestPoint,
  obstructs,
  type Point,
  type Shape,
  towards,
} from "./geometry.ts";
import { type Event, isFixture } from "./messages.ts";
import { Routes } from "./routes.ts";
import type { Entity, World } from "./world.ts";

/** The longest leg that is checked for obstacles, in points. */
const HORIZON = 160;
/** A goal that moves less than this keeps the unit on its current leg. */
const GOAL_DRIFT = 12;
/** After this many collisions in a row, a unit gives up on being clever and steps anywhere. */
const PATIENCE = 3;
/** The cosines of multiples of 30°. `Math.cos` may differ between engines. */
const COSINES = [1, 0.866, 0.5, 0, -0.5, -0.866, -1, -0.866, -0.5, 0, 0.5, 0.866];
const DIRECTIONS = COSINES.length;

interface Trip {
  goal: Point;
  waypoint: Point;
  /** Legs in a row that went round other units. */
  sidesteps: number;
  /** Legs in a row that ended in a collision. */
  collisions: number;
  hasCollided: boolean;
  /** 1 or -1. Keeping to one side is what gets a unit round a crowd. */
  side: number;
}

export class Navigator {
  private readonly routes: Routes;
  private readonly trips: (Trip | undefined)[] = [];

  constructor(
    private readonly world: World,
    private readonly rng: Rng,
  ) {
    this.routes = new Routes(world.terrain, world.budget);
  }

  beginTick(): void {
    const { tick, events } = this.world;
    this.routes.beginTick(tick);
    for (let index = 0; index < events.length; index++) {
      const event = events[index] as Event;
      if (event.type === "died") this.trips[event.id] = undefined;
      const trip = event.type === "blocked" && this.trips[event.id];
      if (trip) trip.hasCollided = true;
    }
  }

  /** Where `unit` should head to get to `target`, or `undefined` if it gets no new order yet. */
  steer(unit: Entity, target: Shape): Point | undefined {
    if (unit.x === target.x && unit.y === target.y) return undefined;
    const last = this.trips[unit.id];
    // A goal seldom moves, and comparing is cheaper than measuring.
    const isSameTrip =
      last !== undefined &&
      ((last.goal.x === target.x && last.goal.y === target.y) ||
        distance(last.goal, target) <= GOAL_DRIFT);
    if (last && unit.activity === "moving" && (isSameTrip || last.sidesteps > 0)) {
      // The next leg starts just before this one ends, so the unit never stands still.
      const { x, y } = last.waypoint;
      const dx = x - unit.x;
      const dy = y - unit.y;
      if (dx * dx + dy * dy > 16 || (x === target.x && y === target.y)) return undefined;
    }
    const wanted = this.world.budget.grant(unit.id, COST.leg) && this.nextWaypoint(unit, target);
    if (!wanted) return undefined;

    const trip: Trip = {
      goal: { x: target.x, y: target.y },
      waypoint: wanted,
      sidesteps: last?.sidesteps ?? 0,
      collisions: isSameTrip && last.hasCollided ? last.collisions + 1 : 0,
      hasCollided: false,
      side: last?.side ?? 1,
    };
    const isCrowded = trip.collisions > 0 || trip.sidesteps > 0;
    const detour = isCrowded ? this.sidestep(unit, trip, target) : undefined;
    trip.sidesteps = detour ? trip.sidesteps + 1 : 0;
    trip.waypoint = detour ?? wanted;
    this.trips[unit.id] = trip;
    return trip.waypoint;
  }

  /** A far place on the way that `unit` can walk straight to, other units aside. */
  private nextWaypoint(unit: Entity, target: Shape): Point | undefined {
    const { terrain } = this.world;
    const edge = nearestPoint(target, unit);
    const isPlace = target.radius === 0 && target.halfWidth === 0;
    // A point inside the target makes the unit walk until it touches.
    const aim = isPlace ? edge : towards(edge, target, 1);
    if (distance(unit, aim) <= HORIZON) {
      const contact = isPlace ? aim : towards(aim, unit, target.radius + unit.radius);
      if (terrain.isClear(unit, contact, target)) return aim;
    }
    const path = this.routes.ahead(unit, target);
    if (!path) return undefined;
    for (let index = path.length - 1; index > 0; index >>= 1) {
      const place = terrain.centreOf(path[index] as number);
      if (terrain.isClear(unit, place)) return place;
    }
    // The middle of the unit's own tile has a free way to the next one.
    const middle = path[0] === undefined ? undefined : terrain.centreOf(path[0]);
    return middle && distance(unit, middle) > 1 ? middle : aim;
  }

  /** A short step round whatever is close, or `undefined` if the way ahead is free. */
  private sidestep(unit: Entity, trip: Trip, target: Shape): Point | undefined {
    const { terrain } = this.world;
    const stride = 2 * unit.radius + 6;
    const toGo = distance(unit, trip.waypoint);
    const dx = toGo > 0 ? (trip.waypoint.x - unit.x) / toGo : 1;
    const dy = toGo > 0 ? (trip.waypoint.y - unit.y) / toGo : 0;
    const step = (turn: number, length: number): Point => {
      const cos = (COSINES[(turn + DIRECTIONS) % DIRECTIONS] as number) * length;
      const sin = (COSINES[(turn + DIRECTIONS * 1.75) % DIRECTIONS] as number) * length;
      return {
        x: Math.round(unit.x + dx * cos - dy * sin),
        y: Math.round(unit.y + dx * sin + dy * cos),
      };
    };
    if (trip.collisions >= PATIENCE) return step(this.rng.below(DIRECTIONS), stride);

    const bodies = this.bodiesNear(unit, stride + unit.radius + 8, target);
    const isFree = (to: Point): boolean => {
      this.world.budget.spend(COST.sidestepTried);
      return (
        !bodies.some((body) => obstructs(body, unit, to)) &&
        terrain.hasRoom(unit, to) &&
        terrain.isClear(unit, to, target)
      );
    };
    const toContact = toGo - target.radius - unit.radius;
    if (trip.collisions < 2 && isFree(step(0, clamp(toContact, 2, stride)))) return undefined;

    if (trip.sidesteps % 12 === 11) trip.side = this.rng.below(2) * 2 - 1;
    for (let turn = 1; turn < DIRECTIONS; turn++) {
      // The first sidestep takes whichever side is free sooner.
      for (let tries = trip.sidesteps === 0 ? 2 : 1; tries > 0; tries--) {
        if (trip.sidesteps === 0) trip.side = -trip.side;
        const to = step(turn * trip.side, stride);
        if (isFree(to)) return to;
      }
    }
    return step(this.rng.below(DIRECTIONS), stride);
  }

  /** The other units and sheep at most `reach` away along both axes. */
  private bodiesNear(unit: Entity, reach: number, ignored: Shape): Entity[] {
    const objects = this.world.objects();
    const bodies: Entity[] = [];
    const { x, y } = unit;
    for (let index = 0; index < objects.length; index++) {
      const other = objects[index] as Entity;
      const dx = other.x - x;
      if (dx > reach || -dx > reach || other.y - y > reach || y - other.y > reach) continue;
      if (other !== unit && other !== ignored && !isFixture(other.kind)) bodies.push(other);
    }
    return bodies;
  }
}
