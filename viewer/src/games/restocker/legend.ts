import { box, fill, stroke } from "../../map/paint.ts";
import { paintToken } from "../../map/tokens.ts";
import { liveryOf } from "../../seats.ts";
import { swatchesOn } from "../swatch.ts";
import {
  paintChest,
  paintChill,
  paintCorpse,
  paintEntrance,
  paintGem,
  paintTrap,
  WALL,
  WALL_EDGE,
} from "./figures.ts";
import { colorOf, WARM } from "./heat.ts";

const REACH = 1.25;
const entry = swatchesOn(colorOf(0.15));

export const legend = [
  entry("Player", REACH, (pen) => paintToken(pen, liveryOf(0))),
  entry("Entrance", REACH, paintEntrance),
  entry("Empty chest", REACH, (pen) => paintChest(pen, false)),
  entry("Filled chest", REACH, (pen) => paintChest(pen, true)),
  entry("Sprung trap", REACH, (pen) => paintTrap(pen, false)),
  entry("Armed trap", REACH, (pen) => paintTrap(pen, true)),
  entry("Corpse", REACH, paintCorpse),
  entry("Designer's treasure", REACH, paintGem),
  swatchesOn(colorOf(0))(`Too cold: under ${WARM}`, 0.5, (pen) =>
    paintChill(pen, [{ x: -0.5, y: -0.5 }]),
  ),
  entry("Wall", 1, (pen) => {
    fill(pen, box(0, 0, 2, 2), WALL);
    stroke(pen, box(0, 0, 2, 2), WALL_EDGE, 0.4);
  }),
];
