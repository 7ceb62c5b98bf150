import { paintTag } from "../../map/labels.ts";
import { paintWreck } from "../../map/tokens.ts";
import { liveryOf } from "../../seats.ts";
import { swatchesOn } from "../swatch.ts";
import {
  COLORS,
  paintArrow,
  paintCourier,
  paintGlow,
  paintHalo,
  paintJunction,
  paintPin,
  paintTerminus,
  paintTrack,
  paintWay,
  TAGS,
} from "./figures.ts";

const livery = liveryOf(0);
const entry = swatchesOn(COLORS.ground);
const track = () => new Path2D("M-2 0H2");

export const legend = [
  entry("Owned route", 2, (pen) => paintTrack(pen, track(), 0)),
  entry("Unowned route", 2, (pen) => paintTrack(pen, track(), null)),
  entry("To buy or sell", 2, (pen) => {
    paintGlow(pen, track(), false);
    paintTrack(pen, track(), null);
  }),
  entry("Segment's length", 9, (pen) => paintTag(pen, "5", TAGS.length)),
  entry("Terminus", 1.4, (pen) => {
    paintJunction(pen);
    paintTerminus(pen);
  }),
  entry("Choice of way", 1.5, paintArrow),
  entry("Courier to play", 1.75, (pen) => {
    paintHalo(pen);
    paintCourier(pen, livery, false);
  }),
  entry("Right-of-way", 1.25, (pen) => paintCourier(pen, livery, true)),
  entry("Bankrupt", 1.25, (pen) => paintWreck(pen, livery)),
  entry("Destination", 1.7, (pen) => {
    pen.translate(0, 1.35);
    paintPin(pen, livery);
  }),
  entry("Default way there", 2, (pen) => paintWay(pen, track(), livery.color, 0.53)),
  entry("Offer and payoff", 13, (pen) => paintTag(pen, "+$9", TAGS.offer)),
];
