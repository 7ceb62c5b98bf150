import { execFileSync } from "node:child_process";
import { resolve } from "node:path";

export const BINARY = resolve(
  process.env.ARENA ?? `${import.meta.dirname}/../../../target/debug/arena`,
);

/** Runs the real program in `folder`, and gives what it printed. */
export function arena(folder: string, ...args: string[]): string {
  return execFileSync(BINARY, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}
