// Brings parts of a page up to date, by fetching it again and changing only what differs.
import { Idiomorph } from "idiomorph";

const INTERVAL_MS = 2000;

/** Whether the attribute holds what the visitor did, or tells this form from a new one. */
function isVisitors(name: string, element: Element): boolean {
  if (name === "value") return element.matches("input:not([name=csrf])");
  return name === "open" || name === "selected";
}

/** Elements are matched by their ids, so a control never comes to act on something else. */
function morph(old: Element, fresh: Element): void {
  const choices = Array.from(old.querySelectorAll("select"), (it) => [it, it.value] as const);
  Idiomorph.morph(old, fresh, {
    callbacks: {
      beforeAttributeUpdated: (name, element) => !isVisitors(name, element),
      // The server explains that this choice has gone, where the next one would be taken unseen.
      beforeNodeRemoved: (node) => !(node instanceof HTMLOptionElement && node.selected),
    },
  });
  for (const [select, value] of choices) if (select.value !== value) select.value = value;
}

/** `parts` are selectors. If `url` now leads elsewhere, the browser goes there. */
export async function refresh(url: string, parts: string[]): Promise<void> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  if (response.redirected) return location.replace(response.url);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of parts) {
    const [old, fresh] = [document.querySelector(part), page.querySelector(part)];
    if (old && fresh && !old.isEqualNode(fresh)) morph(old, fresh);
  }
  document.title = page.title;
}

/** Calls `update` every few seconds while the page can be seen, and says so while that fails. */
export async function keepCurrent(update: () => Promise<void>): Promise<void> {
  const warning = Object.assign(document.createElement("p"), {
    className: "stale",
    role: "status",
  });
  document.body.append(warning);
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, INTERVAL_MS));
    if (document.hidden) continue;
    warning.textContent = await update().then(
      () => "",
      () => "This page cannot be updated just now.",
    );
  }
}
