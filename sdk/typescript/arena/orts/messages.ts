/** What the host sends and takes, with the protocol's own field names. */

export type UnitKind = "worker" | "marine" | "tank";
export type BuildingKind = "control_center" | "barracks" | "factory";
export type Kind = UnitKind | BuildingKind | "minerals" | "sheep";
export type Owner = "me" | "enemy" | "neutral";
export type Activity =
  "idle" | "moving" | "attacking" | "mining" | "building" | "training" | "under_construction";

interface CommonStats {
  cost: number;
  hp: number;
  armor: number;
  /** In tiles. */
  sight: number;
  build_ticks: number;
}

export interface UnitStats extends CommonStats {
  radius: number;
  speed: number;
  range: number;
  min_damage: number;
  max_damage: number;
  cooldown: number;
}

export interface BuildingStats extends CommonStats {
  width: number;
  height: number;
}

export interface Stats extends Record<UnitKind, UnitStats>, Record<BuildingKind, BuildingStats> {
  minerals: { radius: number; amount: number };
  sheep: { radius: number; speed: number };
}

export interface Setup {
  /** In tiles, as is `height`. */
  width: number;
  height: number;
  /** Points along the side of a tile. */
  tile: number;
  max_ticks: number;
  starting_minerals: number;
  starting_workers: number;
  max_units: number;
  mining_ticks: number;
  max_load: number;
  miners_per_patch: number;
  mine_reach: number;
  return_reach: number;
  build_reach: number;
  extra_clusters: number;
  patches_per_cluster: number;
  sheep: number;
  stats: Stats;
}

export interface ObjectState {
  id: number;
  kind: Kind;
  owner: Owner;
  x: number;
  y: number;
  hp?: number | undefined;
  /** Minerals left in a patch. */
  amount?: number | undefined;
  /** Known for own objects and enemy sites. */
  activity?: Activity | undefined;
  /** An own worker's load. */
  carrying?: number | undefined;
}

/** What changed since the bot's last message. */
export interface View {
  minerals: number;
  tiles?: [x: number, y: number, blocked: 0 | 1][];
  objects: ObjectState[];
  gone?: number[];
  moved?: [id: number, x: number, y: number][];
  hp?: [id: number, hp: number][];
  amount?: [id: number, amount: number][];
  activity?: [id: number, activity: Activity | null][];
  carrying?: [id: number, load: number][];
}

export type Action =
  | { do: "move"; id: number; x: number; y: number; speed?: number }
  | { do: "attack" | "mine" | "return"; id: number; target: number }
  | { do: "build"; id: number; kind: BuildingKind; x: number; y: number }
  | { do: "train"; id: number; kind: UnitKind }
  | { do: "stop"; id: number };

/** A later host may send more types, so let unknown ones pass. */
export type Event =
  | { type: "blocked" | "died" | "exhausted"; id: number }
  | { type: "rejected"; action: unknown; reason: string };

export const TRAINS: Partial<Record<Kind, UnitKind>> = {
  control_center: "worker",
  barracks: "marine",
  factory: "tank",
};

export const PREREQUISITES: Record<BuildingKind, BuildingKind[]> = {
  control_center: [],
  barracks: ["control_center"],
  factory: ["control_center", "barracks"],
};

export function isUnit(kind: Kind): kind is UnitKind {
  return kind === "worker" || kind === "marine" || kind === "tank";
}

export function isBuilding(kind: Kind): kind is BuildingKind {
  return kind === "control_center" || kind === "barracks" || kind === "factory";
}

/** Whether objects of `kind` never move. */
export function isFixture(kind: Kind): boolean {
  return kind === "minerals" || isBuilding(kind);
}
