/** Which tiles the bot's objects have come to see, and when. */

import type { Point, Shape } from "./geometry.ts";
import type { Terrain, TileRect } from "./terrain.ts";

export const NEVER = -1;

interface Lookout {
  rect: TileRect;
  sight: number;
  /** The least and the greatest coordinates of a centre that stands on the same tiles. */
  leastX: number;
  leastY: number;
  mostX: number;
  mostY: number;
}

export class Fog {
  /**
   * For each tile, the last tick on which an object that sees it appeared or entered a tile.
   * Leaving out objects that stand still saves most of the fuel, and they reveal nothing new.
   */
  readonly sweptAt: Int32Array;
  /** The latest tick in `sweptAt`. */
  lastSweep = NEVER;
  private readonly lookouts: (Lookout | undefined)[] = [];
  /** Working out a disc's rows takes more fuel than filling them, so they are kept. */
  private readonly discs = new Map<number, number[]>();

  constructor(private readonly terrain: Terrain) {
    this.sweptAt = new Int32Array(terrain.walls.length).fill(NEVER);
  }

  /** Notes what the object `id` sees from where `body` is. */
  look(id: number, body: Shape, sight: number, tick: number): void {
    const rect = this.terrain.rectUnder(body);
    const { left, top, right, bottom } = rect;
    const last = this.lookouts[id]?.rect;
    const { sweptAt } = this;
    const { stride, size } = this.terrain;
    const { tile } = size;
    const { radius } = body;
    // Which edge is nearer to leaving its tile depends on how many tiles the body spans.
    const spareX = (right - left) * tile - 2 * radius;
    const spareY = (bottom - top) * tile - 2 * radius;
    const x = left * tile + radius;
    const y = top * tile + radius;
    this.lookouts[id] = {
      rect,
      sight,
      leastX: spareX > 0 ? x + spareX : x,
      leastY: spareY > 0 ? y + spareY : y,
      mostX: (spareX < 0 ? x + spareX : x) + tile - 1,
      mostY: (spareY < 0 ? y + spareY : y) + tile - 1,
    };

    // A body that has only left some of its tiles sees nothing new.
    if (
      last &&
      left >= last.left &&
      top >= last.top &&
      right <= last.right &&
      bottom <= last.bottom
    )
      return;
    this.lastSweep = tick;
    const disc = this.disc(left, right, bottom - top, sight);
    const origin = (top - sight + 1) * stride + 1;
    const end = 2 * (Math.min(bottom + sight + 1, size.height) - top + sight);
    for (let at = top < sight ? 2 * (sight - top) : 0; at < end; at += 2) {
      sweptAt.fill(tick, origin + (disc[at] as number), origin + (disc[at + 1] as number));
    }
  }

  /** False if a unit is sure to stand on the same tiles as when it last looked. */
  hasLeftItsTiles(unit: Point & { readonly id: number }): boolean {
    const last = this.lookouts[unit.id];
    const { x, y } = unit;
    return !last || x < last.leastX || x > last.mostX || y < last.leastY || y > last.mostY;
  }

  /** Whether the bot's object `id` sees `place` now. */
  isInSightOf(id: number, place: Point): boolean {
    const lookout = this.lookouts[id];
    if (!lookout) return false;
    const { rect, sight } = lookout;
    const column = (place.x / this.terrain.size.tile) | 0;
    const row = (place.y / this.terrain.size.tile) | 0;
    const dx = Math.max(rect.left - column, column - rect.right, 0);
    const dy = Math.max(rect.top - row, row - rect.bottom, 0);
    return dx * dx + dy * dy <= sight * (sight + 1);
  }

  forget(id: number): void {
    this.lookouts[id] = undefined;
  }

  /** The start and end of each row that a block of tiles sees, if the first such row is row 0. */
  private disc(left: number, right: number, extraRows: number, sight: number): number[] {
    const { stride, size } = this.terrain;
    const key = ((sight * size.height + extraRows) * stride + left) * stride + right;
    let disc = this.discs.get(key);
    if (disc) return disc;
    disc = [];
    for (let row = 0; row <= 2 * sight + extraRows; row++) {
      const dy = Math.max(sight - row, row - sight - extraRows, 0);
      const span = Math.sqrt(sight * (sight + 1) - dy * dy) | 0;
      const start = left > span ? left - span : 0;
      const end = right + span < size.width ? right + span + 1 : size.width;
      disc.push(row * stride + start, row * stride + end);
    }
    this.discs.set(key, disc);
    return disc;
  }
}
