/** What is drawn over the tiles. */

import type { Point } from "../../map/camera.ts";
import { at, box, mix, stroke } from "../../map/paint.ts";
import type { Pen, Surface } from "../../map/surface.ts";
import { liveryOf } from "../../seats.ts";
import { operandsOf, operationOf } from "./cells.ts";
import type { Grid } from "./grid.ts";
import { emblemOf, type Kind, kindOf, NIGHT, WHITE } from "./tiles.ts";
import type { Scene } from "./types.ts";

/** A cell of this many pixels shows its opcode, and a still wider one its whole instruction. */
export const OPCODES_FROM = 22;
const OPERANDS_FROM = 52;
const SELECTED = "#fff7b0";
const UNTOUCHED_INK = "#364050";

const INKS: Record<Kind, string> = {
  bomb: "#b9c2cf",
  written: WHITE,
  loaded: WHITE,
  executed: NIGHT,
};

export function drawText({ pen, camera, pixel }: Surface, grid: Grid, scene: Scene): void {
  const side = camera.scale;
  const isWhole = side >= OPERANDS_FROM;
  const size = side * (isWhole ? 0.2 : 0.4);
  pen.save();
  // Browsers round a font's size, so text is set in pixels and not in cells.
  pen.scale(pixel, pixel);
  pen.font = `600 ${size}px ui-monospace, "SF Mono", Menlo, Consolas, monospace`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  grid.forEachInView(camera, (address) => {
    const { x, y } = grid.centreOf(address);
    const kind = kindOf(scene, address);
    const operation = operationOf(scene, address);
    const lines = isWhole ? [operation, ...operandsOf(scene, address)] : [operation.slice(0, 3)];
    pen.fillStyle = kind ? INKS[kind] : UNTOUCHED_INK;
    for (const [index, line] of lines.entries()) {
      const drop = (index - (lines.length - 1) / 2) * 1.1 * size;
      pen.fillText(line, x * side, (y + 0.1) * side + drop);
    }
  });
  pen.restore();
}

/** A seat's emblem, in outline, round the process that it runs next. */
export function drawNext({ pen, pixel }: Surface, place: Point, seat: number): void {
  const radius = Math.max(1, 10 * pixel);
  at(pen, place, () => {
    pen.scale(radius, radius);
    paintNext(pen, seat, (2 * pixel) / radius);
  });
}

export function paintNext(pen: Pen, seat: number, width: number): void {
  stroke(pen, emblemOf(seat), "#000b", 2.2 * width);
  stroke(pen, emblemOf(seat), mix(liveryOf(seat).color, WHITE, 0.6), width);
}

export function drawSelection({ pen, pixel }: Surface, { x, y }: Point): void {
  const side = Math.max(1 + 3 * pixel, 12 * pixel);
  const frame = box(x, y, side, side, 2 * pixel);
  stroke(pen, frame, "#000c", 5 * pixel);
  stroke(pen, frame, SELECTED, 2.5 * pixel);
}
