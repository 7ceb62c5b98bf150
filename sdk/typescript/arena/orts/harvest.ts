/** Spreads workers over patches. */

import { distance, nearest } from "./geometry.ts";
import { type Entity, takesOrders, type World } from "./world.ts";

/** A worker already at a patch counts as this many points of extra distance. */
const CROWDING_PENALTY = 24;

export class Harvest {
  private readonly patchOf: (number | undefined)[] = [];
  private readonly crowdAt = new Map<number, number>();

  constructor(private readonly world: World) {}

  /** Lets the worker `id` choose afresh on its next trip. */
  release(id: number): void {
    const patch = this.patchOf[id];
    if (patch === undefined) return;
    this.patchOf[id] = undefined;
    this.crowdAt.set(patch, (this.crowdAt.get(patch) ?? 1) - 1);
  }

  /** The bot's finished control centers. */
  depots(): readonly Entity[] {
    const all = this.world.own("control_center");
    // `filter` is dear, and most of the game has one finished control center.
    return all.length === 1 && takesOrders(all[0] as Entity) ? all : all.filter(takesOrders);
  }

  /** The patch that `worker` is bound for, if that is still there. */
  patchFor(worker: Entity): Entity | undefined {
    const patch = this.patchOf[worker.id];
    return patch === undefined ? undefined : this.world.known(patch);
  }

  /** Binds `worker` to the best patch that has room. */
  assign(worker: Entity): Entity | undefined {
    this.release(worker.id);
    const depots = this.depots();
    const patches = this.world.knownPatches();
    let best: Entity | undefined;
    let least = Infinity;
    for (let index = 0; index < patches.length; index++) {
      const patch = patches[index] as Entity;
      const crowd = this.crowdAt.get(patch.id) ?? 0;
      const depot = nearest(patch, depots);
      if (!depot || crowd >= this.world.setup.miners_per_patch) continue;
      const cost = distance(depot, patch) + CROWDING_PENALTY * crowd + distance(worker, patch) / 12;
      if (cost < least) {
        least = cost;
        best = patch;
      }
    }
    if (best) {
      this.patchOf[worker.id] = best.id;
      this.crowdAt.set(best.id, (this.crowdAt.get(best.id) ?? 0) + 1);
    }
    return best;
  }
}
