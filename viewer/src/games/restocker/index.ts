import { drawSelection } from "../../map/labels.ts";
import { Backdrop } from "../../map/surface.ts";
import { inFull } from "../../text.ts";
import type { Renderer } from "../renderer.ts";
import { paintBackdrop } from "./backdrop.ts";
import { inspect, summary } from "./describe.ts";
import { paintHeat, spreading } from "./heat.ts";
import { CELL, Layout, SIDES } from "./layout.ts";
import { legend } from "./legend.ts";
import { cellOf, hitTest, objects, PLAYER } from "./objects.ts";
import { drawPlayer, placeOfPlayer } from "./player.ts";
import { drawFigure, thingsIn } from "./things.ts";
import type { Scene, Stage } from "./types.ts";

const TICKS_PER_SECOND = 3;
/** Side by side, a phone would have five pixels for a cell, so there one map is over the other. */
const NARROW = "(width < 44rem)";

export function restocker(stage: Stage): Renderer<Scene> {
  const layout = new Layout(stage, matchMedia(NARROW).matches);
  const backdrop = new Backdrop((surface) => paintBackdrop(surface, layout));
  return {
    bounds: layout.bounds,
    ticksPerSecond: TICKS_PER_SECOND,
    hasFog: false,
    hasNotes: true,
    words: {
      tick: "tick",
      object: "object",
      invitation:
        "Click a cell on either map, or press N, to compare its heat with the designer's.",
      outright: "outright",
    },
    legend,
    clock: inFull,
    draw(surface, moment) {
      const {
        frame: { scene },
        selection,
      } = moment;
      backdrop.draw(surface);
      paintHeat(surface.pen, layout, "player", spreading(moment));
      for (const { at, paint } of thingsIn(stage, scene))
        drawFigure(surface, layout.centreOf(at), paint);
      const place = placeOfPlayer(layout, moment);
      if (selection === PLAYER) drawSelection(surface, place, 1.2 * CELL);
      drawPlayer(surface, place, scene.task);
      const cell = cellOf(layout, selection);
      if (cell) for (const it of SIDES) drawSelection(surface, layout.centreOf(cell, it), CELL);
    },
    toWorld: (point) => layout.centreOf(point),
    objects: (scene) => objects(layout, scene),
    hitTest: (scene, point, slack) => hitTest(layout, scene, point, slack),
    describe: (scene, key) => inspect(layout, scene, key),
    summary: (scene) => summary(stage, scene),
    highlight: (scene) => ({
      interest: scene.emitters.length,
      area: layout.around(scene.position),
    }),
    breakdown: (scene) => scene.breakdown,
  };
}
