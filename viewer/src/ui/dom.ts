/** A piece of the page that follows the player. */
export interface Part {
  element: HTMLElement;
  update(): void;
}

type Attributes = Record<string, string | number>;
/** A string always becomes text, never markup. */
type Child = Node | string;

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return furnish(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function furnish<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

export function button(attributes: Attributes, onClick: () => void, ...children: Child[]) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/** `extras` go beside the title. */
export function panel(name: string, title: string, extras: Child[], ...children: Child[]) {
  const header = html("div", { class: "v-heading" }, html("h2", {}, title), ...extras);
  return html("section", { class: `v-panel v-${name}`, "aria-label": title }, header, ...children);
}

export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Sets a CSS variable to a share from 0 to 1. */
export function setShare(element: HTMLElement, name: string, share: number): void {
  element.style.setProperty(`--${name}`, share.toFixed(4));
}

/** A function that runs `render` only if `inputs` gives something else than it did last time. */
export function whenChanged(inputs: () => unknown[], render: () => void): () => void {
  let last: unknown[] | null = null;
  return () => {
    const now = inputs();
    if (last?.every((input, index) => input === now[index])) return;
    last = now;
    render();
  };
}
