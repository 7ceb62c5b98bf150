import { clamp, countWhile } from "../numbers.ts";
import type { Player } from "../player.ts";
import type { Series } from "../replay.ts";
import { inBrief, inFull } from "../text.ts";
import { badge } from "./badge.ts";
import { html, type Part, setShare, setText, whenChanged } from "./dom.ts";
import { plot } from "./plot.ts";

interface Subject {
  title: string;
  series: Series;
  format(value: number): string;
  /** For fuel: the allowance. Its chart also marks the ticks that were missed. */
  limit: number | null;
}

/** One figure over the whole game. In a seat's view it has only that seat's line. */
export function chart(player: Player, { title, series, format, limit }: Subject): Part {
  const { replay } = player;
  const readings = series.map((samples, seat) => {
    const value = html("span");
    return { samples, seat, value, element: html("span", {}, badge(replay, seat), value) };
  });
  const scale = html("span", { class: "v-scale" });
  const lines = html("div");
  const cursor = html("div", { class: "v-cursor" });
  const area = html("div", { class: "v-plot" }, lines, scale, cursor);
  bindSeeking(area, player);

  const render = () => {
    const traces = readings
      .filter(({ seat }) => player.reveals(seat))
      .map(({ seat, samples }) => ({ seat, samples, marks: limit === null ? [] : missed(seat) }));
    const { picture, top } = plot(replay.ticks, traces, limit);
    picture.setAttribute("aria-label", `${title} over the game, up to ${inBrief(top)}`);
    lines.replaceChildren(picture);
    const misses = traces.reduce((sum, { marks }) => sum + marks.length, 0);
    setText(scale, limit === null ? inBrief(top) : fuelScale(top, limit, misses));
    for (const { element, seat } of readings) element.hidden = !player.reveals(seat);
  };
  const missed = (seat: number) =>
    replay.remarks.filter((it) => it.kind === "missed" && it.seat === seat).map(({ tick }) => tick);

  const updateLines = whenChanged(() => [replay.ticks.length, player.seat], render);
  const update = () => {
    updateLines();
    setShare(cursor, "at", player.tick / Math.max(replay.loaded, 1));
    const sample = countWhile(replay.ticks, (tick) => tick <= player.tick) - 1;
    for (const { samples, value } of readings) setText(value, format(samples[sample] ?? 0));
  };
  const figures = html("div", { class: "v-readings" }, ...readings.map(({ element }) => element));
  const heading = html("div", { class: "v-heading" }, html("h3", {}, title), figures);
  return { element: html("div", { class: "v-chart" }, heading, area), update };
}

function fuelScale(top: number, limit: number, misses: number): string {
  const peak = top < limit ? `peak ${inBrief(top)} · ` : "";
  return `${peak}limit ${inBrief(limit)} · ${inFull(misses)} missed`;
}

function bindSeeking(area: HTMLElement, player: Player): void {
  const seek = ({ clientX }: MouseEvent) => {
    const { left, width } = area.getBoundingClientRect();
    player.seek(clamp((clientX - left) / width, 0, 1) * player.replay.loaded);
  };
  area.addEventListener("click", seek);
  // A finger that is dragged over a chart is more likely to be scrolling the page.
  area.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse") area.setPointerCapture(event.pointerId);
  });
  area.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && area.hasPointerCapture(event.pointerId)) seek(event);
  });
}
