// Keeps a server's page current, by fetching it again and changing only what differs.

const INTERVAL_MS = 2000;

/** Leaves alone what did not change, and with it the focus, the selection and what was typed. */
function morph(old: Node, fresh: Node): void {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof Element && fresh instanceof Element) || old.tagName !== fresh.tagName) {
    old.parentNode?.replaceChild(fresh, old);
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (value !== null) old.setAttribute(name, value);
    else if (name !== "open") old.removeAttribute(name);
  }
  const [olds, freshes] = [Array.from(old.childNodes), Array.from(fresh.childNodes)];
  for (const [index, child] of freshes.entries()) {
    const counterpart = olds[index];
    if (counterpart) morph(counterpart, child);
    else old.append(child);
  }
  for (const surplus of olds.slice(freshes.length)) surplus.remove();
}

async function refresh(main: HTMLElement): Promise<void> {
  const response = await fetch(location.pathname, { redirect: "error" });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.querySelector("main");
  if (fresh) morph(main, fresh);
}

async function follow(main: HTMLElement): Promise<void> {
  const warning = Object.assign(document.createElement("p"), {
    className: "stale",
    role: "status",
  });
  document.body.append(warning);
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, INTERVAL_MS));
    if (document.hidden) continue;
    warning.textContent = await refresh(main).then(
      () => "",
      () => "This page cannot be updated just now.",
    );
  }
}

for (const main of document.querySelectorAll("main")) void follow(main);

export {};
