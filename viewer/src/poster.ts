import { Camera } from "./map/camera.ts";
import { Surface } from "./map/surface.ts";
import { pacer } from "./pacing.ts";
import { Replay, type ReplaySource } from "./replay.ts";

const CANDIDATES = 200;
/** A game of chapters is long and its frames are dear, so only its beginning is sampled. */
const CHAPTERS = 3;
const CANDIDATES_PER_CHAPTER = 4;
/** In CSS pixels. The page scales it to fit. */
const SIDE = 480;

/** Puts a still of the game in `root`, once that scrolls into view. */
export function mountPoster(root: HTMLElement, source: ReplaySource): void {
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    // It is only decoration, and the game's own page says what is wrong.
    paint(source).then(
      (canvas) => root.replaceChildren(canvas),
      () => {},
    );
  });
  observer.observe(root);
}

async function paint(source: ReplaySource): Promise<HTMLCanvasElement> {
  const replay = await Replay.open(source);
  await replay.load(() => {}, CHAPTERS);
  if (replay.error !== null) throw new Error(replay.error);
  const { frame, area } = await liveliest(replay);

  const camera = new Camera(replay.renderer.bounds);
  camera.resize(SIDE, SIDE);
  camera.show(area);
  const surface = new Surface(camera);
  surface.begin();
  replay.renderer.draw(surface, { frame, previous: null, fraction: 1, selection: null });
  surface.canvas.setAttribute("aria-hidden", "true");
  return surface.canvas;
}

async function liveliest(replay: Replay) {
  const pace = pacer();
  const judge = (tick: number) => {
    const frame = replay.frame(tick, null);
    return { frame, ...replay.renderer.highlight(frame.scene) };
  };
  const candidates = replay.chapters.length * CANDIDATES_PER_CHAPTER || CANDIDATES;
  let best = judge(replay.loaded);
  for (let tick = 0; tick < replay.loaded; tick += Math.ceil(replay.loaded / candidates)) {
    const candidate = judge(tick);
    if (candidate.interest > best.interest) best = candidate;
    await pace();
  }
  return best;
}
