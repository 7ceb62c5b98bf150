import type { Pen } from "../../map/surface.ts";
import { liveryOf } from "../../seats.ts";
import type { LegendEntry } from "../renderer.ts";
import { paintBuilding, paintSite } from "./buildings.ts";
import { NAMES } from "./describe.ts";
import { paintCrystals, paintSheep, UNITS } from "./figures.ts";
import { healthColor, PROGRESS, paintBar } from "./markings.ts";
import type { BuildingKind, UnitKind } from "./types.ts";

const livery = liveryOf(0);
const SQUARE = { width: 62, height: 62 };
const OBLONG = { width: 62, height: 46 };
const BAR = { x: 0, y: 0, width: 1.4, height: 0.26 };

/** `reach` is how far the picture goes from the origin. */
function entry(label: string, reach: number, paint: (pen: Pen) => void): LegendEntry {
  return {
    label,
    paint(pen) {
      pen.scale(1 / reach, 1 / reach);
      paint(pen);
    },
  };
}

const unit = (kind: UnitKind, reach: number) =>
  entry(NAMES[kind], reach, (pen) => UNITS[kind](pen, livery));

const building = (kind: BuildingKind, size = OBLONG) =>
  entry(NAMES[kind], 38, (pen) => paintBuilding(pen, kind, size, livery));

export const legend = [
  unit("worker", 2.2),
  unit("marine", 1.9),
  unit("tank", 1.7),
  entry(NAMES.minerals, 1.6, paintCrystals),
  entry(NAMES.sheep, 1.8, paintSheep),
  entry("Health", 1, (pen) => paintBar(pen, BAR, 0.7, healthColor(0.7))),
  building("control_center", SQUARE),
  building("barracks"),
  building("factory"),
  entry("Site", 38, (pen) => paintSite(pen, "barracks", OBLONG, livery, 0.35)),
  entry("Progress", 1, (pen) => paintBar(pen, BAR, 0.45, PROGRESS)),
];
