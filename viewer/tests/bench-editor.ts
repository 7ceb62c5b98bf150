/** Measures the editor's button Try on Connect Four, and prints a Markdown table. */

import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { launchOptions } from "./support/browsers.ts";
import { Contest } from "./support/contest.ts";
import { percentile } from "./support/percentile.ts";

const TRIES = 10;
const PEOPLE = 30;
const CROWD_MS = 15_000;
const REQUEST_INTERVAL_MS = 10;

const TOURNAMENT = `
game = "connect4.py"
server = { interval_seconds = 0, tries_per_hour = 10000 }
bots = [{ name = "one", source = "builtin:random" }, { name = "two", source = "builtin:random" }]
`;

/** The milliseconds from each click to the viewer's first frame, and the starter's text. */
async function timeTries(contest: Contest): Promise<[number[], string]> {
  const browser = await chromium.launch(launchOptions);
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(`${contest.url}/editor`);
  await page.getByLabel("Token").fill(contest.admin("add-user", "ann").token);
  await page.getByRole("button", { name: "Sign in" }).click();
  const settings = await page.locator("[data-editor]").getAttribute("data-editor");
  const times = [];
  for (let count = 0; count < TRIES; count++) {
    const time = page.locator("#try").evaluate(async (button: HTMLElement) => {
      document.querySelector("iframe")?.remove();
      const start = performance.now();
      button.click();
      while (!document.querySelector("iframe")?.contentDocument?.querySelector("[data-tick]")) {
        await new Promise(requestAnimationFrame);
      }
      return performance.now() - start;
    });
    times.push(await time);
  }
  await browser.close();
  return [times, JSON.parse(settings ?? "").starter];
}

/** Everyone tries again as soon as they have an answer, while the leaderboard is read. */
async function timeCrowd(contest: Contest, starter: string): Promise<[number[], number[]]> {
  const tokens = Array.from(
    { length: PEOPLE },
    (_, id) => contest.admin("add-user", `user ${id}`).token,
  );
  // Node's first requests load its client, and that would be timed as the server's delay.
  await Promise.all(tokens.map((token) => contest.api("me", token)));
  const [start, tries] = [performance.now(), [] as number[]];
  const keepTrying = async (token: string) => {
    for (let position = 0; performance.now() < start + CROWD_MS; position++) {
      const began = performance.now();
      const source = `${starter}# ${began}\n`;
      const tried = await contest.api("me/try", token, JSON.stringify({ source, position }));
      if (tried.status !== "played") throw new Error(tried.reason);
      tries.push(performance.now() - began);
    }
  };
  const read = async (_: unknown, index: number) => {
    const due = start + index * REQUEST_INTERVAL_MS;
    await sleep(due - performance.now());
    await (await fetch(contest.url)).text();
    return performance.now() - due;
  };
  const reads = Promise.all(Array.from({ length: CROWD_MS / REQUEST_INTERVAL_MS }, read));
  await Promise.all(tokens.map(keepTrying));
  return [await reads, tries];
}

const contest = await Contest.open(TOURNAMENT);
try {
  const [alone, starter] = await timeTries(contest);
  const [reads, tries] = await timeCrowd(contest, starter);
  console.log(`| Measure | Result |
|---|---|
| From *Try* to the first frame | Median ${percentile(alone, 0.5)}, slowest ${percentile(alone, 1)} |
| The leaderboard, while ${PEOPLE} people try at once | p50 ${percentile(reads, 0.5)}, p99 ${percentile(reads, 0.99)} |
| One of those ${tries.length} tries | Median ${percentile(tries, 0.5)}, slowest ${percentile(tries, 1)} |`);
} finally {
  await contest.close();
}
