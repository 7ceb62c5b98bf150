/** Measures the viewer on published games, and prints a Markdown table. */

import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Browser, chromium, type Page } from "@playwright/test";
import { arena } from "./support/arena.ts";
import { launchOptions } from "./support/browsers.ts";
import { percentile } from "./support/percentile.ts";
import { serve } from "./support/server.ts";

const SEEKS = 100;
const PLAYBACK_MS = 5000;
/** Buildings that cannot fall make a game last its full length. */
const FULL_LENGTH = "stats.control_center.hp = 1000000\nstats.control_center.armor = 1000";

const GAMES = [
  { title: "`expand` v `tanks`", bots: ["expand", "tanks"], rules: "" },
  {
    title: "`expand` v `random`, 200 workers each",
    bots: ["expand", "random"],
    rules: "starting_workers = 200",
  },
];

function publish(folder: string, bots: string[], rules: string): string {
  const entrants = bots.map((name) => `[[bots]]\nname = "${name}"\nsource = "builtin:${name}"`);
  const lines = ["positions = 1", "[rules]", FULL_LENGTH, rules, ...entrants];
  writeFileSync(join(folder, "tournament.toml"), lines.join("\n"));
  arena(folder, "run");
  arena(folder, "publish", "--to", "site");
  return `games/${readdirSync(join(folder, "site", "games"))[0]}`;
}

/** Runs in the page, because asking from outside would add the time that the asking takes. */
function markMilestones(): void {
  new MutationObserver(() => {
    for (const selector of ["[data-tick]", "[data-state=ready]"]) {
      if (document.querySelector(selector) && !performance.getEntriesByName(selector).length) {
        requestAnimationFrame(() => performance.mark(selector));
      }
    }
  }).observe(document, { subtree: true, attributeFilter: ["data-tick", "data-state"] });
}

/** Milliseconds from the start of navigation until the frame after a milestone. */
async function timeUntil(page: Page, selector: string): Promise<number> {
  const time = await page.waitForFunction(
    (selector) => performance.getEntriesByName(selector)[0]?.startTime,
    selector,
    { timeout: 0, polling: 200 },
  );
  return Number(await time.jsonValue());
}

/** For each seek, the milliseconds until the frame after the one that drew it. */
function timeSeeks(page: Page): Promise<number[]> {
  return page.getByRole("slider").evaluate(async (slider: HTMLInputElement, count) => {
    const times = [];
    for (let seek = 1; seek <= count; seek++) {
      const start = performance.now();
      slider.valueAsNumber = Math.floor(((seek * 0.618034) % 1) * Number(slider.max));
      slider.dispatchEvent(new Event("input"));
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      times.push(performance.now() - start);
    }
    return times;
  }, SEEKS);
}

/** The milliseconds between animation frames. */
function timeFrames(page: Page): Promise<number[]> {
  return page.evaluate(async (duration) => {
    const times = [];
    const start = await new Promise(requestAnimationFrame);
    for (let last = start; last < start + duration; ) {
      const now = await new Promise(requestAnimationFrame);
      times.push(now - last);
      last = now;
    }
    return times;
  }, PLAYBACK_MS);
}

async function countUnits(page: Page): Promise<number> {
  const figures = page.locator(".v-seat dl > div", { hasText: /Workers|Marines|Tanks/ });
  const counts = await figures.locator("dd").allTextContents();
  return counts.reduce((sum, count) => sum + Number(count), 0);
}

async function measure(browser: Browser, url: string): Promise<Record<string, string>> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(markMilestones);
  await page.goto(`${url}#tick=0`, { waitUntil: "commit" });
  const firstFrame = await timeUntil(page, "[data-tick]");
  const loaded = await timeUntil(page, "[data-state=ready]");
  const ticks = await page.getByRole("slider").getAttribute("max");
  const seeks = await timeSeeks(page);
  await page.getByRole("slider").fill("400");
  await page.locator('[data-tick="400"]').waitFor();
  await page.keyboard.press("k");
  const frames = await timeFrames(page);
  const units = await countUnits(page);
  await page.close();
  return {
    Ticks: `${ticks}`,
    "First frame": `${firstFrame.toFixed(0)} ms`,
    "All loaded": `${(loaded / 1000).toFixed(1)} s`,
    "Median seek": percentile(seeks, 0.5),
    "Slowest seek": percentile(seeks, 1),
    "Units in playback": `${units}`,
    "Frames a second": ((1000 * frames.length) / PLAYBACK_MS).toFixed(0),
    "99th percentile frame": percentile(frames, 0.99),
  };
}

const printRow = (cells: string[]) => console.log(`| ${cells.join(" | ")} |`);

const browser = await chromium.launch(launchOptions);
for (const [index, { title, bots, rules }] of GAMES.entries()) {
  const folder = mkdtempSync(join(tmpdir(), "arena-bench-"));
  const path = publish(folder, bots, rules);
  const server = await serve(join(folder, "site"));
  const row = { Game: title, ...(await measure(browser, server.url + path)) };
  server.close();
  rmSync(folder, { recursive: true });
  if (index === 0) {
    printRow(Object.keys(row));
    printRow(Object.keys(row).map(() => "---"));
  }
  printRow(Object.values(row));
}
await browser.close();
