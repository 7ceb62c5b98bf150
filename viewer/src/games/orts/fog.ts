import { createPen, type Pen } from "../../map/surface.ts";
import type { Stage } from "./types.ts";

const COLOR = [9, 12, 17];
/** The opacity over a tile that was seen once, but is not now. */
const REMEMBERED = 0.58;

/**
 * The fog is an image with a pixel on each corner of a tile, enlarged smoothly. A corner that
 * touches an unseen tile is opaque, so the soft edge gives nothing of that tile away.
 */
export class Fog {
  private readonly veil: Pen;
  private rows: string[] = [];

  constructor(private readonly stage: Stage) {
    this.veil = createPen(stage.width + 1, stage.height + 1);
  }

  draw(pen: Pen, rows: string[]): void {
    if (rows.some((row, y) => row !== this.rows[y])) this.weave(rows);
    const { width, height, tile } = this.stage;
    pen.drawImage(this.veil.canvas, 0.5, 0.5, width, height, 0, 0, width * tile, height * tile);
  }

  private weave(rows: string[]): void {
    this.rows = rows;
    const image = this.veil.createImageData(this.veil.canvas.width, this.veil.canvas.height);
    for (let y = 0; y < image.height; y++) {
      for (let x = 0; x < image.width; x++) {
        const tiles = [rows[y - 1]?.[x - 1], rows[y - 1]?.[x], rows[y]?.[x - 1], rows[y]?.[x]];
        const onMap = tiles.filter((tile) => tile !== undefined);
        const dim = onMap.filter((tile) => tile === "e").length / onMap.length;
        const opacity = onMap.includes("-") ? 1 : REMEMBERED * dim;
        const offset = 4 * (y * image.width + x);
        image.data.set(COLOR, offset);
        image.data[offset + 3] = 255 * opacity;
      }
    }
    this.veil.putImageData(image, 0, 0);
  }
}
