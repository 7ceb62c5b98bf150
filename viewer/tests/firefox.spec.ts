// Playwright needs a Firefox of its own, so Puppeteer drives the system's.

import { expect } from "@playwright/test";
import { launch } from "puppeteer-core";
import { findProgram } from "./support/browsers.ts";
import { test } from "./support/contestant.ts";

// It may have to build the Python interpreter.
const PATIENCE_MS = 400_000;
test.setTimeout(600_000);

test.use({
  tournament: `game = "connect4.py"\nbots = [{ name = "house", source = "builtin:random" }]`,
});

test("a newcomer goes from an invitation to a rank in Firefox", async ({ contest }) => {
  const executablePath = findProgram("FIREFOX", "firefox-esr", "firefox");
  const defaultViewport = { width: 1440, height: 900 };
  const browser = await launch({ browser: "firefox", executablePath, defaultViewport });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    const complaints: string[] = [];
    page.on("pageerror", (error) => void complaints.push(`${error}`));
    const follow = (selector: string) =>
      Promise.all([page.waitForNavigation(), page.click(selector)]);

    await page.goto(`${contest.url}/start?code=${contest.admin("invite").code}`);
    await page.type("[name=name]", "ann");
    await follow("[action='/sign-up'] button");
    await follow(".button[href='/editor']");

    await page.click(".cm-line");
    await page.keyboard.press("End");
    await page.keyboard.type(", sys; sys.stderr.write(__name__ + chr(10))");
    await page.reload();
    await page.click("#try");
    await page.waitForFunction(() => {
      const viewer = document.querySelector("iframe")?.contentDocument;
      const log = viewer?.querySelector("[data-state=ready] .v-log")?.textContent;
      return log?.includes("__main__") && viewer?.querySelector(".v-result h2");
    });

    await page.click("#submit");
    await page.waitForSelector("#outcome a");
    await follow("#outcome a");
    const rank = await page.waitForSelector("#standing .figures a");
    expect(await rank?.evaluate((link) => link.textContent)).toMatch(/^\d of 2$/);
    expect(complaints).toEqual([]);
  } finally {
    await browser.close();
  }
});
