/** Runs the bot under Node, straight from its sources. */

import { Console } from "node:console";
import { readSync, writeSync } from "node:fs";
import { runInThisContext } from "node:vm";
import { bundle } from "./bundle.js";

const buffer = Buffer.alloc(65536);
const neverSignalled = new Int32Array(new SharedArrayBuffer(4));

/**
 * Waits out a pipe that is not ready, which Node reports as an error.
 * @param {() => number} transfer
 * @returns {number} The bytes moved.
 */
function blocking(transfer) {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = /** @type {NodeJS.ErrnoException} */ (error);
      if (code === "EOF") return 0;
      if (code !== "EAGAIN") throw error;
      Atomics.wait(neverSignalled, 0, 0, 1);
    }
  }
}

/** @returns {Uint8Array | undefined} */
function read() {
  const length = blocking(() => readSync(0, buffer));
  return length > 0 ? buffer.subarray(0, length) : undefined;
}

/**
 * @param {number} descriptor
 * @returns {(text: string) => void}
 */
function writer(descriptor) {
  return (text) => {
    const bytes = Buffer.from(text);
    for (let done = 0; done < bytes.length; ) {
      done += blocking(() => writeSync(descriptor, bytes, done));
    }
  };
}

// This keeps rarer methods, such as console.count, off stdout too.
globalThis.console = new Console(process.stderr);

const code = await bundle("arena/main.ts", {
  format: "iife",
  globalName: "arena",
  banner: { js: '"use strict";' },
});
/** @type {(streams: import("../session.ts").Streams) => Promise<boolean>} */
const main = runInThisContext(`${code}arena.main`, { filename: "bundle.js" });
process.exitCode = (await main({ read, write: writer(1), log: writer(2) })) ? 0 : 1;
