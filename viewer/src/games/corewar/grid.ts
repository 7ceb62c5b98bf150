import type { Camera, Point, Size } from "../../map/camera.ts";

/** The bare edge round the core, in cells. */
export const MARGIN = 1;
/** Width over height. It makes the usual core of 8000 a hundred cells wide. */
const ASPECT = 1.25;

/** The core laid out in rows. A cell is one unit of the world. */
export class Grid {
  readonly columns: number;
  readonly rows: number;
  readonly bounds: Size;

  constructor(readonly size: number) {
    const ideal = Math.sqrt(size * ASPECT);
    // Rows of whole tens make an address easy to find.
    this.columns = ideal < 20 ? Math.ceil(ideal) : 10 * Math.round(ideal / 10);
    this.rows = Math.ceil(size / this.columns);
    this.bounds = { width: this.columns + 2 * MARGIN, height: this.rows + 2 * MARGIN };
  }

  /** The core is a ring. */
  wrap(address: number): number {
    return ((address % this.size) + this.size) % this.size;
  }

  centreOf(address: number): Point {
    return {
      x: MARGIN + (address % this.columns) + 0.5,
      y: MARGIN + Math.floor(address / this.columns) + 0.5,
    };
  }

  addressAt({ x, y }: Point): number | null {
    const [column, row] = [Math.floor(x - MARGIN), Math.floor(y - MARGIN)];
    const address = row * this.columns + column;
    return column >= 0 && column < this.columns && row >= 0 && address < this.size ? address : null;
  }

  /** Visits each cell that is at least partly between two corners. */
  forEachWithin(from: Point, to: Point, visit: (address: number) => void): void {
    const first = (place: number) => Math.max(Math.floor(place - MARGIN), 0);
    const columns = Math.min(to.x - MARGIN, this.columns);
    for (let row = first(from.y); row < Math.min(to.y - MARGIN, this.rows); row++) {
      for (let column = first(from.x); column < columns; column++) {
        const address = row * this.columns + column;
        if (address < this.size) visit(address);
      }
    }
  }

  forEachInView(camera: Camera, visit: (address: number) => void): void {
    const corner = { x: camera.screen.width, y: camera.screen.height };
    this.forEachWithin(camera.toWorld({ x: 0, y: 0 }), camera.toWorld(corner), visit);
  }
}
