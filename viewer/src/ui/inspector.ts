import type { Description } from "../games/renderer.ts";
import type { Player } from "../player.ts";
import { nameTag } from "./badge.ts";
import { html, type Part, panel, whenChanged } from "./dom.ts";
import { factList } from "./facts.ts";
import { listing } from "./listing.ts";

/** The state of the selected object. */
export function inspector(player: Player): Part {
  const { replay } = player;
  let description: Description | null = null;
  const subject = html("div", { class: "v-subject", "aria-live": "polite" });
  const facts = factList(() => description?.facts ?? []);
  const code = listing(player, () => description?.listing ?? []);

  const renderSubject = () => {
    if (description) {
      const { title, seat } = description;
      subject.replaceChildren(html("h3", {}, title), seat === null ? "" : nameTag(replay, seat));
    } else {
      const { invitation, tick } = replay.renderer.words;
      const absent = `The selected object is not in view on this ${tick}.`;
      const hint = player.selection === null ? invitation : absent;
      subject.replaceChildren(html("p", { class: "v-hint" }, hint));
    }
  };
  const updateSubject = whenChanged(
    () => [player.selection, description?.title, description?.seat],
    renderSubject,
  );
  const update = () => {
    const { selection, frame } = player;
    description = selection === null ? null : replay.renderer.describe(frame.scene, selection);
    updateSubject();
    facts.update();
    code.update();
  };
  const element = panel("inspector", "Selection", [], subject, facts.element, code.element);
  return { element, update };
}
