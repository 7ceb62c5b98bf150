import type { Point } from "../../map/camera.ts";
import { inFull } from "../../text.ts";
import type { Description, Fact } from "../renderer.ts";
import { inPoints, isBuilding } from "./geometry.ts";
import type { Kind, Order, Scene, Stage, Thing } from "./types.ts";

export const NAMES: Record<Kind, string> = {
  worker: "Worker",
  marine: "Marine",
  tank: "Tank",
  control_center: "Control center",
  barracks: "Barracks",
  factory: "Factory",
  minerals: "Minerals",
  sheep: "Sheep",
};

export function summary(scene: Scene, seat: number): Fact[] {
  const minerals = scene.minerals[seat] ?? null;
  const own = scene.things.filter((thing) => thing.seat === seat);
  const fact = (label: string, figure: number) => ({
    label,
    value: minerals === null ? null : inFull(figure),
  });
  const count = (test: (kind: Kind) => boolean) => own.filter(({ kind }) => test(kind)).length;
  const units = (wanted: Kind) => count((kind) => kind === wanted);
  return [
    fact("Minerals", minerals ?? 0),
    fact("Buildings", count(isBuilding)),
    fact("Workers", units("worker")),
    fact("Marines", units("marine")),
    fact("Tanks", units("tank")),
  ];
}

export function inspect(stage: Stage, scene: Scene, key: number): Description | null {
  const thing = scene.things.find((thing) => thing.key === key);
  if (!thing) return null;
  const { kind, seat, hp, amount, carrying, order, ids } = thing;
  const stats = stage.stats[kind];
  const facts: Fact[] = [];
  const addMeter = (label: string, value: number, most: number) =>
    facts.push({ label, value: `${inFull(value)} / ${inFull(most)}`, share: value / most });

  if (hp !== undefined && "hp" in stats) addMeter("Health", hp, stats.hp);
  if (amount !== undefined) addMeter("Left", amount, stage.stats.minerals.amount);
  if (carrying !== undefined) addMeter("Load", carrying, stage.max_load);
  if (seat !== null) {
    facts.push({ label: "Order", value: order ? inWords(stage, scene, order, seat) : null });
  }
  const share = progressOf(stage, thing);
  if (share !== null)
    facts.push({ label: "Progress", value: `${Math.floor(share * 100)}%`, share });
  facts.push({ label: "Place", value: placeOf(stage, thing) });
  for (const [viewer, id] of ids.entries()) {
    if (id !== null) facts.push({ label: `Id for seat ${viewer}`, value: `${id}` });
  }
  return { title: NAMES[kind], seat, facts };
}

/** How far a site has risen or a unit is trained, from 0 to 1, if that is known. */
export function progressOf({ stats }: Stage, { kind, order }: Thing): number | null {
  if (order?.do === "train") return 1 - order.ticks_left / stats[order.kind].build_ticks;
  if (order?.do !== "rise" || order.ticks_left === null || !isBuilding(kind)) return null;
  return 1 - order.ticks_left / stats[kind].build_ticks;
}

function inWords(stage: Stage, scene: Scene, order: Order, seat: number): string {
  const nameOf = (key: number) => {
    const target = scene.things.find((thing) => thing.key === key);
    if (!target) return "a target that is gone";
    return `${NAMES[target.kind].toLowerCase()} ${target.ids[seat] ?? ""}`.trim();
  };
  switch (order.do) {
    case "idle":
      return "Idle";
    case "move":
      return `Move to ${placeOf(stage, order)}`;
    case "attack":
      return `Attack ${nameOf(order.target)}`;
    case "mine":
      return `Mine ${nameOf(order.target)}`;
    case "build":
      return `Build ${nameOf(order.target)}`;
    case "train":
      return `Train a ${order.kind}`;
    case "rise":
      return "Under construction";
  }
}

function placeOf(stage: Stage, place: Point): string {
  const { x, y } = inPoints(stage, place);
  return `${Math.round(x)}, ${Math.round(y)}`;
}
