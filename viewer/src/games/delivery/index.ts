import { drawSelection } from "../../map/labels.ts";
import { Backdrop } from "../../map/surface.ts";
import { inFull } from "../../text.ts";
import type { Renderer } from "../renderer.ts";
import { inspect, summary } from "./describe.ts";
import { highlight } from "./highlight.ts";
import { Layout, TILE } from "./layout.ts";
import { legend } from "./legend.ts";
import { drawRoutes } from "./markings.ts";
import { find, hitTest, objects } from "./objects.ts";
import { Piles } from "./piles.ts";
import { type Actor, actorsOf, Robots } from "./robots.ts";
import { terrainPainter } from "./terrain.ts";
import type { Scene, Stage } from "./types.ts";

const TURNS_PER_SECOND = 3;

export function delivery(stage: Stage, names: string[]): Renderer<Scene> {
  const layout = new Layout(stage);
  const terrain = new Backdrop(terrainPainter(layout));
  const piles = new Piles(layout);
  const robots = new Robots(stage.capacity, names.length);
  return {
    bounds: layout.bounds,
    ticksPerSecond: TURNS_PER_SECOND,
    hasFog: true,
    hasNotes: true,
    words: {
      tick: "turn",
      object: "object",
      invitation: "Click a robot or a pile, or press N, to see its packages and where they go.",
      outright: "outright",
    },
    legend,
    clock: inFull,
    draw(surface, moment) {
      const { frame, selection } = moment;
      const actors = actorsOf(layout, moment);
      const focus = focusOf(layout, frame.scene, actors, selection);
      terrain.draw(surface);
      robots.drawWrecks(surface, actors);
      if (focus) {
        const destinations = focus.packages.map((it) => layout.centreOf(it.destination));
        drawRoutes(surface, focus.place, destinations);
        drawSelection(surface, focus.place, TILE);
      }
      piles.draw(surface, frame.scene.piles);
      robots.draw(surface, actors, selection);
    },
    toWorld: (point) => layout.centreOf(point),
    objects: (scene) => objects(layout, scene),
    hitTest: (scene, point, slack) => hitTest(layout, scene, point, slack),
    describe: (scene, key) => inspect(stage, scene, key),
    summary: (scene, seat) => summary(stage, scene, seat),
    highlight: (scene) => highlight(layout, scene),
  };
}

/** Where the selected object is at this instant, and what it is known to hold. */
function focusOf(layout: Layout, scene: Scene, actors: Actor[], key: number | null) {
  const selected = find(scene, key);
  if (!selected) return null;
  if ("pile" in selected) {
    return { place: layout.centreOf(selected.pile.at), packages: selected.pile.packages };
  }
  const actor = actors.find(({ seat }) => seat === selected.seat);
  return actor && { place: actor.place, packages: actor.robot.private?.cargo ?? [] };
}
