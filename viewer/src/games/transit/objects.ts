/** What can be selected. */

import type { Point } from "../../map/camera.ts";
import { nearest } from "../../map/places.ts";
import { RADIUS, standing } from "./couriers.ts";
import { type Network, PLAZA } from "./network.ts";
import type { Scene } from "./types.ts";

const KINDS = ["courier", "route", "junction"] as const;
type Kind = (typeof KINDS)[number];

const keyOf = (kind: Kind, index: number) => index * KINDS.length + KINDS.indexOf(kind);

/** The index that `key` stands for, if it is of this kind. */
export function indexAs(kind: Kind, key: number | null): number | null {
  return key !== null && KINDS[key % KINDS.length] === kind ? Math.floor(key / KINDS.length) : null;
}

export function objects(network: Network, scene: Scene): (Point & { key: number })[] {
  const routes = network.stage.routes.map((route, index) => ({
    key: keyOf("route", index),
    ...network.along(network.middleOf(route), 0.5),
  }));
  return [...couriers(network, scene), ...routes, ...junctions(network)];
}

export function hitTest(network: Network, scene: Scene, point: Point, slack: number) {
  const tracks = network.stage.segments.flatMap(({ route }, segment) =>
    [0.25, 0.375, 0.5, 0.625, 0.75].map((share) => ({
      key: keyOf("route", route),
      ...network.along(segment, share),
    })),
  );
  return (
    nearest(couriers(network, scene), point, Math.max(RADIUS, slack)) ??
    nearest(junctions(network), point, PLAZA) ??
    nearest(tracks, point, 1 + slack)
  );
}

function couriers(network: Network, scene: Scene) {
  return standing(network, scene).map(({ seat, place }) => ({
    key: keyOf("courier", seat),
    ...place,
  }));
}

function junctions(network: Network) {
  return network.stage.junctions.map((_, index) => ({
    key: keyOf("junction", index),
    ...network.placeOf(index),
  }));
}
