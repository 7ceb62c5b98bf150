/** What the engine writes for `transit`. A tick is a decision, and things go by their indices. */

export interface Stage {
  constants: Constants;
  junctions: Junction[];
  segments: Segment[];
  routes: Route[];
}

/** Only those that the viewer uses. */
export interface Constants {
  winning_cash: number;
  unowned_fare: number;
  rival_fare: number;
  sold_out_fare: number;
}

export interface Junction {
  /** Its column and row. */
  x: number;
  y: number;
  is_terminus: boolean;
  segments: number[];
}

export interface Segment {
  ends: [number, number];
  length: number;
  route: number;
}

export interface Route {
  /** From one end to the other. */
  segments: number[];
  price: number;
}

export interface Scene {
  round: number;
  /** The seat that is deciding. Null once the game is over. */
  turn: number | null;
  /** Null also in a rival's view. */
  question: Question | null;
  /** By route. */
  owners: (number | null)[];
  /** By seat. */
  players: Courier[];
}

export interface Courier {
  /** Where it is, or the last that it left. */
  junction: number;
  leg: { segment: number; travelled: number } | null;
  /** The route that it has paid for. */
  riding: number | null;
  destination: Offer | null;
  has_right_of_way: boolean;
  is_wealthy: boolean;
  is_bankrupt: boolean;
  /** Null in a rival's view. */
  cash: number | null;
  /** The segments by which the conductor would take it on from its next junction. */
  way: number[];
}

export interface Offer {
  junction: number;
  payoff: number;
}

export type Question =
  | { type: "destination"; offers: Offer[] }
  | { type: "segment"; segments: number[]; moves_left: number }
  | { type: "purchase"; routes: number[]; right_of_way: boolean }
  | { type: "sale"; routes: number[] };
