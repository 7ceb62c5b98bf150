import type { Command } from "../keys.ts";
import { html } from "./dom.ts";
import { iconButton, keyCap } from "./icons.ts";

const POINTER_HELP =
  "Drag the map to pan. Scroll, pinch or double-click to zoom. " +
  "Click an object to inspect it, and a chart or a tick in the log to go there.";

export function helpDialog(commands: Command[]): HTMLDialogElement {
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
    html("p", { class: "v-hint" }, POINTER_HELP),
  );
  return dialog;
}
