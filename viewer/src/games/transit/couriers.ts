import type { Point } from "../../map/camera.ts";
import { scaled, TURN } from "../../map/paint.ts";
import { between, isSame, shifted } from "../../map/places.ts";
import type { Surface } from "../../map/surface.ts";
import { paintWreck } from "../../map/tokens.ts";
import { liveryOf } from "../../seats.ts";
import type { Moment } from "../renderer.ts";
import { paintCourier, paintHalo } from "./figures.ts";
import type { Network } from "./network.ts";
import type { Courier, Scene } from "./types.ts";

export const RADIUS = 1.4;
/** In pixels: a courier can be found on any board. */
const LEAST_RADIUS = 8;

/** A courier at one instant of its glide. */
export interface Actor {
  courier: Courier;
  seat: number;
  place: Point;
}

/** Those on the same spot stand in a ring round it. */
export function standing(network: Network, { players }: Scene): Actor[] {
  const actors = players.map((courier, seat) => ({
    courier,
    seat,
    place: network.whereIs(courier),
  }));
  return actors.map((actor) => {
    const crowd = actors.filter(({ place }) => isSame(place, actor.place));
    if (crowd.length === 1) return actor;
    const angle = (crowd.indexOf(actor) / crowd.length + 3 / 8) * TURN;
    const reach = RADIUS * (0.45 + 0.15 * crowd.length);
    return {
      ...actor,
      place: shifted(actor.place, reach * Math.cos(angle), reach * Math.sin(angle)),
    };
  });
}

/** Every junction is a decision, so within a tick a courier keeps to one straight segment. */
export function gliding(network: Network, { frame, previous, fraction }: Moment<Scene>): Actor[] {
  const before = previous && standing(network, previous.scene);
  return standing(network, frame.scene).map((actor) => {
    const from = before?.[actor.seat]?.place ?? actor.place;
    return { ...actor, place: between(from, actor.place, fraction) };
  });
}

export function drawCouriers({ pen, pixel }: Surface, actors: Actor[], turn: number | null): void {
  const layer = ({ courier, seat }: Actor) => (seat === turn ? 2 : courier.is_bankrupt ? 0 : 1);
  for (const { courier, seat, place } of actors.toSorted((a, b) => layer(a) - layer(b))) {
    scaled(pen, place, Math.max(RADIUS, LEAST_RADIUS * pixel), () => {
      if (seat === turn) paintHalo(pen);
      if (courier.is_bankrupt) paintWreck(pen, liveryOf(seat));
      else paintCourier(pen, liveryOf(seat), courier.has_right_of_way);
    });
  }
}
