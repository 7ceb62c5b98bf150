import { createPen, type Surface } from "../../map/surface.ts";
import { type Layout, TILE } from "./layout.ts";
import { COLORS, paintTiles } from "./tiles.ts";

/** With more tiles than this in view, each is only a square of its colour. */
const MOST_IN_DETAIL = 5000;

/** Paints what never changes. Its cost does not grow with the board. */
export function terrainPainter(layout: Layout): (surface: Surface) => void {
  const overview = bitmap(layout);
  return ({ pen, camera, resolution }) => {
    const from = camera.toWorld({ x: 0, y: 0 });
    const to = camera.toWorld({ x: camera.screen.width, y: camera.screen.height });
    const left = Math.max(Math.floor(from.x / TILE), 0);
    const top = Math.max(Math.floor(from.y / TILE), 0);
    const right = Math.min(Math.ceil(to.x / TILE), layout.columns);
    const bottom = Math.min(Math.ceil(to.y / TILE), layout.rows);
    pen.scale(TILE, TILE);
    if ((right - left) * (bottom - top) <= MOST_IN_DETAIL) {
      paintTiles(pen, (column, row) => layout.symbolAt(column, row), { left, top, right, bottom });
    } else {
      // Smoothing blurs large tiles, but without it the smallest vanish or shimmer.
      pen.imageSmoothingEnabled = resolution * TILE < 2;
      pen.drawImage(overview, 0, 0);
    }
  };
}

/** It has a pixel for each tile. */
function bitmap(layout: Layout): HTMLCanvasElement {
  const { columns, rows } = layout;
  const pen = createPen(columns, rows);
  const image = pen.createImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer);
  const palette = new Map([
    [".", pixelOf(COLORS.open)],
    ["@", pixelOf(COLORS.base)],
    ["#", pixelOf(COLORS.wall)],
    ["~", pixelOf(COLORS.water)],
  ]);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      pixels[row * columns + column] = palette.get(layout.symbolAt(column, row)) ?? 0;
    }
  }
  pen.putImageData(image, 0, 0);
  return pen.canvas;
}

/** The four bytes of `#rrggbb` as one number, in the machine's own order. */
function pixelOf(color: string): number {
  const channels = [1, 3, 5].map((start) => parseInt(color.slice(start, start + 2), 16));
  return new Uint32Array(Uint8Array.of(...channels, 255).buffer)[0] ?? 0;
}
