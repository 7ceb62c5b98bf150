/** The text that is being edited. The browser keeps it, so it needs no connection or session. */
export class Draft {
  private isLost = false;

  /** `status` says whether the text is safe. */
  constructor(
    private readonly key: string,
    private readonly status: HTMLElement,
  ) {
    addEventListener("beforeunload", (event) => this.isLost && event.preventDefault());
  }

  read(): string | null {
    try {
      return localStorage.getItem(this.key);
    } catch {
      return null;
    }
  }

  write(text: string): void {
    try {
      localStorage.setItem(this.key, text);
      this.isLost = false;
    } catch {
      this.isLost = true;
    }
    this.status.textContent = this.isLost
      ? "This browser cannot keep your draft. Copy it to a file before you leave."
      : "Your draft is saved in this browser. To leave the code by keyboard, press Esc and then Tab.";
  }

  /** Follows the edits in other tabs, which this tab's next edit would otherwise undo. */
  follow(show: (text: string) => void): void {
    addEventListener("storage", ({ key }) => {
      const text = key === this.key ? this.read() : null;
      if (text !== null) show(text);
    });
  }
}
