import type { Player } from "../player.ts";
import type { Remark } from "../types.ts";
import { button, html, type Part, setShare, whenChanged } from "./dom.ts";

/** The slider, with a mark for each fault. */
export function timeline(player: Player): Part {
  const { replay } = player;
  const slider = html("input", { type: "range", min: 0, "aria-label": "Tick" });
  slider.addEventListener("input", () => player.seek(slider.valueAsNumber));
  const marks = html("div", { class: "v-marks" });
  const element = html("div", { class: "v-timeline" }, slider, marks);
  const shareOf = (tick: number) => tick / Math.max(replay.loaded, 1);

  const mark = ({ seat, tick, text }: Remark) => {
    const label = `Fault of seat ${seat} at tick ${tick}`;
    const attributes = { class: "v-fault", "aria-label": label, title: `${label}: ${text}` };
    const flag = button(attributes, () => player.seek(tick), "!");
    setShare(flag, "at", shareOf(tick));
    return flag;
  };
  const updateExtent = whenChanged(
    () => [replay.loaded, replay.remarks.length],
    () => {
      slider.max = `${replay.loaded}`;
      marks.replaceChildren(...replay.remarks.filter(({ kind }) => kind === "fault").map(mark));
    },
  );
  const update = () => {
    updateExtent();
    slider.valueAsNumber = player.tick;
    slider.setAttribute("aria-valuetext", `${player.tick}, ${replay.renderer.clock(player.tick)}`);
    setShare(slider, "at", shareOf(player.tick));
  };
  return { element, update };
}
