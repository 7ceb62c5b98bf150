import { drawSelection } from "../../map/labels.ts";
import { inFull } from "../../text.ts";
import type { Renderer } from "../renderer.ts";
import { drawCouriers, gliding, RADIUS } from "./couriers.ts";
import { inspect, summary } from "./describe.ts";
import { drawChoices, drawPins, drawWays } from "./journeys.ts";
import { legend } from "./legend.ts";
import { Network, PLAZA, STEP } from "./network.ts";
import { hitTest, indexAs, objects } from "./objects.ts";
import { Tracks } from "./tracks.ts";
import type { Scene, Stage } from "./types.ts";
import { prompt } from "./words.ts";

const DECISIONS_PER_SECOND = 1.5;
/** The side of a close-up. */
const CLOSE_UP = 4 * STEP;

export function transit(stage: Stage): Renderer<Scene> {
  const network = new Network(stage);
  const tracks = new Tracks(network);
  return {
    bounds: network.bounds,
    ticksPerSecond: DECISIONS_PER_SECOND,
    hasFog: true,
    hasNotes: true,
    words: {
      tick: "decision",
      object: "object",
      invitation: "Click a courier, a route or a junction, or press N, to see more of it.",
      outright: "outright",
    },
    legend,
    clock: inFull,
    draw(surface, moment) {
      const {
        frame: { scene },
        selection,
      } = moment;
      const actors = gliding(network, moment);
      const [seat, junction] = [indexAs("courier", selection), indexAs("junction", selection)];
      tracks.draw(surface, scene, indexAs("route", selection));
      drawWays(surface, network, actors, seat ?? scene.turn);
      drawPins(surface, network, scene);
      drawCouriers(surface, actors, scene.turn);
      drawChoices(surface, network, scene);
      const selected = actors.find((it) => it.seat === seat);
      if (selected) drawSelection(surface, selected.place, 2.3 * RADIUS);
      if (junction !== null) drawSelection(surface, network.placeOf(junction), 2.3 * PLAZA);
    },
    toWorld: (point) => network.toWorld(point),
    objects: (scene) => objects(network, scene),
    hitTest: (scene, point, slack) => hitTest(network, scene, point, slack),
    describe: (scene, key) => inspect(network, scene, key),
    summary: (scene, seat) => summary(stage, scene, seat),
    highlight: (scene) => highlight(network, scene),
    prompt,
  };
}

/** Round the courier whose turn it is. The more routes are owned, the better the picture. */
function highlight(network: Network, { players, owners, turn }: Scene) {
  const courier = players[turn ?? 0];
  const centre = courier ? network.whereIs(courier) : network.placeOf(0);
  const owned = owners.filter((it) => it !== null).length;
  const interest = owned + players.filter((it) => it.destination).length;
  return { interest, area: { ...centre, width: CLOSE_UP, height: CLOSE_UP } };
}
