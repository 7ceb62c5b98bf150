import { isSame } from "../../map/places.ts";
import type { Description, Fact } from "../renderer.ts";
import { heatAt, hottest, WARM } from "./heat.ts";
import type { Layout } from "./layout.ts";
import { cellOf, PLAYER } from "./objects.ts";
import { workOf } from "./player.ts";
import { thingsIn } from "./things.ts";
import type { Cell, Scene, Stage } from "./types.ts";

export function summary(stage: Stage, scene: Scene): Fact[] {
  const left = (label: string, count: number, of: number) => ({
    label,
    value: `${count} / ${of}`,
    share: of && count / of,
  });
  return [
    left("Gold left", scene.gold, stage.gold),
    left("Corpses left", scene.corpses, stage.corpses),
    left("Empty chests", scene.empty_chests.length, stage.chests.length),
  ];
}

export function inspect(layout: Layout, scene: Scene, key: number): Description | null {
  const { stage } = layout;
  if (key === PLAYER) {
    const task = { label: "Task", value: workOf(scene.task) ?? "None" };
    return { title: "Player", seat: 0, facts: [...factsAt(stage, scene, scene.position), task] };
  }
  const cell = cellOf(layout, key);
  if (!cell) return null;
  const title = thingsIn(stage, scene).find(({ at }) => isSame(at, cell))?.name ?? "Floor";
  return { title, seat: null, facts: factsAt(stage, scene, cell) };
}

function factsAt(stage: Stage, scene: Scene, cell: Cell): Fact[] {
  const [own, designers] = [heatAt(scene.heat, cell), heatAt(stage.designer_heat, cell)];
  const emitter = scene.emitters.find(({ at }) => isSame(at, cell));
  const top = hottest(stage);
  return [
    { label: "Cell", value: `(${cell.x}, ${cell.y})` },
    { label: "Heat", value: own < WARM ? `${own}, too cold` : `${own}`, share: own / top },
    { label: "Designer's", value: `${designers}`, share: designers / top },
    ...(emitter ? [{ label: "Emits", value: `${emitter.value}` }] : []),
  ];
}
