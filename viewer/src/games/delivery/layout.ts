import type { Point, Size } from "../../map/camera.ts";
import type { Stage, Tile } from "./types.ts";

/** Units of the world along a tile: enough for the camera to come close on the largest board. */
export const TILE = 4;

/** The board in the world, north up, inside the ring of wall that the rules imply. */
export class Layout {
  /** With the ring, so that column x holds the tiles of that x. */
  readonly columns: number;
  readonly rows: number;
  readonly bounds: Size;

  constructor(private readonly stage: Stage) {
    this.columns = stage.width + 2;
    this.rows = stage.height + 2;
    this.bounds = { width: this.columns * TILE, height: this.rows * TILE };
  }

  centreOf({ x, y }: Tile): Point {
    return { x: (x + 0.5) * TILE, y: (this.rows - y - 0.5) * TILE };
  }

  contains({ x, y }: Tile): boolean {
    return x >= 1 && x <= this.stage.width && y >= 1 && y <= this.stage.height;
  }

  /** Rows are counted from the top. */
  symbolAt(column: number, row: number): string {
    return this.stage.rows[row - 1]?.[column - 1] ?? "#";
  }
}
