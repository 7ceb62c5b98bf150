import { createPen, type Pen, type Surface } from "../../map/surface.ts";
import { liveryOf } from "../../seats.ts";
import { touchOf } from "./cells.ts";
import { type Grid, MARGIN } from "./grid.ts";
import type { Scene } from "./types.ts";

/** A touch loses half of its glow in this many cycles. */
const HALF_LIFE = 350;
/** Each halo is the heat, made this many times coarser and then stretched back. */
const HALOS = [2, 4];

/** From 1 for a cell that was just touched, down to 0. */
export function heatOf(scene: Scene, address: number): number {
  return touchOf(scene, address) ? 2 ** (-(scene.ages[address] ?? 0) / HALF_LIFE) : 0;
}

/** Light on and round the cells that were touched lately. */
export class Glow {
  /** It has a pixel for each cell. */
  private readonly heat: Pen;
  private readonly image: ImageData;
  private readonly halos: Pen[];
  /** By seat: red, green and blue. */
  private readonly colors = [0, 1].map((seat) =>
    [1, 3, 5].map((start) => parseInt(liveryOf(seat).color.slice(start, start + 2), 16)),
  );

  constructor(private readonly grid: Grid) {
    const { columns, rows } = grid;
    this.heat = createPen(columns, rows);
    this.image = this.heat.createImageData(columns, rows);
    this.halos = HALOS.map((step) => createPen(Math.ceil(columns / step), Math.ceil(rows / step)));
  }

  draw({ pen }: Surface, scene: Scene, strength: number): void {
    this.measure(scene);
    const { columns, rows } = this.grid;
    pen.save();
    pen.globalCompositeOperation = "screen";
    pen.globalAlpha = strength;
    pen.drawImage(this.blurred(), MARGIN, MARGIN, columns, rows);
    pen.restore();
  }

  private measure(scene: Scene): void {
    const { data } = this.image;
    data.fill(0);
    for (let address = 0; address < this.grid.size; address++) {
      const alpha = 255 * heatOf(scene, address);
      if (alpha < 1) continue;
      data.set(this.colors[touchOf(scene, address)?.seat ?? 0] ?? [], 4 * address);
      data[4 * address + 3] = alpha;
    }
    this.heat.putImageData(this.image, 0, 0);
  }

  /** Scaling stands in for a blur filter, which is slow and which Safari lacks. */
  private blurred(): HTMLCanvasElement {
    const stretch = (from: Pen, to: Pen) =>
      to.drawImage(from.canvas, 0, 0, to.canvas.width, to.canvas.height);
    let finer = this.heat;
    for (const halo of this.halos) {
      halo.globalCompositeOperation = "copy";
      stretch(finer, halo);
      finer = halo;
    }
    this.heat.globalCompositeOperation = "lighter";
    for (const halo of this.halos) stretch(halo, this.heat);
    return this.heat.canvas;
  }
}
