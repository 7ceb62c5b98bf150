import { paintTag } from "../../map/labels.ts";
import { paintGauge, paintToken, paintWreck } from "../../map/tokens.ts";
import { liveryOf } from "../../seats.ts";
import { swatchesOn } from "../swatch.ts";
import { paintDestination, paintParcel, paintPush } from "./figures.ts";
import { TAGS } from "./markings.ts";
import { COLORS, paintTiles } from "./tiles.ts";

const livery = liveryOf(0);
const entry = swatchesOn(COLORS.open);

const tile = (label: string, symbol: string) =>
  entry(label, 0.62, (pen) => {
    pen.translate(-0.5, -0.5);
    const ground = (column: number, row: number) => (column === 0 && row === 0 ? symbol : ".");
    paintTiles(pen, ground, { left: 0, top: 0, right: 1, bottom: 1 });
  });

export const legend = [
  entry("Robot and load", 1.25, (pen) => {
    paintToken(pen, livery);
    paintGauge(pen, 0.65);
  }),
  entry("Packages held", 11, (pen) => paintTag(pen, "3", TAGS.cargo)),
  entry("Bid, unless 1", 11, (pen) => paintTag(pen, "$5", TAGS.bid)),
  entry("Pushed", 1.7, (pen) => {
    paintPush(pen);
    paintToken(pen, livery);
  }),
  entry("Dead", 1.25, (pen) => paintWreck(pen, livery)),
  entry("Pile", 1.25, paintParcel),
  entry("Destination", 1.25, paintDestination),
  tile("Base", "@"),
  tile("Wall", "#"),
  tile("Water", "~"),
];
