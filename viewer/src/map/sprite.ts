import type { Point } from "./camera.ts";
import { createPen, type Pen, type Surface } from "./surface.ts";

/** How far a picture may reach, in radii. */
const REACH = 1.8;
/** A bitmap is made for each step of size, so that zooming rarely needs a new one. */
const SIZE_STEP = 8;

/** A small picture of radius 1 that is drawn many times, and so is kept as a bitmap. */
export class Sprite {
  private bitmap: HTMLCanvasElement | null = null;

  constructor(private readonly paint: (pen: Pen) => void) {}

  /** Copies that differ in size within a frame vary `scale`, and so share one bitmap. */
  draw({ pen, resolution }: Surface, { x, y }: Point, radius: number, angle = 0, scale = 1): void {
    const reach = radius * REACH * scale;
    const side = Math.ceil((2 * radius * REACH * resolution) / SIZE_STEP + 1) * SIZE_STEP;
    if (this.bitmap?.width !== side) this.bitmap = this.render(side);
    pen.save();
    pen.translate(x, y);
    pen.rotate(angle);
    pen.drawImage(this.bitmap, -reach, -reach, 2 * reach, 2 * reach);
    pen.restore();
  }

  private render(side: number): HTMLCanvasElement {
    const pen = createPen(side, side);
    const scale = side / 2 / REACH;
    pen.setTransform(scale, 0, 0, scale, side / 2, side / 2);
    pen.lineCap = pen.lineJoin = "round";
    this.paint(pen);
    return pen.canvas;
  }
}
