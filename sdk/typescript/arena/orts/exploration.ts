/** Picks places for units to go and see. */

import { COST } from "./budget.ts";
import { NEVER } from "./fog.ts";
import { circle, type Shape } from "./geometry.ts";
import type { Entity, World } from "./world.ts";

/** Tiles between the places worth a look. */
const LANDMARK_SPACING = 4;
/** A place that was never seen counts as last seen on this tick. */
const UNSEEN_TICK = -2000;

interface Landmark {
  place: Shape;
  tile: number;
}

export class Exploration {
  private readonly landmarks: Landmark[] = [];
  private readonly destinations: ({ landmark: Landmark; sweptAt: number } | undefined)[] = [];
  /** The last choice made on this tick, which units close to the chooser share. */
  private latest: { chooser: Entity; landmark: Landmark } | undefined;

  constructor(private readonly world: World) {
    const { terrain, setup } = world;
    for (let row = 1; row < setup.height; row += LANDMARK_SPACING) {
      for (let column = 1; column < setup.width; column += LANDMARK_SPACING) {
        const tile = terrain.tile(column, row);
        this.landmarks.push({ place: circle(terrain.centreOf(tile), 0), tile });
      }
    }
  }

  beginTick(): void {
    this.latest = undefined;
  }

  /** Where `unit` is bound, until that comes into sight. `undefined` while it waits its turn. */
  destinationOf(unit: Entity): Shape | undefined {
    const { sweptAt } = this.world.fog;
    const kept = this.destinations[unit.id];
    if (kept && sweptAt[kept.landmark.tile] === kept.sweptAt) return kept.landmark.place;

    const { latest } = this;
    const landmark =
      latest && this.world.reaches(unit, 6 * this.world.setup.tile, latest.chooser)
        ? latest.landmark
        : this.choose(unit);
    if (!landmark) return undefined;
    this.destinations[unit.id] = { landmark, sweptAt: sweptAt[landmark.tile] as number };
    return landmark.place;
  }

  /** A tick of age is worth a point of distance. */
  private choose(unit: Entity): Landmark | undefined {
    const { landmarks } = this;
    if (!this.world.budget.grant(unit.id, landmarks.length * COST.landmarkWeighed))
      return undefined;
    const { sweptAt } = this.world.fog;
    const { x, y } = unit;
    let best: Landmark | undefined;
    let least = Infinity;
    for (let index = 0; index < landmarks.length; index++) {
      const landmark = landmarks[index] as Landmark;
      const swept = sweptAt[landmark.tile] as number;
      const seen = swept === NEVER ? UNSEEN_TICK : swept;
      if (seen >= least) continue;
      const dx = landmark.place.x - x;
      const dy = landmark.place.y - y;
      if (dx * dx + dy * dy >= (least - seen) * (least - seen)) continue;
      // What the unit sees from where it stands is no reason to walk.
      if (this.world.fog.isInSightOf(unit.id, landmark.place)) continue;
      least = seen + Math.sqrt(dx * dx + dy * dy);
      best = landmark;
    }
    if (best) this.latest = { chooser: unit, landmark: best };
    return best;
  }
}
