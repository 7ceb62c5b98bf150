import { capitalised, inBrief, inFull } from "../../text.ts";
import type { Description, Fact, ListingLine, Outcome } from "../renderer.ts";
import { instructionOf, touchOf } from "./cells.ts";
import type { Grid } from "./grid.ts";
import type { Scene } from "./types.ts";

/** How many cells are listed on each side of the selected one. */
const CONTEXT = 4;

export function summary(scene: Scene, seat: number): Fact[] {
  const processes = scene.processes[seat] ?? 0;
  let cells = 0;
  for (let address = 0; address < scene.marks.length; address++) {
    if (touchOf(scene, address)?.seat === seat) cells += 1;
  }
  return [
    { label: "Processes", value: `${inFull(processes)} / ${inBrief(scene.process_limit)}` },
    { label: "Cells owned", value: inFull(cells), share: cells / scene.marks.length },
    { label: "Rounds won", value: inFull(scene.wins[seat] ?? 0) },
  ];
}

export function inspect(grid: Grid, names: string[], scene: Scene, address: number): Description {
  return {
    title: `Cell ${address}`,
    seat: touchOf(scene, address)?.seat ?? null,
    facts: [
      { label: "Instruction", value: instructionOf(scene, address) },
      ...lastTouch(scene, address),
      ...processesAt(names, scene, address).map((value) => ({ label: "Process", value })),
    ],
    listing: listing(grid, scene, address),
  };
}

export function outcome({ is_over, winner, round, cycle }: Scene): Outcome | null {
  if (!is_over) return null;
  const length = cycles(cycle);
  if (winner === null) return { seat: null, text: `Round ${round} is a tie after ${length}` };
  return { seat: winner, text: `wins round ${round} after ${length}` };
}

function lastTouch(scene: Scene, address: number): Fact[] {
  const touch = touchOf(scene, address);
  if (!touch) return [{ label: "Last touch", value: "None" }];
  const age = scene.ages[address] ?? 0;
  return [
    { label: "Last touch", value: capitalised(touch.deed) },
    { label: "When", value: age === 0 ? "Just now" : `${cycles(age)} ago` },
  ];
}

function processesAt(names: string[], { waiting }: Scene, address: number): string[] {
  const present = waiting.flatMap((addresses, seat) => {
    if (!addresses.includes(address)) return [];
    // Isolated, so that a right-to-left name cannot reorder the rest.
    const name = `\u2068${names[seat]}\u2069`;
    return [addresses[0] === address ? `${name} runs this next` : `${name} waits here`];
  });
  return present.length > 0 ? present : ["None"];
}

function listing(grid: Grid, scene: Scene, address: number): ListingLine[] {
  const reach = Math.min(CONTEXT, Math.floor((grid.size - 1) / 2));
  return Array.from({ length: 2 * reach + 1 }, (_, index) => {
    const key = grid.wrap(address - reach + index);
    return { key, seat: touchOf(scene, key)?.seat ?? null, text: instructionOf(scene, key) };
  });
}

function cycles(count: number): string {
  return count === 1 ? "1 cycle" : `${inFull(count)} cycles`;
}
