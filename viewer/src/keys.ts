/** Something that a button or a key does. */
export interface Command {
  label: string;
  /** Values of `KeyboardEvent.key`, with letters in capitals, `Space`, and `Shift+` for arrows. */
  keys: string[];
  /** Set in a game that has no use for it. */
  isOff?: boolean;
  run(): void;
}

export function bindKeys(commands: Command[]): void {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = nameOf(event);
    const command = commands.find(({ keys }) => keys.includes(key));
    if (!command || (event.target instanceof Element && usesKey(event.target, key))) return;
    event.preventDefault();
    command.run();
  });
  // Space presses the button that has the focus. Whoever used the mouse means it to play.
  const letGo = ({ target, detail }: MouseEvent) => {
    if (detail > 0 && target instanceof Element)
      target.closest<HTMLElement>("button, summary")?.blur();
  };
  document.addEventListener("click", letGo, { capture: true });
}

function nameOf({ key, shiftKey }: KeyboardEvent): string {
  if (key === " ") return "Space";
  if (key.length === 1) return key.toUpperCase();
  return shiftKey ? `Shift+${key}` : key;
}

/** Whether the focused element has its own use for the key. */
function usesKey(focused: Element, key: string): boolean {
  if (focused.closest("dialog[open], input[type=search]")) return true;
  if (focused.matches("select")) return key.length > 1;
  if (focused.matches("input[type=number]")) return /^\d$|Arrow|Home|End/.test(key);
  return key === "Space" && focused.matches("button, summary");
}
