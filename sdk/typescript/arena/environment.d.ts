// What both Node and the sandbox offer beyond the language itself.

declare const console: Record<
  "log" | "info" | "debug" | "warn" | "error" | "dir" | "table",
  (...values: unknown[]) => void
>;

declare class TextEncoder {
  encode(text: string): Uint8Array;
}

declare class TextDecoder {
  decode(bytes: Uint8Array, options?: { stream: boolean }): string;
}
