import { html } from "./dom.ts";

const SHOWN_MS = 2500;

/** A brief message over the map. */
export class Toast {
  readonly element = html("p", { class: "v-toast", role: "status" });
  private timer = 0;

  show(message: string): void {
    this.element.textContent = message;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.element.replaceChildren(), SHOWN_MS);
  }
}
