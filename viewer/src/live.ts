// Keeps a server's page current, by fetching it again and changing only what differs.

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

async function refresh(): Promise<void> {
  const response = await fetch(location.pathname, { redirect: "error" });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of ["header.site", "main"]) {
    const [old, fresh] = [document.querySelector(part), page.querySelector(part)];
    if (old && fresh && !old.isEqualNode(fresh)) morph(old, fresh);
  }
  document.title = page.title;
}

async function follow(): Promise<void> {
  const warning = Object.assign(document.createElement("p"), {
    className: "stale",
    role: "status",
  });
  document.body.append(warning);
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, INTERVAL_MS));
    if (document.hidden) continue;
    warning.textContent = await refresh().then(
      () => "",
      () => "This page cannot be updated just now.",
    );
  }
}

// The forms of a page that the Back button brings back may have been sent already.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
void follow();
