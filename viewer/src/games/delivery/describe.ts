import { inBrief, inFull } from "../../text.ts";
import type { Description, Fact, ListingLine } from "../renderer.ts";
import { find } from "./objects.ts";
import type { Death, Package, Pile, Robot, Scene, Stage, Tile } from "./types.ts";

const DEATHS: Record<Death, string> = {
  drowned: "Drowned",
  bid: "Bad bid",
  crowded: "No room",
};

/** A larger figure would not fit on a seat's card. */
const LONGEST = 99_999;

export function summary(stage: Stage, { robots }: Scene, seat: number): Fact[] {
  const robot = robots[seat];
  if (!robot) return [];
  const own = robot.private;
  const short = (value: number) => (value > LONGEST ? inBrief(value) : inFull(value));
  return [
    { label: "Delivered", value: own && short(own.score) },
    { label: "Money", value: own && short(own.money) },
    robot.is_alive ? load(stage, robot, short) : state(robot),
  ];
}

export function inspect(stage: Stage, scene: Scene, key: number): Description | null {
  const selected = find(scene, key);
  if (!selected) return null;
  if ("pile" in selected) return inspectPile(selected.pile);
  const { robot, seat } = selected;
  const own = robot.private;
  const facts: Fact[] = [
    { label: "Tile", value: inWords(robot.at) },
    { label: "Delivered", value: own && inFull(own.score) },
    { label: "Money", value: own && inFull(own.money) },
    ...(robot.is_alive ? doings(stage, scene, robot) : [state(robot)]),
  ];
  return { title: "Robot", seat, facts, listing: listing(own?.cargo ?? []) };
}

function doings(stage: Stage, { piles }: Scene, robot: Robot): Fact[] {
  const { at, private: own } = robot;
  // The robot hides that pile, and takes the clicks on it.
  const pile = piles.find((it) => it.at.x === at.x && it.at.y === at.y);
  const bid = own && (own.bid === null ? "None" : inFull(own.bid));
  return [
    { label: "Last bid", value: own?.was_pushed ? `${bid}, and was pushed` : bid },
    { label: "Pile here", value: pile ? inFull(pile.count) : own && "None" },
    load(stage, robot, inFull),
    packages(robot.packages, own?.cargo ?? []),
  ];
}

function inspectPile(pile: Pile): Description {
  return {
    title: "Pile",
    seat: null,
    facts: [
      { label: "Tile", value: inWords(pile.at) },
      { label: "Weight", value: inFull(pile.weight) },
      packages(pile.count, pile.packages),
    ],
    listing: listing(pile.packages),
  };
}

function load({ capacity }: Stage, robot: Robot, format: (value: number) => string): Fact {
  if (!robot.private) return { label: "Load", value: null };
  const { load } = robot.private;
  return { label: "Load", value: `${format(load)} / ${format(capacity)}`, share: load / capacity };
}

function state(dead: Robot): Fact {
  const death = dead.private?.death;
  return { label: "State", value: death ? DEATHS[death] : "Dead" };
}

function packages(count: number, { length }: Package[]): Fact {
  const remark = length > 0 && length < count ? `, of which ${length} are shown` : "";
  return { label: "Packages", value: inFull(count) + remark };
}

function listing(list: Package[]): ListingLine[] {
  return list.map(({ id, weight, destination }) => ({
    key: id,
    seat: null,
    text: `weight ${inFull(weight)} → ${inWords(destination)}`,
  }));
}

function inWords({ x, y }: Tile): string {
  return `(${x}, ${y})`;
}
