import type { Player } from "../player.ts";
import { capitalised, inFull } from "../text.ts";
import { nameTag } from "./badge.ts";
import type { Commands } from "./commands.ts";
import { html, type Part, setText, whenChanged } from "./dom.ts";
import { iconButton } from "./icons.ts";

/** The number of the present chapter, and the ways to another. */
export function chapterPicker(player: Player, commands: Commands): Part & { focus(): void } {
  const { replay } = player;
  const { chapter: word = "" } = replay.renderer.words;
  const field = html("input", { type: "number", min: 1, inputmode: "numeric" });
  const total = html("span");
  const previous = iconButton("earlier", commands.previousChapter);
  const next = iconButton("later", commands.nextChapter);
  const label = html("label", {}, capitalised(word), field);
  const element = html("div", { class: "v-buttons v-chapters" }, previous, label, total, next);

  // Playback must not overwrite a number that is half typed.
  let isTyping = false;
  const finish = () => {
    isTyping = false;
    player.changed();
  };
  field.addEventListener("input", () => {
    isTyping = true;
  });
  field.addEventListener("change", () => {
    if (field.value !== "") player.seekChapter(Math.round(field.valueAsNumber));
    finish();
  });
  // Gives the arrow keys back to playback.
  field.addEventListener("keyup", ({ key }) => key === "Enter" && field.blur());
  field.addEventListener("blur", finish);
  field.addEventListener("focus", () => field.select());

  const update = () => {
    const { number } = player.chapter;
    const count = replay.chapters.length;
    element.hidden = word === "" || (count === 0 && !replay.isLoading);
    const shown = `${Math.max(number, 1)}`;
    if (!isTyping && field.value !== shown) field.value = shown;
    setText(total, `of ${replay.isLoading ? "…" : inFull(count)}`);
    previous.setAttribute("aria-disabled", `${number <= 1}`);
    next.setAttribute("aria-disabled", `${number === count}`);
  };
  const focus = () => {
    field.focus();
    field.select();
  };
  return { element, update, focus };
}

/** How a chapter ended, shown over its last frame. */
export function outcomeCaption(player: Player): Part {
  const { replay } = player;
  const element = html("p", { class: "v-outcome", role: "status" });
  const outcome = () => replay.renderer.outcome?.(player.frame.scene) ?? null;
  const render = () => {
    const { seat = null, text = "" } = outcome() ?? {};
    element.replaceChildren();
    if (seat !== null) element.append(nameTag(replay, seat), " ");
    if (text !== "") element.append(html("span", {}, text));
  };
  return { element, update: whenChanged(() => [JSON.stringify(outcome())], render) };
}
