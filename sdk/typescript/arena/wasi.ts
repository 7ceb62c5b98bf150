/** The entry point in the sandbox. */

import { left } from "arena:host/fuel";
import { getStderr } from "wasi:cli/stderr@0.2.0";
import { getStdin } from "wasi:cli/stdin@0.2.0";
import { getStdout } from "wasi:cli/stdout@0.2.0";
import { main } from "./main.ts";

/** The most that WASI takes in one blocking write. */
const WRITE_BYTES = 4096;
const READ_BYTES = 65536n;

function reader(): () => Uint8Array | undefined {
  const stdin = getStdin();
  return () => {
    try {
      return stdin.blockingRead(READ_BYTES);
    } catch (error) {
      if ((error as { payload?: { tag: string } }).payload?.tag === "closed") return undefined;
      throw error;
    }
  };
}

function writer(stream: ReturnType<typeof getStdout>): (text: string) => void {
  const encoder = new TextEncoder();
  return (text) => {
    const bytes = encoder.encode(text);
    // `subarray` is dear, and most answers fit in one write.
    if (bytes.length <= WRITE_BYTES) return stream.blockingWriteAndFlush(bytes);
    for (let start = 0; start < bytes.length; start += WRITE_BYTES) {
      stream.blockingWriteAndFlush(bytes.subarray(start, start + WRITE_BYTES));
    }
  };
}

export const run = {
  async run(): Promise<void> {
    const streams = {
      read: reader(),
      write: writer(getStdout()),
      log: writer(getStderr()),
      fuelLeft: (): number => Number(left()),
    };
    // A thrown value that is no Error becomes the failure status; an Error would be a trap.
    if (!(await main(streams))) throw "failed";
  },
};
