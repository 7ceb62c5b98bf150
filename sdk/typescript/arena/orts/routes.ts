/** Paths over tiles, from breadth-first searches that are shared, and spread over ticks. */

import { type Budget, COST } from "./budget.ts";
import { distance, type Point, type Shape } from "./geometry.ts";
import type { Terrain } from "./terrain.ts";

/** Searches may visit this many tiles on a tick even when the budget is spent, so that they end. */
const FREE_TILES = 100;
/** How many tiles of a path are looked at in one go. */
const LOOKAHEAD = 8;
const MAX_SEARCHES = 32;
/** A search that leads nowhere is begun again after this many ticks, in case a way has opened. */
const RETRY_TICKS = 100;

/** Spreads out from a goal, only as far as the units that ask have needed so far. */
class Search {
  /** For each tile, 1 more than its steps from the goal, or 0 if it is not reached yet. */
  readonly steps: Uint16Array;
  private readonly queue: Uint16Array;
  private head = 0;
  private tail = 0;

  constructor(
    private readonly terrain: Terrain,
    readonly goal: Point,
    seeds: number[],
    readonly begunAt: number,
  ) {
    this.steps = new Uint16Array(terrain.walls.length);
    this.queue = new Uint16Array(terrain.walls.length);
    for (const tile of seeds) {
      this.steps[tile] = 1;
      this.queue[this.tail++] = tile;
    }
  }

  get isExhausted(): boolean {
    return this.head === this.tail;
  }

  /** Visits at most `limit` tiles, until `wanted` is reached. Returns how many. */
  extend(wanted: number, limit: number): number {
    const { steps, queue } = this;
    const { walls, stride } = this.terrain;
    let { head, tail } = this;
    const first = head;
    const last = head + limit;
    while (head < tail && head < last && !steps[wanted]) {
      const tile = queue[head++] as number;
      const further = (steps[tile] as number) + 1;
      // As a loop over the four sides, this takes nearly twice the fuel.
      let next = tile - 1;
      if (!steps[next] && !walls[next]) {
        steps[next] = further;
        queue[tail++] = next;
      }
      next = tile + 1;
      if (!steps[next] && !walls[next]) {
        steps[next] = further;
        queue[tail++] = next;
      }
      next = tile - stride;
      if (!steps[next] && !walls[next]) {
        steps[next] = further;
        queue[tail++] = next;
      }
      next = tile + stride;
      if (!steps[next] && !walls[next]) {
        steps[next] = further;
        queue[tail++] = next;
      }
    }
    this.head = head;
    this.tail = tail;
    return head - first;
  }

  /** The next tiles from `from` on, or `undefined` if a wall has since been found on the way. */
  path(from: number): number[] | undefined {
    const { steps } = this;
    const { walls, stride } = this.terrain;
    const path = [from];
    for (let tile = from; path.length <= LOOKAHEAD && steps[tile] !== 1; ) {
      const closer = (steps[tile] as number) - 1;
      const across = steps[tile - 1] === closer ? -1 : steps[tile + 1] === closer ? 1 : 0;
      const down =
        steps[tile - stride] === closer ? -stride : steps[tile + stride] === closer ? stride : 0;
      const isAcrossOpen = across !== 0 && !walls[tile + across];
      const isDownOpen = down !== 0 && !walls[tile + down];
      const corner = tile + across + down;
      if (isAcrossOpen && isDownOpen && steps[corner] === closer - 1 && !walls[corner]) {
        tile = corner;
      } else if (isAcrossOpen || isDownOpen) {
        tile += isAcrossOpen ? across : down;
      } else {
        return undefined;
      }
      path[path.length] = tile;
    }
    return path;
  }
}

export class Routes {
  /** The most recently used is last. */
  private readonly searches: Search[] = [];
  private freeTiles = 0;
  private tick = 0;

  constructor(
    private readonly terrain: Terrain,
    private readonly budget: Budget,
  ) {}

  beginTick(tick: number): void {
    this.tick = tick;
    this.freeTiles = FREE_TILES;
  }

  /**
   * The first tiles of the way from `from` to `target`; none if there is no way.
   * `undefined` means that this tick's share of work is used up.
   */
  ahead(from: Point, target: Shape): number[] | undefined {
    const start = this.openTileAt(from);
    if (start === undefined) return [];
    const search = this.takeSearch(from, target) ?? this.beginSearch(target);
    if (!search) return undefined;
    const visited = search.extend(start, this.tilesAllowed());
    this.freeTiles -= visited;
    this.budget.spend(visited * COST.searchedTile);

    const isReached = search.steps[start] !== 0;
    const path = isReached ? search.path(start) : search.isExhausted ? [] : undefined;
    const isObsolete = isReached
      ? !path
      : search.isExhausted && this.tick > search.begunAt + RETRY_TICKS;
    if (isObsolete) return this.ahead(from, target);
    if (this.searches.push(search) > MAX_SEARCHES) this.searches.shift();
    return path;
  }

  private tilesAllowed(): number {
    return Math.max(Math.floor(this.budget.left / COST.searchedTile), this.freeTiles, 0);
  }

  private takeSearch(from: Point, target: Shape): Search | undefined {
    // From afar, a search from somewhere close to the goal is as good.
    const slack = distance(from, target) / 4;
    for (let index = this.searches.length - 1; index >= 0; index--) {
      const { goal } = this.searches[index] as Search;
      const dx = goal.x - target.x;
      const dy = goal.y - target.y;
      if (dx * dx + dy * dy <= slack * slack) return this.searches.splice(index, 1)[0];
    }
    return undefined;
  }

  /** Starts from the open tiles under `target`, or else the nearest ones round it. */
  private beginSearch(target: Shape): Search | undefined {
    if (this.tilesAllowed() === 0) return undefined;
    const { terrain } = this;
    let seeds: number[] = [];
    for (let ring = 0; ring < 8 && seeds.length === 0; ring++) {
      const tiles = terrain.tilesUnder(target, ring * terrain.size.tile);
      seeds = tiles.filter((tile) => !terrain.walls[tile]);
      this.budget.spend(tiles.length * COST.seedTile);
    }
    return new Search(terrain, { x: target.x, y: target.y }, seeds, this.tick);
  }

  /** A unit beside a building or patch may stand on a tile that counts as a wall. */
  private openTileAt(place: Point): number | undefined {
    const { terrain } = this;
    const { walls, stride } = terrain;
    const tile = terrain.tileAt(place);
    if (!walls[tile]) return tile;
    const around = [-1, 1, -stride, stride, -stride - 1, -stride + 1, stride - 1, stride + 1];
    const open = around.map((offset) => tile + offset).filter((next) => !walls[next]);
    const away = (next: number): number => distance(place, terrain.centreOf(next));
    return open.length > 0 ? open.reduce((a, b) => (away(b) < away(a) ? b : a)) : undefined;
  }
}
