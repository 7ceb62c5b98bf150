import { Backdrop } from "../../map/surface.ts";
import type { Renderer } from "../renderer.ts";
import { inspect, summary } from "./describe.ts";
import { drawEffects } from "./effects.ts";
import { Fog } from "./fog.ts";
import { highlight, hitTest, objects } from "./geometry.ts";
import { legend } from "./legend.ts";
import { terrainPainter } from "./terrain.ts";
import { Things } from "./things.ts";
import type { Scene, Stage } from "./types.ts";

const TICKS_PER_SECOND = 8;

export function orts(stage: Stage): Renderer<Scene> {
  const terrain = new Backdrop(terrainPainter(stage));
  const fog = new Fog(stage);
  const things = new Things(stage);
  return {
    bounds: { width: stage.width * stage.tile, height: stage.height * stage.tile },
    ticksPerSecond: TICKS_PER_SECOND,
    hasFog: true,
    hasNotes: true,
    words: {
      tick: "tick",
      object: "object",
      invitation: "Click an object on the map, or press N, to see its state and order.",
      outright: "by wipe-out",
    },
    legend,
    clock(tick) {
      const seconds = Math.floor(tick / TICKS_PER_SECOND);
      return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
    },
    draw(surface, moment) {
      const { scene, tick } = moment.frame;
      terrain.draw(surface);
      if (scene.fog) fog.draw(surface.pen, scene.fog);
      things.draw(surface, moment);
      drawEffects(surface, stage, scene.effects, tick - 1 + moment.fraction);
    },
    objects: (scene) => objects(stage, scene),
    hitTest: (scene, point, slack) => hitTest(stage, scene, point, slack),
    describe: (scene, key) => inspect(stage, scene, key),
    summary,
    highlight: (scene) => highlight(stage, scene),
  };
}
