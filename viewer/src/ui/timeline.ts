import type { Player } from "../player.ts";
import { capitalised, inFull } from "../text.ts";
import type { Remark } from "../types.ts";
import { button, html, type Part, setShare, whenChanged } from "./dom.ts";

/** The slider, which covers the present chapter, with a mark for each fault. */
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
  const isShown = ({ kind, tick }: Remark) =>
    kind === "fault" && replay.chapterAt(tick).number === chapter.number;

  const mark = ({ seat, tick, text }: Remark) => {
    const label = `Fault of seat ${seat} at ${replay.inWords(tick)}`;
    const attributes = { class: "v-fault", "aria-label": label, title: `${label}: ${text}` };
    const flag = button(attributes, () => player.seek(tick), "!");
    setShare(flag, "at", shareOf(tick));
    return flag;
  };
  const updateExtent = whenChanged(
    () => [chapter.start, chapter.end, replay.remarks.length],
    () => {
      slider.max = `${chapter.end - chapter.start}`;
      marks.replaceChildren(...replay.remarks.filter(isShown).map(mark));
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
