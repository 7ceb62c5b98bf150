/** Writes the script that jco turns into bot.wasm. */

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BOT_FOLDER, bundle } from "./bundle.js";

const code = await bundle("arena/wasi.ts", { format: "esm", external: ["wasi:*", "arena:host/*"] });
mkdirSync(join(BOT_FOLDER, ".build"), { recursive: true });
writeFileSync(join(BOT_FOLDER, ".build", "bundle.js"), code);
