import { clamp } from "../../numbers.ts";
import type { Description, Fact } from "../renderer.ts";
import type { Network } from "./network.ts";
import { indexAs } from "./objects.ts";
import type { Courier, Scene, Stage } from "./types.ts";
import { money, routeList } from "./words.ts";

export function summary(stage: Stage, scene: Scene, seat: number): Fact[] {
  const courier = scene.players[seat];
  if (!courier) return [];
  return [
    cash(stage, courier),
    { label: "Routes", value: `${routesOf(scene, seat).length}` },
    { label: "State", value: state(courier) },
  ];
}

export function inspect(network: Network, scene: Scene, key: number): Description | null {
  const [seat, route] = [indexAs("courier", key), indexAs("route", key)];
  if (seat !== null) return inspectCourier(network, scene, seat);
  if (route !== null) return inspectRoute(network, scene, route);
  return inspectJunction(network, scene, indexAs("junction", key) ?? -1);
}

function inspectCourier(network: Network, scene: Scene, seat: number): Description | null {
  const courier = scene.players[seat];
  if (!courier) return null;
  const { junction, leg, riding, destination, way } = courier;
  const next = leg && network.otherEnd(leg.segment, junction);
  const rest = leg ? network.segment(leg.segment).length - leg.travelled : 0;
  const goal = destination && `${destination.junction}, for ${money(destination.payoff)}`;
  const facts = [
    cash(network.stage, courier),
    { label: "Place", value: leg ? `From ${junction} to ${next}` : `Junction ${junction}` },
    { label: "Destination", value: goal ?? "None" },
    ...(goal ? [{ label: "Moves to go", value: `${rest + network.lengthOf(way)}` }] : []),
    { label: "Riding", value: routeList(riding === null ? [] : [riding]) },
    { label: "Owns", value: routeList(routesOf(scene, seat)) },
    { label: "Dice", value: courier.has_right_of_way ? "3, by right-of-way" : "2" },
  ];
  return { title: "Courier", seat, facts };
}

function inspectRoute(network: Network, { owners }: Scene, index: number): Description | null {
  const route = network.stage.routes[index];
  if (!route) return null;
  const { unowned_fare, rival_fare, sold_out_fare } = network.stage.constants;
  const seat = owners[index] ?? null;
  const toRivals = money(owners.includes(null) ? rival_fare : sold_out_fare);
  const facts = [
    seat === null
      ? { label: "Price", value: money(route.price) }
      : { label: "Sells for", value: money(Math.floor(route.price / 2)) },
    { label: "Fare", value: seat === null ? money(unowned_fare) : `${toRivals} for rivals` },
    { label: "Length", value: `${network.lengthOf(route.segments)}` },
    { label: "Junctions", value: network.stopsOf(route).join(" – ") },
  ];
  return { title: `Route R${index}`, seat, facts };
}

function inspectJunction(network: Network, { owners }: Scene, index: number): Description | null {
  const junction = network.stage.junctions[index];
  if (!junction) return null;
  const facts = junction.segments.map((segment) => {
    const { route, length } = network.segment(segment);
    const value = `${length} long, on R${route}${owners[route] === null ? ", unowned" : ""}`;
    return { label: `To ${network.otherEnd(segment, index)}`, value };
  });
  return { title: `${junction.is_terminus ? "Terminus" : "Junction"} ${index}`, seat: null, facts };
}

/** The bar is full at the winning cash. */
function cash({ constants }: Stage, { cash }: Courier): Fact {
  if (cash === null) return { label: "Cash", value: null };
  const share = clamp(cash / Math.max(constants.winning_cash, 1), 0, 1);
  return { label: "Cash", value: money(cash), share };
}

function state({ is_bankrupt, is_wealthy }: Courier): string {
  return is_bankrupt ? "Bankrupt" : is_wealthy ? "Wealthy" : "Solvent";
}

function routesOf({ owners }: Scene, seat: number): number[] {
  return owners.flatMap((owner, route) => (owner === seat ? [route] : []));
}
