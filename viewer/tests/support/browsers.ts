import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The path in the environment's `variable`, or else the first of `names` on the PATH. */
export function findProgram(variable: string, ...names: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] ?? candidates.find(existsSync);
  if (!path) throw new Error(`Put ${names[0]} on the PATH, or name it in ${variable}.`);
  return path;
}

export const launchOptions = {
  executablePath: findProgram("CHROMIUM", "chromium", "chromium-browser"),
  args: [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
  ],
};
