import { inFull } from "../../text.ts";
import type { Renderer } from "../renderer.ts";
import { inspect, outcome, summary } from "./describe.ts";
import { Glow } from "./glow.ts";
import { Grid } from "./grid.ts";
import { highlight } from "./highlight.ts";
import { firstCell, jumps } from "./jumps.ts";
import { legend } from "./legend.ts";
import { drawNext, drawSelection, drawText, OPCODES_FROM } from "./markings.ts";
import { Mosaic } from "./mosaic.ts";
import type { Scene, Stage } from "./types.ts";

const CYCLES_PER_SECOND = 500;
/** The glow is weaker behind text, which it would wash out. */
const GLOW = { plain: 0.42, behindText: 0.22 };

export function corewar(stage: Stage, names: string[]): Renderer<Scene> {
  const grid = new Grid(stage.core_size);
  const mosaic = new Mosaic(grid);
  const glow = new Glow(grid);
  return {
    bounds: grid.bounds,
    ticksPerSecond: CYCLES_PER_SECOND,
    hasFog: false,
    hasNotes: false,
    words: {
      tick: "cycle",
      chapter: "round",
      object: "cell",
      invitation: "Click a cell of the core, or press X, to see its instruction.",
      outright: "the battle",
    },
    legend,
    jumps: jumps(grid),
    clock: inFull,
    draw(surface, { frame: { scene }, selection }) {
      const hasText = surface.camera.scale >= OPCODES_FROM;
      mosaic.draw(surface, scene, hasText);
      glow.draw(surface, scene, hasText ? GLOW.behindText : GLOW.plain);
      for (const [seat, [next]] of scene.waiting.entries()) {
        if (next !== undefined) drawNext(surface, grid.centreOf(next), seat);
      }
      if (hasText) drawText(surface, grid, scene);
      if (selection !== null) drawSelection(surface, grid.centreOf(selection));
    },
    objects(scene) {
      const first = firstCell(scene);
      return Array.from({ length: grid.size }, (_, index) => {
        const key = grid.wrap(first + index);
        return { key, ...grid.centreOf(key) };
      });
    },
    hitTest: (_, point) => grid.addressAt(point),
    describe: (scene, key) => inspect(grid, names, scene, key),
    summary,
    highlight: (scene) => highlight(grid, scene),
    outcome,
  };
}
