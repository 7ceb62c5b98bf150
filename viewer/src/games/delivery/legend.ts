import type { Pen } from "../../map/surface.ts";
import { liveryOf } from "../../seats.ts";
import type { LegendEntry } from "../renderer.ts";
import {
  paintDestination,
  paintLoad,
  paintParcel,
  paintPush,
  paintRobot,
  paintWreck,
} from "./figures.ts";
import { paintTag, TAGS } from "./markings.ts";
import { COLORS, paintTiles } from "./tiles.ts";

const livery = liveryOf(0);

/** `reach` is how far the swatch goes from the origin. */
function entry(label: string, reach: number, paint: (pen: Pen) => void): LegendEntry {
  return {
    label,
    paint(pen) {
      pen.fillStyle = COLORS.open;
      pen.fillRect(-1, -1, 2, 2);
      pen.scale(1 / reach, 1 / reach);
      paint(pen);
    },
  };
}

const tile = (label: string, symbol: string) =>
  entry(label, 0.62, (pen) => {
    pen.translate(-0.5, -0.5);
    const ground = (column: number, row: number) => (column === 0 && row === 0 ? symbol : ".");
    paintTiles(pen, ground, { left: 0, top: 0, right: 1, bottom: 1 });
  });

export const legend = [
  entry("Robot and load", 1.25, (pen) => {
    paintRobot(pen, livery);
    paintLoad(pen, 0.65);
  }),
  entry("Packages held", 11, (pen) => paintTag(pen, "3", TAGS.cargo)),
  entry("Bid, unless 1", 11, (pen) => paintTag(pen, "$5", TAGS.bid)),
  entry("Pushed", 1.7, (pen) => {
    paintPush(pen);
    paintRobot(pen, livery);
  }),
  entry("Dead", 1.25, (pen) => paintWreck(pen, livery)),
  entry("Pile", 1.25, paintParcel),
  entry("Destination", 1.25, paintDestination),
  tile("Base", "@"),
  tile("Wall", "#"),
  tile("Water", "~"),
];
