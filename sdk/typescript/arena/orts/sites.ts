/** Finds room for buildings. */

import { COST } from "./budget.ts";
import { isWithin, nearest, type Point } from "./geometry.ts";
import type { BuildingKind } from "./messages.ts";
import type { World } from "./world.ts";

/** How many tiles out a search goes. */
const MAX_RING = 14;
/** A search that found nothing is not repeated for this many ticks. */
const RETRY_TICKS = 40;
/** Tiles kept free round patches, for the miners. Control centers keep only one. */
const MINING_ROOM = 4;

interface Search {
  site: Point | undefined;
  /** The next ring of tiles to try. */
  ring: number;
  /** When the last ring was tried. */
  tick: number;
}

export class Sites {
  private readonly searches = new Map<string, Search>();

  constructor(private readonly world: World) {}

  near(kind: BuildingKind, near: Point): Point | undefined {
    const { terrain, tick, budget } = this.world;
    const key = `${kind} ${terrain.tileAt(near)}`;
    let search = this.searches.get(key);
    if (search?.site && this.isGood(kind, search.site)) return search.site;
    if (!search || search.site || (search.ring > MAX_RING && tick >= search.tick + RETRY_TICKS)) {
      search = { site: undefined, ring: 0, tick };
      this.searches.set(key, search);
    }
    while (!search.site && search.ring <= MAX_RING) {
      const cost = 8 * search.ring * COST.siteTried;
      // One ring a tick is always allowed, so that the search ends.
      if (search.tick === tick && cost > budget.left) break;
      budget.spend(cost);
      search.site = this.bestOnRing(kind, near, search.ring++);
      search.tick = tick;
    }
    return search.site;
  }

  private bestOnRing(kind: BuildingKind, near: Point, ring: number): Point | undefined {
    const { tile } = this.world.setup;
    const { width, height } = this.world.stats[kind];
    // Centred in whole tiles, so that the paths round it stay a tile wide.
    const snap = (place: number, size: number): number =>
      Math.floor(place / tile) * tile + ((Math.floor(size / tile) + 1) % 2) * (tile / 2);
    const x = snap(near.x, width);
    const y = snap(near.y, height);
    const good: Point[] = [];
    for (let row = -ring; row <= ring; row++) {
      const step = row === -ring || row === ring ? 1 : 2 * ring;
      for (let column = -ring; column <= ring; column += step) {
        const site = { x: x + column * tile, y: y + row * tile };
        if (this.isGood(kind, site)) good.push(site);
      }
    }
    return nearest(near, good);
  }

  private isGood(kind: BuildingKind, site: Point): boolean {
    const { terrain, setup, stats } = this.world;
    const { walls, explored, stride } = terrain;
    const { tile } = setup;
    const across = stats[kind].width / 2 + tile;
    const down = stats[kind].height / 2 + tile;
    if (site.x < across || site.x + across >= setup.width * tile) return false;
    if (site.y < down || site.y + down >= setup.height * tile) return false;
    const left = ((site.x - across) / tile) | 0;
    const columns = (((site.x + across) / tile) | 0) - left;
    const top = terrain.tile(left, ((site.y - down) / tile) | 0);
    const bottom = terrain.tile(left, ((site.y + down) / tile) | 0);
    // Most sites fail at a corner, so those come first.
    if (walls[bottom] || walls[bottom + columns] || walls[top + columns]) return false;
    const upper = top + stride + 1;
    const lower = bottom - stride + 1;
    if (!explored[upper] || !explored[upper + columns - 2]) return false;
    if (!explored[lower] || !explored[lower + columns - 2]) return false;
    for (let start = top; start <= bottom; start += stride) {
      for (let at = start; at <= start + columns; at++) {
        if (walls[at]) return false;
      }
    }
    const footprint = this.world.shape(kind, site);
    const room = kind === "control_center" ? tile : MINING_ROOM * tile;
    return !this.world.knownPatches().some((patch) => isWithin(footprint, room, patch));
  }
}
