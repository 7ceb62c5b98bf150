/** Makes bot.wasm. */

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { componentize } from "@bytecodealliance/componentize-js";
import { BOT_FOLDER, bundle } from "./bundle.js";

const code = await bundle("arena/wasi.ts", { format: "esm", external: ["wasi:*", "arena:host/*"] });
const { component } = await componentize(code, {
  sourceName: "bundle.js",
  witPath: join(BOT_FOLDER, "arena", "wit"),
  disableFeatures: ["http", "fetch-event"],
  // SpiderMonkey's portable baseline interpreter caches lookups, which saves over a quarter of the fuel.
  env: { ENABLE_PBL: "1" },
});
writeFileSync(join(BOT_FOLDER, "bot.wasm"), component);
