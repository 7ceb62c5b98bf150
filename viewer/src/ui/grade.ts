import type { Breakdown } from "../games/renderer.ts";
import type { Player } from "../player.ts";
import { capitalised, inFull } from "../text.ts";
import { html, type Part, panel, setShare, whenChanged } from "./dom.ts";

/** The score so far, and how each part of it comes about. */
export function gradePanel(player: Player): Part {
  const total = html("p");
  const list = html("ul");
  const render = () => {
    const breakdown = player.replay.renderer.breakdown?.(player.frame.scene);
    if (!breakdown) return;
    const score = breakdown.parts.reduce((sum, { points }) => sum + points, 0);
    total.replaceChildren(
      html("strong", {}, inPoints(score)),
      " ",
      html("span", {}, capitalised(breakdown.verdict)),
    );
    list.replaceChildren(...breakdown.parts.map(row));
  };
  const update = whenChanged(() => [player.frame], render);
  return { element: panel("grade", "Grade", [total], list), update };
}

function row({ name, points, out_of, reason }: Breakdown["parts"][number]): HTMLElement {
  const figure = html("span", {}, inPoints(points), out_of === null ? "" : ` / ${inFull(out_of)}`);
  const heading = html("div", { class: "v-metered" }, html("b", {}, capitalised(name)), figure);
  setShare(heading, "share", out_of ? points / out_of : 0);
  return html("li", {}, heading, html("p", { class: "v-hint" }, capitalised(reason)));
}

/** Always with one decimal, so that a running figure stands still. */
function inPoints(points: number): string {
  return points.toFixed(1).replace("-", "−");
}
