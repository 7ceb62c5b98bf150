/** Which tiles the bot's objects have come to see, and when. */

import type { Point, Shape } from "./geometry.ts";
import type { Terrain, TileRect } from "./terrain.ts";

export const NEVER = -1;

export class Fog {
  /**
   * For each tile, the last tick on which an object that sees it appeared or changed tiles.
   * Leaving out objects that stand still saves most of the fuel, and they reveal nothing new.
   */
  readonly sweptAt: Int32Array;
  private readonly lookouts = new Map<number, { rect: TileRect; sight: number }>();
  /** For each sight, how many columns it reaches sideways at each number of rows away. */
  private readonly spans: number[][] = [];

  constructor(private readonly terrain: Terrain) {
    this.sweptAt = new Int32Array(terrain.walls.length).fill(NEVER);
  }

  /** Notes what the object `id` sees from where `body` is. */
  look(id: number, body: Shape, sight: number, tick: number): void {
    const rect = this.terrain.rectUnder(body);
    const { left, top, right, bottom } = rect;
    const last = this.lookouts.get(id)?.rect;
    if (last?.left === left && last.top === top && last.right === right && last.bottom === bottom) {
      return;
    }
    this.lookouts.set(id, { rect, sight });

    const spans = this.spansOf(sight);
    const { stride, size } = this.terrain;
    const { width } = size;
    const lastRow = Math.min(bottom + sight, size.height - 1);
    for (let row = Math.max(top - sight, 0); row <= lastRow; row++) {
      const span = spans[row < top ? top - row : row > bottom ? row - bottom : 0] as number;
      const rowStart = (row + 1) * stride + 1;
      const end = right + span < width ? right + span + 1 : width;
      this.sweptAt.fill(tick, rowStart + (left > span ? left - span : 0), rowStart + end);
    }
  }

  /** Whether the bot's object `id` sees `place` now. */
  isInSightOf(id: number, place: Point): boolean {
    const lookout = this.lookouts.get(id);
    if (!lookout) return false;
    const { rect, sight } = lookout;
    const column = (place.x / this.terrain.size.tile) | 0;
    const row = (place.y / this.terrain.size.tile) | 0;
    const dx = Math.max(rect.left - column, column - rect.right, 0);
    const dy = Math.max(rect.top - row, row - rect.bottom, 0);
    return dx * dx + dy * dy <= sight * (sight + 1);
  }

  forget(id: number): void {
    this.lookouts.delete(id);
  }

  private spansOf(sight: number): number[] {
    this.spans[sight] ??= Array.from({ length: sight + 1 }, (_, dy) =>
      Math.floor(Math.sqrt(sight * (sight + 1) - dy * dy)),
    );
    return this.spans[sight];
  }
}
