import type { Exchange } from "../games/renderer.ts";
import type { Player } from "../player.ts";
import { nameTag } from "./badge.ts";
import { html, type Part, whenChanged } from "./dom.ts";

/** A value that is no longer than this stays on one line. */
const LINE_CHARACTERS = 72;

/** Each seat's view and actions as text, in the place of a picture. */
export function transcript(player: Player): Part {
  const { replay } = player;
  const attributes = {
    class: "v-transcript",
    role: "region",
    "aria-label": "Views and actions",
    tabindex: 0,
  };
  const element = html("div", attributes);
  const block = (verb: string, json: string) => [
    html("p", {}, verb),
    html("pre", {}, laidOut(json)),
  ];
  const section = ({ seat, view, actions }: Exchange) =>
    html(
      "section",
      {},
      html("h3", {}, nameTag(replay, seat)),
      ...block("sees", view),
      ...(actions === null ? [] : block("plays", actions)),
    );
  const render = () => {
    const sections = (replay.renderer.exchanges?.(player.frame.scene) ?? []).map(section);
    const nothing = html(
      "p",
      {},
      `There is no view to show on this ${replay.renderer.words.tick}.`,
    );
    element.replaceChildren(...(sections.length > 0 ? sections : [nothing]));
  };
  return { element, update: whenChanged(() => [player.frame], render) };
}

/** JSON that has been cut short is left as it is. */
function laidOut(json: string): string {
  try {
    return indented(JSON.parse(json), "");
  } catch {
    return json;
  }
}

function indented(value: unknown, margin: string): string {
  const brief = JSON.stringify(value);
  const isList = Array.isArray(value);
  const isFlat = isList && value.every((it) => typeof it === "number");
  if (typeof value !== "object" || value === null || isFlat || brief.length <= LINE_CHARACTERS)
    return brief;
  const lines = Object.entries(value).map(
    ([key, part]) =>
      `${margin}  ${isList ? "" : `${JSON.stringify(key)}: `}${indented(part, `${margin}  `)}`,
  );
  return `${isList ? "[" : "{"}\n${lines.join(",\n")}\n${margin}${isList ? "]" : "}"}`;
}
