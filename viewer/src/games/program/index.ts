/** The one renderer for every game program. It draws the shapes that the replay holds. */

import { drawSelection, write } from "../../map/labels.ts";
import { box, fill } from "../../map/paint.ts";
import { areaOf } from "../../map/shapes.ts";
import { Backdrop, type Surface } from "../../map/surface.ts";
import { clamp } from "../../numbers.ts";
import { inFull } from "../../text.ts";
import type { Renderer } from "../renderer.ts";
import { GROUND, paintShapes } from "./paint.ts";
import { gliding, Pieces, seenBy } from "./pieces.ts";
import type { Scene, Stage } from "./types.ts";

const USUAL_TICKS_PER_SECOND = 4;
/** Of a game that draws nothing. */
const BLANK = [16, 10] as const;

export function program(stage: Stage, name: string): Renderer<Scene> {
  const hasPicture = stage.extent !== null;
  const [width, height] = (hasPicture && (stage.size ?? stage.extent)) || BLANK;
  const bounds = { width: clamp(width, 1e-3, 1e9), height: clamp(height, 1e-3, 1e9) };
  const whole = { ...bounds, x: bounds.width / 2, y: bounds.height / 2 };
  const ground = box(whole.x, whole.y, whole.width, whole.height);
  const [pieces, images] = [new Pieces(stage.backdrop), new Map<string, HTMLImageElement>()];

  /** Nothing is drawn outside the picture's size. */
  const paint = (surface: Surface, shapes: Scene["shapes"]) => {
    surface.pen.save();
    surface.pen.clip(ground);
    paintShapes(surface, shapes, images);
    surface.pen.restore();
  };
  const backdropFor = (seat: number | null) =>
    new Backdrop((surface) => {
      fill(surface.pen, ground, GROUND);
      paint(surface, seenBy(seat, stage.backdrop));
      const size = Math.min(2, 24 / name.length);
      if (!hasPicture) write(surface.pen, whole, name, { color: "#8593a8", size });
    });
  let shown = { seat: null as number | null, backdrop: backdropFor(null) };

  return {
    bounds,
    ticksPerSecond: clamp(stage.ticks_per_second ?? USUAL_TICKS_PER_SECOND, 0.01, 1000),
    firstSpeed: 1,
    ready: loadImages(stage.images, images),
    images,
    hasFog: stage.has_fog || !hasPicture,
    hasNotes: true,
    words: {
      tick: stage.tick,
      object: "piece",
      invitation: stage.has_pieces
        ? "Click a piece, or press N, to see what the game says of it."
        : `This game ${hasPicture ? "has nothing to select" : "draws no picture"}.`,
      outright: "outright",
    },
    legend: [],
    clock: inFull,
    draw(surface, moment) {
      const { seat } = moment.frame.scene;
      if (shown.seat !== seat) shown = { seat, backdrop: backdropFor(seat) };
      shown.backdrop.draw(surface);
      const shapes = gliding(moment);
      paint(surface, shapes);
      if (moment.selection === null) return;
      const all = [...shapes, ...seenBy(seat, stage.backdrop)];
      const selected = all.find((it) => pieces.keyOf(it) === moment.selection);
      const area = selected && areaOf(selected);
      if (area) drawSelection(surface, area, Math.max(area.width, area.height));
    },
    objects: (scene) => pieces.objects(scene),
    hitTest: (scene, point, slack) => pieces.hitTest(scene, point, slack),
    describe: (scene, key) => pieces.describe(scene, key),
    summary: ({ scores }, seat) =>
      stage.has_scores ? [{ label: "Score", value: inFull(scores[seat] ?? 0) }] : [],
    highlight: (scene) => ({ interest: scene.shapes.length, area: whole }),
    ...(!hasPicture && {
      exchanges: ({ exchanges, seat }: Scene) =>
        exchanges.filter((it) => (seat ?? it.seat) === it.seat),
    }),
  };
}

/** An image that is not data, or cannot be read, is left out. So no replay makes a request. */
function loadImages(
  uris: Stage["images"],
  images: Map<string, HTMLImageElement>,
): Promise<unknown> {
  const load = async ([name, src]: [string, string]) => {
    if (!src.startsWith("data:image/")) return;
    const image = Object.assign(new Image(), { src });
    await image.decode();
    images.set(name, image);
  };
  return Promise.allSettled(Object.entries(uris).map(load));
}
