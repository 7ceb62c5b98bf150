import type { Fact } from "../games/renderer.ts";
import { html, setShare, whenChanged } from "./dom.ts";

/** A list of labelled figures, which is rebuilt only when one of them changes. */
export function factList(facts: () => Fact[]) {
  const element = html("dl", { class: "v-facts" });
  const render = () => element.replaceChildren(...facts().map(row));
  return { element, update: whenChanged(() => [JSON.stringify(facts())], render) };
}

function row({ label, value, share }: Fact): HTMLElement {
  const figure = html("dd", value === null ? { class: "v-unknown" } : {}, value ?? "hidden");
  if (share !== undefined) {
    figure.classList.add("v-metered");
    setShare(figure, "share", share);
  }
  return html("div", {}, html("dt", {}, label), figure);
}
