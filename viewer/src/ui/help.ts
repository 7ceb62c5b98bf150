import type { Renderer } from "../games/renderer.ts";
import type { Command } from "../keys.ts";
import { html } from "./dom.ts";
import { iconButton, keyCap } from "./icons.ts";

export function helpDialog(commands: Command[], { words, hasNotes }: Renderer): HTMLDialogElement {
  const pointerHelp =
    "Drag the map to pan. Scroll, pinch or double-click to zoom. " +
    `Click any ${words.object} to inspect it, ` +
    `and a chart ${hasNotes ? `or a ${words.tick} in the log ` : ""}to go there.`;
  const row = ({ label, keys }: Command) => {
    const caps = keys.map((key) => html("kbd", {}, keyCap(key)));
    return html("div", {}, html("dt", {}, label), html("dd", {}, ...caps));
  };
  const close = iconButton("close", {
    label: "Close",
    keys: ["Escape"],
    run: () => dialog.close(),
  });
  const dialog: HTMLDialogElement = html(
    "dialog",
    { class: "v-help", "aria-label": "Keys", closedby: "any" },
    html("div", { class: "v-heading" }, html("h2", {}, "Keys"), close),
    html("dl", {}, ...commands.map(row)),
    html("p", { class: "v-hint" }, pointerHelp),
  );
  return dialog;
}
