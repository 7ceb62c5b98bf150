import type { Camera } from "./camera.ts";

export type Pen = CanvasRenderingContext2D;

export function createPen(width: number, height: number): Pen {
  const pen = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  if (!pen) throw new Error("the browser has no canvas to draw on");
  return pen;
}

/** A canvas that is drawn on in world coordinates, as a camera sees them. */
export class Surface {
  readonly pen = createPen(1, 1);
  readonly canvas = this.pen.canvas;
  /** The length of a CSS pixel in the world. */
  pixel = 1;
  /** Device pixels to a unit of the world. */
  resolution = 1;

  constructor(readonly camera: Camera) {}

  /** Clears the canvas, and fits it to the camera. */
  begin(): void {
    this.pixel = 1 / this.camera.scale;
    this.resolution = this.camera.scale * devicePixelRatio;
    const { camera, canvas, pen, resolution } = this;
    const width = Math.ceil(camera.screen.width * devicePixelRatio);
    const height = Math.ceil(camera.screen.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    pen.resetTransform();
    pen.clearRect(0, 0, width, height);
    const { x, y } = camera.toWorld({ x: 0, y: 0 });
    pen.setTransform(resolution, 0, 0, resolution, -x * resolution, -y * resolution);
    pen.lineCap = pen.lineJoin = "round";
  }
}

/** A picture that never changes, and so is painted again only when the camera moves. */
export class Backdrop {
  private cache: Surface | null = null;
  private view = "";

  constructor(private readonly paint: (surface: Surface) => void) {}

  draw({ camera, pen }: Surface): void {
    this.cache ??= new Surface(camera);
    if (this.view !== camera.fingerprint) {
      this.view = camera.fingerprint;
      this.cache.begin();
      this.paint(this.cache);
    }
    pen.save();
    pen.resetTransform();
    pen.drawImage(this.cache.canvas, 0, 0);
    pen.restore();
  }
}
