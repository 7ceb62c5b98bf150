/** Where the couriers are going, and where the one that is deciding could go. */

import { addPolygon, circle, scaled, stroke } from "../../map/paint.ts";
import { shifted } from "../../map/places.ts";
import type { Surface } from "../../map/surface.ts";
import { SELECTED } from "../../map/tokens.ts";
import { liveryOf } from "../../seats.ts";
import type { Actor } from "./couriers.ts";
import { drawTag, paintArrow, paintPin, paintWay, TAGS } from "./figures.ts";
import { type Network, PLAZA } from "./network.ts";
import type { Scene } from "./types.ts";

/** In radians: pins in one terminus fan out. */
const FAN = 0.9;

/** The way of the seat in `focus` stands out. */
export function drawWays(
  surface: Surface,
  network: Network,
  actors: Actor[],
  focus: number | null,
) {
  const { pen, pixel } = surface;
  for (const { courier, seat, place } of actors) {
    if (!courier.destination || courier.is_bankrupt) continue;
    // Each seat has its own lane. A diagonal shift clears both the rows and the columns.
    const lane = (seat % 2 ? -1 : 1) * (0.95 + 0.4 * (seat >> 1));
    const stops = [place, ...network.stopsAhead(courier).map((it) => network.placeOf(it))];
    const path = new Path2D();
    // From the far end, so that the dots stand still while the courier eats them.
    addPolygon(path, stops.map((it) => shifted(it, lane, lane)).reverse());
    const { color } = liveryOf(seat);
    const width = Math.max(0.3, 2 * pixel);
    if (seat === focus) paintWay(pen, path, color, 1.4 * width);
    else paintWay(pen, path, `${color}b0`, width);
  }
}

export function drawPins({ pen, pixel }: Surface, network: Network, { players }: Scene): void {
  for (const [seat, courier] of players.entries()) {
    const junction = courier.destination?.junction;
    if (junction === undefined || courier.is_bankrupt) continue;
    const bound = players.filter((it) => !it.is_bankrupt && it.destination?.junction === junction);
    const tilt = FAN * (bound.indexOf(courier) - (bound.length - 1) / 2);
    const size = Math.max(1.05, 6 * pixel);
    scaled(pen, network.placeOf(junction), size, () => paintPin(pen, liveryOf(seat), tilt));
  }
}

/** Routes on offer are lit by `Tracks`, since their glow goes under them. */
export function drawChoices(surface: Surface, network: Network, scene: Scene): void {
  const { pen } = surface;
  const { question, turn, players } = scene;
  if (question?.type === "destination") {
    for (const { junction, payoff } of question.offers) {
      const place = network.placeOf(junction);
      stroke(pen, circle(place.x, place.y, 0.9 * PLAZA), SELECTED, 0.6);
      drawTag(surface, shifted(place, 0, -1.7 * PLAZA), `+$${payoff}`, TAGS.offer);
    }
  } else if (question?.type === "segment" && turn !== null) {
    const junction = players[turn]?.junction ?? 0;
    const from = network.placeOf(junction);
    for (const segment of question.segments) {
      const place = network.along(segment, 0.32, junction);
      scaled(pen, place, 0.75, () => {
        pen.rotate(Math.atan2(place.y - from.y, place.x - from.x));
        paintArrow(pen);
      });
    }
  }
}
