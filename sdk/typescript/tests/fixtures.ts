import type { Kind, ObjectState, Owner, Setup, View } from "../arena/orts/messages.ts";
import { World } from "../arena/orts/world.ts";

const unit = { cost: 50, sight: 6, radius: 3, range: 4 };
const building = { cost: 400, sight: 4, width: 62, height: 46 };

/** Only the settings that the library reads. */
const SETUP = {
  width: 64,
  height: 64,
  tile: 16,
  max_units: 3,
  max_load: 10,
  miners_per_patch: 4,
  mine_reach: 2,
  return_reach: 3,
  build_reach: 4,
  stats: {
    worker: unit,
    marine: { ...unit, radius: 4, range: 64 },
    control_center: { ...building, height: 62 },
    barracks: building,
    minerals: { radius: 6 },
  },
} as Setup;

export function object(id: number, kind: Kind, owner: Owner, x: number, y: number): ObjectState {
  return { id, kind, owner, x, y, ...(owner === "me" && { activity: "idle" }) };
}

export function worldWith(...objects: ObjectState[]): World {
  const world = new World(SETUP, 20_000_000);
  world.update(0, { minerals: 600, objects }, []);
  return world;
}

export function advance(world: World, view: Partial<View>, events: World["events"] = []): void {
  world.update(world.tick + 1, { minerals: 600, objects: [], ...view }, events);
}
