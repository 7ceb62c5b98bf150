import type { Player } from "../player.ts";
import type { Replay } from "../replay.ts";
import { capitalised, inFull } from "../text.ts";
import type { GameResult } from "../types.ts";
import { nameTag } from "./badge.ts";
import { html, type Part, whenChanged } from "./dom.ts";
import { iconButton } from "./icons.ts";

/** Who won, shown over the last frame. */
export function resultBanner(player: Player): Part {
  const { replay } = player;
  const element = html("div", { class: "v-result", role: "status" });
  const dismiss = () => element.replaceChildren();
  const render = () => {
    if (!player.isAtEnd || !replay.result) return dismiss();
    element.replaceChildren(
      iconButton("close", { label: "Hide the result", keys: [], run: dismiss }),
      html("h2", {}, ...headline(replay, replay.result)),
      reason(replay, replay.result),
      standings(replay, replay.result),
      player.frame.checksum === null
        ? ""
        : checksums(player.frame.checksum, replay.result.checksum),
    );
  };
  return { element, update: whenChanged(() => [player.isAtEnd], render) };
}

function headline(replay: Replay, { seats }: GameResult): (Node | string)[] {
  if (seats.length === 1) return ["Game over"];
  const [winner, ...others] = seats.filter(({ rank }) => rank === 1);
  if (!winner || others.length > 0) return ["A tie"];
  const hasFault = replay.remarks.some(({ kind }) => kind === "fault");
  // After a fault, only the reason can say how the game was won.
  const how = winner.outright && !hasFault ? `wins ${replay.renderer.words.outright}` : "wins";
  return [nameTag(replay, seats.indexOf(winner)), " ", html("span", {}, how)];
}

function reason({ names }: Replay, result: GameResult): Node | string {
  if (!result.reason) return "";
  // Every other part is the number of a seat.
  const parts = result.reason.split(/\{(\d+)\}/).map((part, index) => {
    if (index % 2 === 0) return index === 0 ? capitalised(part) : part;
    return html("bdi", {}, names[Number(part)] ?? `{${part}}`);
  });
  return html("p", { class: "v-reason" }, ...parts);
}

function standings(replay: Replay, { seats }: GameResult): HTMLElement {
  // The headline says all there is to say of the order of two.
  const place = (rank: number) =>
    seats.length > 2 ? html("span", { class: "v-rank" }, `${rank}`) : "";
  const hasScores = !replay.opening.is_program || replay.gauges.length > 0;
  const rows = [...seats.entries()]
    .sort(([, a], [, b]) => a.rank - b.rank)
    .map(([seat, { rank, score }]) =>
      html(
        "li",
        {},
        place(rank),
        nameTag(replay, seat),
        hasScores ? html("span", {}, `score ${inFull(score)}`) : "",
      ),
    );
  return html("ol", {}, ...rows);
}

function checksums(reached: string, recorded: string): HTMLElement {
  const row = (label: string, name: string, value: string) =>
    html("div", {}, html("dt", {}, label), html("dd", { "data-checksum": name }, value));
  const verdict = reached === recorded ? "✓ The checksums match" : "✗ The checksums differ";
  return html(
    "div",
    { class: "v-checksums" },
    html("p", {}, verdict),
    html("dl", {}, row("This browser", "reached", reached), row("Recorded", "recorded", recorded)),
  );
}
