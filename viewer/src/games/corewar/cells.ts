/** Reads one cell out of a scene. */

import type { Scene } from "./types.ts";

export type Deed = "loaded" | "written" | "executed";

/** What was last done to a cell, and by whom. That seat owns it. */
export interface Touch {
  seat: number;
  deed: Deed;
}

const TOUCHES: Record<string, Touch> = {
  l: { seat: 0, deed: "loaded" },
  w: { seat: 0, deed: "written" },
  x: { seat: 0, deed: "executed" },
  L: { seat: 1, deed: "loaded" },
  W: { seat: 1, deed: "written" },
  X: { seat: 1, deed: "executed" },
};

const EMPTY_WORD: Scene["words"][number] = ["DAT.F", "$", "$"];

export function touchOf({ marks }: Scene, address: number): Touch | null {
  return TOUCHES[marks.charAt(address)] ?? null;
}

/** Such as "MOV.I". */
export function operationOf(scene: Scene, address: number): string {
  return wordOf(scene, address)[0];
}

/** Such as "$-1" and "<5": the numbers are signed, as people write them. */
export function operandsOf(scene: Scene, address: number): [string, string] {
  const size = scene.marks.length;
  const [, aMode, bMode] = wordOf(scene, address);
  const signed = (field: number) => {
    const number = scene.cells[3 * address + field] ?? 0;
    return number > size / 2 ? number - size : number;
  };
  return [aMode + signed(1), bMode + signed(2)];
}

export function instructionOf(scene: Scene, address: number): string {
  return `${operationOf(scene, address)} ${operandsOf(scene, address).join(", ")}`;
}

function wordOf({ words, cells }: Scene, address: number) {
  return words[cells[3 * address] ?? 0] ?? EMPTY_WORD;
}
