/** JSON lines on WASI's standard streams. `console.error` writes to the game's log. */

import { getStdin } from "wasi:cli/stdin@0.2.0";
import { getStdout } from "wasi:cli/stdout@0.2.0";

/** The most that WASI takes in one blocking write. */
const WRITE_BYTES = 4096;

/** Gives the export `run`, which answers each line of stdin until that ends. */
export function serve<Message>(answer: (message: Message) => object): { run(): void } {
  const run = (): void => {
    const [stdout, encoder] = [getStdout(), new TextEncoder()];
    for (const line of lines()) {
      const bytes = encoder.encode(`${JSON.stringify(answer(JSON.parse(line)))}\n`);
      for (let start = 0; start < bytes.length; start += WRITE_BYTES) {
        stdout.blockingWriteAndFlush(bytes.subarray(start, start + WRITE_BYTES));
      }
    }
  };
  return { run };
}

function* lines(): Generator<string> {
  const [stdin, decoder] = [getStdin(), new TextDecoder()];
  for (let unfinished = ""; ; ) {
    try {
      unfinished += decoder.decode(stdin.blockingRead(65536n), { stream: true });
    } catch {
      // That is how WASI reports the end of a stream.
      return;
    }
    const parts = unfinished.split("\n");
    unfinished = parts.pop() ?? "";
    yield* parts;
  }
}
