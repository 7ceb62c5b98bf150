/** Spreads costly work over ticks. It counts estimates, so that a native run decides alike. */

/** Roughly the fuel that each piece of work takes in the sandbox. */
export const COST = {
  discoveredTile: 30_000,
  newObject: 150_000,
  movedObject: 110_000,
  orderedObject: 80_000,
  siteTried: 45_000,
  searchedTile: 9_000,
  seedTile: 10_000,
  leg: 550_000,
  sidestepTried: 250_000,
  patchWeighed: 40_000,
  landmarkWeighed: 8_000,
};

/** The rest of a tick's fuel is left for the bot's own code, and for errors in the estimates. */
const LIBRARY_SHARE = 0.6;
/** This many of the units that have waited longest go ahead on each tick, whatever is left. */
const PROMISES_PER_TICK = 3;

export class Budget {
  /** The fuel that is left on this tick. It can be negative. */
  left = 0;
  private queue: number[] = [];
  private promised: number[] = [];
  private readonly refused = new Set<number>();

  constructor(private readonly fuelPerTick: number) {}

  beginTick(): void {
    const { refused } = this;
    // On most ticks nobody waits, and even empty lists are dear to rebuild.
    if (refused.size > 0 || this.queue.length > 0 || this.promised.length > 0) {
      const waiting = this.queue.filter((id) => refused.delete(id));
      refused.forEach((id) => {
        waiting.push(id);
      });
      refused.clear();
      this.promised = waiting.splice(0, PROMISES_PER_TICK);
      this.queue = waiting;
    }
    this.left = this.fuelPerTick * LIBRARY_SHARE - this.promised.length * COST.leg;
  }

  spend(fuel: number): void {
    this.left -= fuel;
  }

  /** Spends `fuel` for the unit `id`, or else returns false and puts the unit in the queue. */
  grant(id: number, fuel: number): boolean {
    const isGranted = this.left >= fuel || this.promised.includes(id);
    if (isGranted) this.left -= fuel;
    else this.refused.add(id);
    return isGranted;
  }
}
