/** Text for the log, alike under Node and in the sandbox. */

/** For each line of the bundle, its `file:line` in the sources. The build appends this. */
declare const ARENA_SOURCE_LINES: string[] | undefined;

/** Objects nested deeper than this are cut short, which also ends cycles. */
const MAX_DEPTH = 4;

/** Sends `console.log` and its kin to `write`, since stdout is for answers. */
export function redirectConsole(write: (text: string) => void): void {
  for (const method of ["log", "info", "debug", "warn", "error", "dir", "table"] as const) {
    console[method] = (...values: unknown[]) => {
      write(`${values.map((value) => describe(value)).join(" ")}\n`);
    };
  }
}

/** Any value as text. An error comes with its stack. */
export function describe(value: unknown, depth = 0): string {
  if (typeof value === "string" && depth > 0) return JSON.stringify(value);
  if (typeof value !== "object" || value === null) return String(value);
  if (depth === MAX_DEPTH) return "…";
  const inner = (item: unknown): string => describe(item, depth + 1);
  if (value instanceof Error) {
    return withStack(value) + (value.cause === undefined ? "" : `\nCause: ${inner(value.cause)}`);
  }
  if (Array.isArray(value) || value instanceof Set || value instanceof Map) {
    return `[${Array.from(value, inner).join(", ")}]`;
  }
  const fields = Object.entries(value).map(([key, field]) => `${key}: ${inner(field)}`);
  return `{${fields.join(", ")}}`;
}

function withStack(error: Error): string {
  const sourceLines = typeof ARENA_SOURCE_LINES === "undefined" ? [] : ARENA_SOURCE_LINES;
  const stack = (error.stack ?? "")
    .trimEnd()
    .replace(/bundle\.js:(\d+):\d+/g, (place, line: string) => sourceLines[+line - 1] || place);
  // Node starts the stack with the message, and the sandbox's engine does not.
  return stack.includes(String(error)) ? stack : `${error}\n${stack}`;
}
