/** The tiles of the map, and what is known to stand on them. */

import { clamp, distance, obstructs, type Point, rectangle, type Shape } from "./geometry.ts";
import type { Setup } from "./messages.ts";

/** Points between the places at which a line is looked up. */
const SAMPLE_STEP = 8;
/** A solid is listed on the tiles this near to it: the largest unit's radius, and half a step. */
const SOLID_MARGIN = 7 + SAMPLE_STEP / 2;

/** Columns and rows, with all four edges included. */
export interface TileRect {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

interface Listed {
  solid: Shape;
  /** The last search that tried it. It is listed on several tiles, and one try is enough. */
  search: number;
}

/** Tiles are numbered row by row, with a border of walls that spares searches any bounds check. */
export class Terrain {
  /** The difference between the numbers of a tile and the one below it. */
  readonly stride: number;
  /** For each tile, how many obstacles, buildings and patches touch it. 0 if unexplored. */
  readonly walls: Uint8Array;
  /** For each tile, 1 if it was ever seen. */
  readonly explored: Uint8Array;
  private readonly solids: (Listed[] | undefined)[];
  private searches = 0;

  constructor(readonly size: Pick<Setup, "width" | "height" | "tile">) {
    this.stride = size.width + 2;
    const count = this.stride * (size.height + 2);
    this.walls = new Uint8Array(count).fill(1);
    for (let row = 0; row < size.height; row++) {
      this.walls.fill(0, this.tile(0, row), this.tile(size.width, row));
    }
    this.explored = new Uint8Array(count);
    this.solids = new Array(count).fill(undefined);
  }

  tile(column: number, row: number): number {
    return (row + 1) * this.stride + column + 1;
  }

  /** The tile that holds `point`, or the nearest one on the map. */
  tileAt({ x, y }: Point): number {
    const { width, height, tile } = this.size;
    return this.tile(clamp((x / tile) | 0, 0, width - 1), clamp((y / tile) | 0, 0, height - 1));
  }

  centreOf(tile: number): Point {
    const side = this.size.tile;
    return {
      x: (tile % this.stride) * side - side / 2,
      y: ((tile / this.stride) | 0) * side - side / 2,
    };
  }

  /** The tiles that the bounding box of `shape` touches, once widened by `margin` points. */
  rectUnder(shape: Shape, margin = 0): TileRect {
    const { width, height, tile } = this.size;
    const across = shape.halfWidth + shape.radius + margin;
    const down = shape.halfHeight + shape.radius + margin;
    const left = ((shape.x - across) / tile) | 0;
    const top = ((shape.y - down) / tile) | 0;
    const right = ((shape.x + across) / tile) | 0;
    const bottom = ((shape.y + down) / tile) | 0;
    return {
      left: left > 0 ? left : 0,
      top: top > 0 ? top : 0,
      right: right < width ? right : width - 1,
      bottom: bottom < height ? bottom : height - 1,
    };
  }

  /** As `rectUnder`, but as a list. */
  tilesUnder(shape: Shape, margin = 0): number[] {
    const { left, top, right, bottom } = this.rectUnder(shape, margin);
    const tiles: number[] = [];
    for (let row = top; row <= bottom; row++) {
      const last = this.tile(right, row);
      for (let tile = last - right + left; tile <= last; tile++) tiles[tiles.length] = tile;
    }
    return tiles;
  }

  /** Whether all of the round `body` would be on the map at `place`. */
  hasRoom(body: Shape, place: Point): boolean {
    const { width, height, tile } = this.size;
    const { x, y } = place;
    const { radius } = body;
    return x >= radius && y >= radius && x + radius <= width * tile && y + radius <= height * tile;
  }

  discover(column: number, row: number, isBlocked: boolean): void {
    const tile = this.tile(column, row);
    this.explored[tile] = 1;
    if (!isBlocked) return;
    this.walls[tile] = 1;
    this.list(rectangle(this.centreOf(tile), this.size.tile, this.size.tile));
  }

  addFixture(fixture: Shape): void {
    this.countWalls(fixture, 1);
    this.list(fixture);
  }

  removeFixture(fixture: Shape): void {
    this.countWalls(fixture, -1);
    for (const tile of this.tilesUnder(fixture, SOLID_MARGIN)) {
      this.solids[tile] = this.solids[tile]?.filter(({ solid }) => solid !== fixture);
    }
  }

  /** Whether `body` can walk straight to `to`, if units and `ignored` were not there. */
  isClear(body: Shape, to: Point, ignored?: Shape): boolean {
    const { solids, stride } = this;
    const side = this.size.tile;
    const steps = Math.ceil(distance(body, to) / SAMPLE_STEP) || 1;
    const dx = (to.x - body.x) / steps / side;
    const dy = (to.y - body.y) / steps / side;
    const x = body.x / side + 1;
    const y = body.y / side + 1;
    const search = ++this.searches;
    let previous: Listed[] | undefined;
    for (let step = 0; step <= steps; step++) {
      const near = solids[((y + dy * step) | 0) * stride + ((x + dx * step) | 0)];
      if (!near || near === previous) continue;
      previous = near;
      for (let index = 0; index < near.length; index++) {
        const listed = near[index] as Listed;
        if (listed.search === search) continue;
        listed.search = search;
        if (listed.solid !== ignored && obstructs(listed.solid, body, to)) return false;
      }
    }
    return true;
  }

  private countWalls(fixture: Shape, change: number): void {
    // A side that only borders on a tile leaves it open.
    for (const tile of this.tilesUnder(fixture, -0.5)) {
      this.walls[tile] = (this.walls[tile] ?? 0) + change;
    }
  }

  private list(solid: Shape): void {
    const tiles = this.tilesUnder(solid, SOLID_MARGIN);
    const entry = { solid, search: 0 };
    for (let index = 0; index < tiles.length; index++) {
      const tile = tiles[index] as number;
      const listed = this.solids[tile];
      if (listed) listed[listed.length] = entry;
      else this.solids[tile] = [entry];
    }
  }
}
