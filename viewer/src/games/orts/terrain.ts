import { box, fill, stroke } from "../../map/paint.ts";
import { createPen, type Surface } from "../../map/surface.ts";
import { clamp, lerp, noise } from "../../numbers.ts";
import { rockPainter } from "./rock.ts";
import type { Stage } from "./types.ts";

const MOSS = [37, 56, 48] as const;
const EARTH = [60, 68, 54] as const;
/** Pixels of the ground's texture along a tile. */
const DETAIL = 4;
/** The grid shows once a tile is this many pixels wide. */
const GRID_FROM = 40;

/** Paints what never changes: the ground and the rock. */
export function terrainPainter(stage: Stage): (surface: Surface) => void {
  const [width, height] = [stage.width * stage.tile, stage.height * stage.tile];
  const texture = groundTexture(stage);
  const grass = tufts(stage);
  const lines = grid(stage);
  const paintRock = rockPainter(stage);
  return ({ pen, pixel }) => {
    pen.save();
    pen.clip(box(width / 2, height / 2, width, height));
    pen.drawImage(texture, 0, 0, width, height);
    fill(pen, grass, "#9bc48a24");
    if (stage.tile / pixel >= GRID_FROM) stroke(pen, lines, "#ffffff09", pixel);
    paintRock(pen);
    pen.restore();
  };
}

function groundTexture(stage: Stage): HTMLCanvasElement {
  const pen = createPen(stage.width * DETAIL, stage.height * DETAIL);
  const image = pen.createImageData(pen.canvas.width, pen.canvas.height);
  for (let y = 0; y < image.height; y++) {
    for (let x = 0; x < image.width; x++) {
      const patches = 0.6 * swell(x, y, 37) + 0.3 * swell(x, y, 13) + 0.1 * swell(x, y, 4);
      const dryness = clamp((patches - 0.35) * 2.4, 0, 1);
      const grain = 3 * noise(x, y);
      const channel = (index: 0 | 1 | 2) => lerp(MOSS[index], EARTH[index], dryness) + grain;
      image.data.set([channel(0), channel(1), channel(2), 255], 4 * (y * image.width + x));
    }
  }
  pen.putImageData(image, 0, 0);
  return pen.canvas;
}

/** Smooth noise, with hills about `period` apart. */
function swell(x: number, y: number, period: number): number {
  const [column, row] = [Math.floor(x / period), Math.floor(y / period)];
  const ease = (t: number) => t * t * (3 - 2 * t);
  const along = (row: number) =>
    lerp(noise(column, row, period), noise(column + 1, row, period), ease(x / period - column));
  return lerp(along(row), along(row + 1), ease(y / period - row));
}

function tufts({ width, height, tile }: Stage): Path2D {
  const path = new Path2D();
  for (let index = 0; index < (width * height) / 6; index++) {
    const [x, y] = [noise(index, 1) * width * tile, noise(index, 2) * height * tile];
    for (const lean of [-1, 0, 1]) {
      path.moveTo(x + lean - 0.45, y);
      path.lineTo(x + 2.2 * lean, y - 2 - 2 * noise(index, lean));
      path.lineTo(x + lean + 0.45, y);
    }
  }
  return path;
}

function grid({ width, height, tile }: Stage): Path2D {
  const columns = Array.from({ length: width }, (_, x) => `M${x * tile} 0V${height * tile}`);
  const rows = Array.from({ length: height }, (_, y) => `M0 ${y * tile}H${width * tile}`);
  return new Path2D([...columns, ...rows].join(""));
}
