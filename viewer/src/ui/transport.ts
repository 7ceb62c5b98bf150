import type { Notes } from "../notes.ts";
import { type Player, SPEEDS } from "../player.ts";
import { inFull } from "../text.ts";
import type { Commands } from "./commands.ts";
import { html, type Part, setText, whenChanged } from "./dom.ts";
import { icon, iconButton } from "./icons.ts";
import { rejectionCount, timeline } from "./timeline.ts";

/** The bar under the map. */
export function transport(player: Player, notes: Notes, commands: Commands, chapters: Part): Part {
  const parts = {
    chapters,
    play: playButton(player, commands),
    clock: clock(player),
    timeline: timeline(player),
    rejections: rejectionCount(player),
    speed: speedMenu(player),
  };
  const drawings = iconButton("pencil", commands.drawings);
  const element = html(
    "div",
    { class: "v-panel v-transport", role: "group", "aria-label": "Playback" },
    html(
      "div",
      { class: "v-buttons" },
      iconButton("start", commands.start),
      iconButton("back", commands.back),
      parts.play.element,
      iconButton("forward", commands.forward),
      iconButton("end", commands.end),
    ),
    chapters.element,
    parts.clock.element,
    parts.timeline.element,
    parts.rejections.element,
    html(
      "div",
      { class: "v-buttons v-tools" },
      parts.speed.element,
      drawings,
      iconButton("link", commands.link),
      iconButton("expand", commands.fullScreen),
      iconButton("keyboard", commands.help),
    ),
  );
  const update = () => {
    for (const part of Object.values(parts)) part.update();
    drawings.hidden = !notes.hasDrawings;
    drawings.setAttribute("aria-pressed", `${player.showsDrawings}`);
  };
  return { element, update };
}

function playButton(player: Player, commands: Commands): Part {
  const element = iconButton("play", commands.play);
  element.classList.add("v-play");
  const render = () => {
    element.setAttribute("aria-label", player.isPlaying ? "Pause" : "Play");
    element.replaceChildren(icon(player.isPlaying ? "pause" : player.isAtEnd ? "again" : "play"));
  };
  return { element, update: whenChanged(() => [player.isPlaying, player.isAtEnd], render) };
}

function clock(player: Player): Part {
  const { replay } = player;
  const [now, total, tick] = [html("strong"), html("span"), html("small")];
  const update = () => {
    const { words, clock } = replay.renderer;
    const { number, start, end } = player.chapter;
    setText(now, clock(player.tick - start));
    setText(total, ` / ${replay.isLoading && number === 0 ? "…" : clock(end - start)}`);
    // A clock that counts ticks needs only its unit.
    const count = inFull(player.tick - start);
    setText(tick, now.textContent === count ? `${words.tick}s` : `${words.tick} ${count}`);
  };
  return { element: html("div", { class: "v-clock" }, now, total, tick), update };
}

function speedMenu(player: Player): Part {
  const options = SPEEDS.map((value) => html("option", { value }, `${value}×`));
  const element = html("select", { "aria-label": "Speed", title: "Speed ([ and ])" }, ...options);
  element.addEventListener("change", () => player.setSpeed(Number(element.value)));
  const render = () => {
    element.value = `${player.speed}`;
  };
  return { element, update: whenChanged(() => [player.speed], render) };
}
