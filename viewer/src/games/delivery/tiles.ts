/** How the ground looks. Everything here is measured in tiles. */

import { fill, stroke } from "../../map/paint.ts";
import type { Pen } from "../../map/surface.ts";
import { noise } from "../../numbers.ts";

export const COLORS = { open: "#222a35", base: "#8a6f3c", wall: "#566274", water: "#17507c" };

/** Gives the symbol of a tile. */
export type Ground = (column: number, row: number) => string;

/** The right and the bottom are just outside it. */
export interface Patch {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const ROUNDING = 0.28;
/** How much of a wall's south face shows. */
const FACE = 0.17;

export function paintTiles(pen: Pen, ground: Ground, patch: Patch): void {
  const { left, top, right, bottom } = patch;
  pen.fillStyle = COLORS.open;
  pen.fillRect(left, top, right - left, bottom - top);
  stroke(pen, grid(patch), "#ffffff0d", 0.04);

  const shapesOf = (symbol: string, add: (path: Path2D, column: number, row: number) => void) => {
    const path = new Path2D();
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        if (ground(column, row) === symbol) add(path, column, row);
      }
    }
    return path;
  };
  const mass = (symbol: string, face = 0) =>
    shapesOf(symbol, (path, column, row) => addBlock(path, ground, column, row, face));

  fill(pen, mass("~"), COLORS.water);
  stroke(pen, shapesOf("~", addRipple), "#7cc4f266", 0.055);
  const pads = shapesOf("@", (path, x, y) => path.roundRect(x + 0.07, y + 0.07, 0.86, 0.86, 0.14));
  fill(pen, pads, "#3f3827");
  stroke(pen, pads, "#b8954e", 0.06);
  fill(pen, mass("#"), "#39424f");
  fill(pen, mass("#", FACE), COLORS.wall);
}

function grid({ left, top, right, bottom }: Patch): Path2D {
  let lines = "";
  for (let x = left + 1; x < right; x++) lines += `M${x} ${top}V${bottom}`;
  for (let y = top + 1; y < bottom; y++) lines += `M${left} ${y}H${right}`;
  return new Path2D(lines);
}

/** Only the corners that stick out are rounded, so that like tiles merge. */
function addBlock(path: Path2D, ground: Ground, column: number, row: number, face: number): void {
  const symbol = ground(column, row);
  // Water runs up to a wall without a gap.
  const endsAt = (across: number, down: number) => {
    const neighbour = ground(column + across, row + down);
    return neighbour !== symbol && neighbour !== "#";
  };
  const [north, east, south, west] = [endsAt(0, -1), endsAt(1, 0), endsAt(0, 1), endsAt(-1, 0)];
  const corners = [north && west, north && east, south && east, south && west];
  const radii = corners.map((sticksOut) => (sticksOut ? ROUNDING : 0));
  path.roundRect(column, row, 1, south ? 1 - face : 1, radii);
}

function addRipple(path: Path2D, column: number, row: number): void {
  const x = column + 0.18 + 0.2 * noise(column, row);
  const y = row + 0.3 + 0.4 * noise(column, row, 1);
  path.moveTo(x, y);
  path.bezierCurveTo(x + 0.16, y - 0.17, x + 0.28, y + 0.17, x + 0.44, y);
}
