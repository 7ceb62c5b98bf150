/** Bots for `transit`. The types are here so that the starter is valid JavaScript too. */

import type { Start, Tick } from "./session.ts";
import { playTurns } from "./turns.ts";

export interface Constants {
  initial_cash: number;
  wealthy_cash: number;
  winning_cash: number;
  unowned_fare: number;
  rival_fare: number;
  sold_out_fare: number;
  right_of_way_price: number;
  min_route_price: number;
  base_payoff: number;
  max_rounds: number;
}

export interface Segment {
  ends: [number, number];
  length: number;
  route: number;
}

export interface Offer {
  junction: number;
  payoff: number;
}

export interface Player {
  /** Where it is, or has just left. */
  junction: number;
  leg: { segment: number; travelled: number } | null;
  /** The route that it has paid for. */
  riding: number | null;
  destination: Offer | null;
  has_right_of_way: boolean;
  is_wealthy: boolean;
  is_bankrupt: boolean;
}

export interface State {
  round: number;
  cash: number;
  /** By seat. */
  players: Player[];
  /** By route. */
  owners: (number | null)[];
}

/** Junctions, segments and routes go by their places in these lists. */
export interface Setup extends State {
  constants: Constants;
  junctions: { x: number; y: number; is_terminus: boolean; segments: number[] }[];
  segments: Segment[];
  routes: { segments: number[]; price: number }[];
}

export type Question =
  | { type: "destination"; offers: [Offer, Offer] }
  | { type: "segment"; segments: number[]; moves_left: number }
  | { type: "purchase"; routes: number[]; right_of_way: boolean }
  | { type: "sale"; routes: number[] };

export interface View extends State {
  question: Question;
}

export type Event =
  | { type: "right_of_way_bought"; seat: number }
  | { type: "route_changed_owner"; route: number; owner: number | null }
  | { type: "fare_received"; from: number; route: number; amount: number }
  | { type: "turn_began"; round: number }
  | { type: "destinations_offered"; offers: [Offer, Offer] }
  | { type: "arrived"; junction: number; payoff: number }
  | { type: "went_bankrupt" | "turn_ended" }
  | { type: "game_ended"; winner: number | null }
  | { type: "rejected"; action: unknown; reason: string };

export type Action =
  | { type: "destination"; junction: number }
  | { type: "segment"; segment: number }
  | { type: "buy_route" | "sell"; route: number }
  | { type: "buy_right_of_way" | "buy_nothing" };

/** Answers one question. With no action, the conductor decides. */
export type Turn = (message: Tick<View, Event>) => Action | undefined;

/** Plays one game. `begin` is called once, and returns the function that answers each question. */
export function run(begin: (start: Start<Setup>) => Turn): void {
  playTurns("transit", begin);
}

/** Gives a function from a junction to its shortest distance from `start`. */
export function distancesFrom(
  { junctions, segments }: Setup,
  start: number,
): (junction: number) => number {
  const distances = junctions.map((_, junction) => (junction === start ? 0 : Infinity));
  const distanceTo = (junction: number) => distances[junction] ?? Infinity;
  // A junction is queued again when a shorter way is found.
  const queue = [start];
  for (const junction of queue) {
    for (const index of junctions[junction]?.segments ?? []) {
      const { ends, length } = segments[index] as Segment;
      const end = ends[0] === junction ? ends[1] : ends[0];
      const distance = distanceTo(junction) + length;
      if (distance >= distanceTo(end)) continue;
      distances[end] = distance;
      queue.push(end);
    }
  }
  return distanceTo;
}
