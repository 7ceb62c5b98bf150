import type { Player } from "../player.ts";
import { capitalised, inFull } from "../text.ts";
import type { Remark } from "../types.ts";
import { button, html, type Part, setShare, setText, whenChanged } from "./dom.ts";

/** Rejections that are closer together than this share of the slider have one mark. */
const MARK_SPACING = 1 / 200;

/** The slider, which covers the present chapter, with marks for faults and rejected actions. */
export function timeline(player: Player): Part {
  const { replay } = player;
  const { words, clock } = replay.renderer;
  const slider = html("input", { type: "range", min: 0, "aria-label": capitalised(words.tick) });
  let chapter = player.chapter;
  slider.addEventListener("input", () => player.seek(chapter.start + slider.valueAsNumber));
  const marks = html("div", { class: "v-marks" });
  const element = html("div", { class: "v-timeline" }, slider, marks);
  const shareOf = (tick: number) =>
    (tick - chapter.start) / Math.max(chapter.end - chapter.start, 1);
  const isShown = ({ tick }: Remark) => replay.chapterAt(tick).number === chapter.number;

  const mark = ({ seat, tick, text }: Remark) => {
    const label = `Fault of seat ${seat} at ${replay.inWords(tick)}`;
    const attributes = { class: "v-fault", "aria-label": label, title: `${label}: ${text}` };
    const flag = button(attributes, () => player.seek(tick), "!");
    setShare(flag, "at", shareOf(tick));
    return flag;
  };
  const notch = (step: number) => {
    const line = html("i", { class: "v-rejection" });
    setShare(line, "at", step * MARK_SPACING);
    return line;
  };
  const updateExtent = whenChanged(
    () => [chapter.start, chapter.end, replay.remarks.length, player.seat],
    () => {
      slider.max = `${chapter.end - chapter.start}`;
      const faults = replay.remarks.filter((it) => it.kind === "fault" && isShown(it));
      const rejected = rejections(player).filter(isShown);
      const steps = new Set(rejected.map(({ tick }) => Math.round(shareOf(tick) / MARK_SPACING)));
      marks.replaceChildren(...Array.from(steps, notch), ...faults.map(mark));
    },
  );
  const update = () => {
    const { tick } = player;
    chapter = player.chapter;
    updateExtent();
    slider.valueAsNumber = tick - chapter.start;
    const spoken = clock(tick) === inFull(tick) ? replay.inWords(tick) : `${tick}, ${clock(tick)}`;
    slider.setAttribute("aria-valuetext", spoken);
    setShare(slider, "at", shareOf(tick));
  };
  return { element, update };
}

/** Says how many actions were rejected, and leads from each to the next. */
export function rejectionCount(player: Player): Part {
  const goOn = () => {
    const all = rejections(player);
    const next = all.find(({ tick }) => tick > player.tick) ?? all[0];
    if (next) player.step(next.tick - player.tick);
  };
  const element = button({ class: "v-rejected", title: "Go to the next rejected action" }, goOn);
  const render = () => {
    // The remarks on a seat have a limit, and the result has the whole count.
    const seats = player.replay.result?.seats.filter((_, seat) => player.reveals(seat));
    const count =
      seats?.reduce((sum, it) => sum + it.rejected_actions, 0) ?? rejections(player).length;
    element.hidden = count === 0;
    setText(element, `${inFull(count)} rejected`);
  };
  const inputs = () => [player.replay.remarks.length, player.replay.result, player.seat];
  return { element, update: whenChanged(inputs, render) };
}

function rejections(player: Player): Remark[] {
  return player.replay.remarks.filter((it) => it.kind === "rejected" && player.reveals(it.seat));
}
