import type { LogLine, Notes } from "../notes.ts";
import { countWhile } from "../numbers.ts";
import type { Player } from "../player.ts";
import { badge } from "./badge.ts";
import { button, html, type Part, panel, setText, whenChanged } from "./dom.ts";

/** A log can have a million lines, so only those round the present tick are on the page. */
const LINES_BEFORE = 50;
const LINES_AFTER = 15;
const MAX_CHARACTERS = 2000;

const PREFIXES: Record<LogLine["kind"], string> = {
  log: "",
  warning: "Warning ",
  rejected: "Rejected ",
  missed: "Missed the tick",
  fault: "Fault ",
};

/** The bots' logs and the referee's remarks, in step with the game. */
export function logPanel(player: Player, notes: Notes): Part {
  const { replay } = player;
  const filter = html("input", { type: "search", placeholder: "Filter", "aria-label": "Filter" });
  filter.addEventListener("input", () => player.changed());
  const list = html("ol", { tabindex: 0, "aria-label": "Lines" });
  const hint = html("p", { class: "v-hint" });
  const element = panel("log", "Log", [filter], hint, list);
  let lines: LogLine[] = [];
  let past = 0;
  // A line that was replaced between the press and the release would get no click.
  let isPressed = false;
  list.addEventListener("pointerdown", () => {
    isPressed = true;
  });
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, () => {
      if (isPressed) player.changed();
      isPressed = false;
    });
  }

  const gather = () => {
    const wanted = filter.value.toLowerCase();
    const matches = ({ kind, text }: LogLine) =>
      wanted === "" || (PREFIXES[kind] + text).toLowerCase().includes(wanted);
    const all = notes.lines.concat(replay.remarks);
    lines = all.filter((line) => player.reveals(line.seat) && matches(line));
    lines.sort((a, b) => a.tick - b.tick);
    element.hidden = all.length === 0 && !replay.renderer.hasNotes;
    filter.hidden = all.length === 0;
    list.hidden = lines.length === 0;
    hint.hidden = lines.length > 0;
    setText(hint, all.length > 0 ? "No lines match." : "No logs, rejected actions or faults.");
  };
  const render = () => {
    const before = lines.slice(Math.max(past - LINES_BEFORE, 0), past).map((it) => row(player, it));
    const after = lines.slice(past, past + LINES_AFTER).map((it) => row(player, it));
    for (const line of after) line.classList.add("v-ahead");
    const hadFocus = list.contains(document.activeElement);
    list.replaceChildren(...before, ...after);
    if (hadFocus) list.focus({ preventScroll: true });
    list.scrollTop = (after[0]?.offsetTop ?? list.scrollHeight) - 0.75 * list.clientHeight;
  };

  const updateLines = whenChanged(
    () => [notes.isLoading || notes.lines.length, replay.remarks.length, player.seat, filter.value],
    gather,
  );
  const updateRows = whenChanged(() => [lines, past], render);
  const update = () => {
    updateLines();
    past = countWhile(lines, ({ tick }) => tick <= player.tick);
    if (!isPressed) updateRows();
  };
  return { element, update };
}

function row(player: Player, { seat, tick, kind, text }: LogLine): HTMLElement {
  const shown = text.length > MAX_CHARACTERS ? `${text.slice(0, MAX_CHARACTERS)}…` : text;
  const goThere = () => player.step(tick - player.tick);
  const line = html(
    "li",
    {},
    button({ "aria-label": `Go to tick ${tick}`, tabindex: -1 }, goThere, `${tick}`),
    badge(player.replay, seat),
    html("span", {}, html("strong", {}, PREFIXES[kind]), html("bdi", {}, shown)),
  );
  // Whoever drags over a line wants to copy it.
  line.addEventListener("click", () => getSelection()?.type !== "Range" && goThere());
  return line;
}
