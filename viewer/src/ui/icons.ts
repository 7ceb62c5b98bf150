import type { Command } from "../keys.ts";
import { button, svg } from "./dom.ts";

/** Strokes in a square of 24. */
const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M7 5h3v14H7zM14 5h3v14h-3z",
  again: "M4 5v5h5M4.5 10a8 8 0 1 1 .5 5.5",
  start: "M6 6v12M18 6l-8 6 8 6z",
  end: "M18 6v12M6 6l8 6-8 6z",
  back: "M14.5 6l-6 6 6 6",
  forward: "M9.5 6l6 6-6 6",
  earlier: "M12 6l-6 6 6 6M18 6l-6 6 6 6",
  later: "M6 6l6 6-6 6M12 6l6 6-6 6",
  plus: "M12 6v12M6 12h12",
  minus: "M6 12h12",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M10 10h4v4h-4z",
  expand: "M14 4h6v6M20 4l-6 6M10 20H4v-6M4 20l6-6",
  link: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  keyboard: "M3 6h18v12H3zM7 10h.1M12 10h.1M17 10h.1M8 14.5h8",
  eye: "M2 12q10-14 20 0q-10 14-20 0M9.5 12a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0",
  target: "M12 3v4M12 17v4M3 12h4M17 12h4M6 12a6 6 0 1 0 12 0a6 6 0 1 0-12 0",
  close: "M6 6l12 12M18 6L6 18",
};

const KEY_CAPS: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
};

export type IconName = keyof typeof ICONS;

export function icon(name: IconName): SVGElement {
  const attributes = {
    class: `v-icon v-icon-${name}`,
    viewBox: "0 0 24 24",
    "aria-hidden": "true",
  };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

export function iconButton(name: IconName, { label, keys, run }: Command): HTMLButtonElement {
  const title = keys[0] ? `${label} (${keyCap(keys[0])})` : label;
  return button({ class: "v-button", "aria-label": label, title }, run, icon(name));
}

/** A key's name as a keyboard shows it. */
export function keyCap(key: string): string {
  return key.replace(/Arrow\w+|Escape/, (name) => KEY_CAPS[name] ?? name);
}
