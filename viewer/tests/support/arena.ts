import { execFileSync } from "node:child_process";
import { resolve } from "node:path";

const TARGET = resolve(import.meta.dirname, "../../../target");

export const BINARY = resolve(process.env.ARENA ?? `${TARGET}/debug/arena`);

// The end-to-end tests use this one too, so the Python interpreter is built once.
process.env.ARENA_CACHE_DIR ??= `${TARGET}/tmp/cache`;

/** Runs the real program in `folder`, and gives what it printed. */
export function arena(folder: string, ...args: string[]): string {
  return execFileSync(BINARY, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}
