import { createPen, Surface } from "../../map/surface.ts";
import { touchOf } from "./cells.ts";
import type { Grid } from "./grid.ts";
import { codeOf, kindOf, type Look, NIGHT, paintTile } from "./tiles.ts";
import type { Scene } from "./types.ts";

/** In device pixels: a narrower cell has no room for a seam. */
const SEAMS_FROM = 4;
const UNPAINTED = -1;

/** The tiles of the whole core. Few change between frames, so only those are painted again. */
export class Mosaic {
  private cache: Surface | null = null;
  private view = "";
  /** By cell: the code of the look that the cache has. */
  private readonly painted: Int8Array;
  /** By look and size. Tiles lie on whole pixels, to stay sharp, and so differ by one in size. */
  private readonly stamps = new Map<string, HTMLCanvasElement>();

  constructor(private readonly grid: Grid) {
    this.painted = new Int8Array(grid.size);
  }

  draw({ camera, pen }: Surface, scene: Scene, hasText: boolean): void {
    this.cache ??= new Surface(camera);
    if (this.view !== camera.fingerprint) {
      this.view = camera.fingerprint;
      this.clear(this.cache);
    }
    this.repaint(this.cache, scene, hasText);
    pen.save();
    pen.resetTransform();
    pen.drawImage(this.cache.canvas, 0, 0);
    pen.restore();
  }

  private clear(cache: Surface): void {
    cache.begin();
    cache.pen.resetTransform();
    cache.pen.fillStyle = NIGHT;
    cache.pen.fillRect(0, 0, cache.canvas.width, cache.canvas.height);
    this.painted.fill(UNPAINTED);
    this.stamps.clear();
  }

  private repaint({ camera, pen, resolution }: Surface, scene: Scene, hasText: boolean): void {
    const processes = new Uint8Array(this.grid.size);
    for (const [seat, addresses] of scene.waiting.entries()) {
      for (const address of addresses) processes[address] = (processes[address] ?? 0) | (1 << seat);
    }
    const origin = camera.toWorld({ x: 0, y: 0 });
    const seam = resolution < SEAMS_FROM ? 0 : Math.ceil(resolution / 24);
    const span = (centre: number): [number, number] => {
      const start = Math.round((centre - 0.5) * resolution);
      return [start, Math.max(Math.round((centre + 0.5) * resolution) - start - seam, 1)];
    };
    this.grid.forEachInView(camera, (address) => {
      const look = {
        kind: kindOf(scene, address),
        seat: touchOf(scene, address)?.seat ?? 0,
        processes: processes[address] ?? 0,
      };
      if (this.painted[address] === codeOf(look)) return;
      this.painted[address] = codeOf(look);
      const { x, y } = this.grid.centreOf(address);
      const [[left, width], [top, height]] = [span(x - origin.x), span(y - origin.y)];
      pen.drawImage(this.stamp(look, width, height, hasText), left, top);
    });
  }

  private stamp(look: Look, width: number, height: number, hasText: boolean): HTMLCanvasElement {
    const name = `${codeOf(look)} ${width} ${height}`;
    const known = this.stamps.get(name);
    if (known) return known;
    const pen = createPen(width, height);
    pen.setTransform(width / 2, 0, 0, height / 2, width / 2, height / 2);
    paintTile(pen, look, hasText);
    this.stamps.set(name, pen.canvas);
    return pen.canvas;
  }
}
