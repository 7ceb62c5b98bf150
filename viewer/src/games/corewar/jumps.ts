import type { Jump } from "../renderer.ts";
import type { Grid } from "./grid.ts";
import type { Scene } from "./types.ts";

/** There are too many cells to reach them all one by one. */
export function jumps(grid: Grid): Jump<Scene>[] {
  const byRows = (rows: number) => (scene: Scene, selection: number | null) =>
    selection === null ? firstCell(scene) : grid.wrap(selection + rows * grid.columns);
  return [
    { label: "Select the cell above", keys: ["Shift+ArrowUp"], target: byRows(-1) },
    { label: "Select the cell below", keys: ["Shift+ArrowDown"], target: byRows(1) },
    { label: "Select each next process", keys: ["X"], target: nextProcess },
  ];
}

/** Where the keyboard starts when nothing is selected. */
export function firstCell(scene: Scene): number {
  return nextProcess(scene, null) ?? 0;
}

/** Takes the seats in turn. */
function nextProcess({ waiting }: Scene, selection: number | null): number | null {
  const heads = waiting.flatMap((addresses) => addresses.slice(0, 1));
  return heads[heads.indexOf(selection ?? -1) + 1] ?? heads[0] ?? null;
}
