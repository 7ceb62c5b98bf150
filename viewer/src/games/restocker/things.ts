/** What stands on the player's map. */

import type { Point } from "../../map/camera.ts";
import { scaled } from "../../map/paint.ts";
import { isSame } from "../../map/places.ts";
import type { Pen, Surface } from "../../map/surface.ts";
import { paintChest, paintCorpse, paintEntrance, paintTrap } from "./figures.ts";
import { CELL } from "./layout.ts";
import type { Cell, Scene, Stage } from "./types.ts";

/** In pixels: on a small screen a figure outgrows its cell. */
const LEAST_RADIUS = 5;

export interface Thing {
  at: Cell;
  name: string;
  paint(pen: Pen): void;
}

export function thingsIn(stage: Stage, scene: Scene): Thing[] {
  const has = (cells: Cell[], cell: Cell) => cells.some((it) => isSame(it, cell));
  const chests = stage.chests.map((at): Thing => {
    const isFilled = !has(scene.empty_chests, at);
    const name = isFilled ? "Filled chest" : "Empty chest";
    return { at, name, paint: (pen) => paintChest(pen, isFilled) };
  });
  const traps = stage.traps.map((at): Thing => {
    const isArmed = !has(scene.sprung_traps, at);
    const name = isArmed ? "Armed trap" : "Sprung trap";
    return { at, name, paint: (pen) => paintTrap(pen, isArmed) };
  });
  const corpses = scene.emitters
    .filter(({ at }) => !has(stage.chests, at))
    .map(({ at }) => ({ at, name: "Corpse", paint: paintCorpse }));
  return [
    ...chests,
    ...traps,
    ...corpses,
    { at: stage.entrance, name: "Entrance", paint: paintEntrance },
  ];
}

export function drawFigure({ pen, pixel }: Surface, place: Point, paint: (pen: Pen) => void): void {
  scaled(pen, place, Math.max(0.48 * CELL, LEAST_RADIUS * pixel), () => paint(pen));
}
