/** Joins the bot and the library into one script. */

import { existsSync } from "node:fs";
import { SourceMap } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

export const BOT_FOLDER = fileURLToPath(new URL("../..", import.meta.url));

/**
 * Ends the process with a message if the sources are at fault.
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} options
 * @returns {Promise<string>}
 */
export async function bundle(entry, options) {
  const { outputFiles } = await build({
    ...options,
    absWorkingDir: BOT_FOLDER,
    entryPoints: [entry],
    alias: { "arena:bot": `./${findBot()}` },
    bundle: true,
    target: "es2022",
    outfile: "bundle.js",
    sourcemap: "external",
    write: false,
  }).catch((error) => {
    // esbuild has already printed the errors that it lists.
    if (error.errors) process.exit(1);
    throw error;
  });
  /** @type {(ending: string) => string} */
  const output = (ending) => outputFiles.find((file) => file.path.endsWith(ending))?.text ?? "";
  const code = output(".js");
  return `${code}var ARENA_SOURCE_LINES = ${JSON.stringify(sourceLines(code, output(".map")))};\n`;
}

/** @returns {string} */
function findBot() {
  const [bot, other] = ["bot.ts", "bot.js"].filter((name) => existsSync(join(BOT_FOLDER, name)));
  if (bot && !other) return bot;
  console.error(
    bot
      ? `${BOT_FOLDER} has both bot.ts and bot.js; keep one`
      : `${BOT_FOLDER} has neither bot.ts nor bot.js`,
  );
  process.exit(1);
}

/**
 * The `file:line` that each line of `code` came from, for stack traces.
 * @param {string} code
 * @param {string} mapText
 * @returns {string[]}
 */
function sourceLines(code, mapText) {
  const map = new SourceMap(JSON.parse(mapText));
  return code.split("\n").map((line, index) => {
    const entry = map.findEntry(index, line.search(/\S|$/));
    return "originalSource" in entry ? `${entry.originalSource}:${entry.originalLine + 1}` : "";
  });
}
