import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { HOSTILE_NAME } from "./support/setup.ts";
import { battleOf, gameOf, scratch, siteUrl } from "./support/site.ts";
import { expect, test } from "./support/test.ts";

/** Has the server answer with `body` for the files that match `glob`. */
function replace(page: Page, glob: string, body: string | Buffer) {
  return page.route(glob, (route) => route.fulfill({ body }));
}

test("a file that is no replay gets a message", async ({ page, viewer }) => {
  await replace(page, "**/*.replay", "<h1>Not here</h1>");
  await viewer.open(siteUrl(gameOf("rush", "tanks").page), "error");
  await expect(page.getByRole("alert")).toContainText("This replay cannot be shown");
});

test("a replay that is cut short plays as far as it goes", async ({ page, viewer }) => {
  const game = gameOf("rush", "tanks");
  const whole = gunzipSync(readFileSync(scratch("site", game.replay)));
  await replace(page, "**/*.replay", whole.subarray(0, whole.length / 2));
  await viewer.open(siteUrl(`${game.page}#tick=50`), "error");
  await expect(page.getByRole("alert")).toContainText(/This replay stops at tick \d+/);
  await viewer.button("Forward one tick").click();
  await viewer.expectTick(51);
});

test("a battle that has no rounds shows an untouched core", async ({ page, viewer }) => {
  const battle = battleOf("stone", "paper");
  const whole = gunzipSync(readFileSync(scratch("site", "corewar", battle.replay)));
  await replace(page, "**/*.replay", whole.subarray(0, whole.indexOf('"warrior"')));
  await viewer.open(siteUrl(`${battle.page}#round=3`), "error");
  await expect(page.getByRole("alert")).toContainText("This replay stops at cycle 0");
  for (const key of ["x", ">", "e", "z", "k", "n"]) await page.keyboard.press(key);
  await expect(viewer.panel("Selection")).toContainText("DAT.F $0, $0");
  await expect(page.getByRole("spinbutton")).toBeHidden();
});

test("a poster of a damaged replay stays empty", async ({ page }) => {
  const game = gameOf("rush", "tanks");
  await replace(page, `**/${game.replay}`, "damaged");
  await page.goto(siteUrl(game.boutPage));
  await expect(page.locator("[data-poster] canvas")).toHaveCount(1);
  await expect(page.locator("[data-poster]:empty")).toHaveCount(1);
});

test("damaged notes get a message, and the game still plays", async ({ page, viewer }) => {
  const lines = ['{"arena_notes":1}', '{"seat":0,"tick":0,"log":"kept"}', '{"seat":0,"tick":1}'];
  await replace(page, "**/*.notes", gzipSync(lines.join("\n")));
  await viewer.open(siteUrl(gameOf(HOSTILE_NAME, "rush").page));
  await expect(page.getByRole("alert")).toContainText("damaged at line 3");
  await expect(viewer.panel("Log")).toContainText("kept");
  await expect.poll(() => viewer.tick()).toBeGreaterThan(0);
});

test("a trap in the engine gets a message", async ({ page, viewer }) => {
  // One function, exported as `buffer`, whose body is `unreachable`.
  const module = "0061736d01000000 010401600000 03020100 070a0106627566666572 0000 0a05010300000b";
  await replace(page, "**/engine.wasm", Buffer.from(module.replaceAll(" ", ""), "hex"));
  await viewer.open(siteUrl(gameOf("rush", "tanks").page), "error");
  await expect(page.getByRole("alert")).toContainText("the engine stopped");
});

test("a site that is opened from disk says what to do", async ({ page, viewer, complaints }) => {
  await viewer.open(`${pathToFileURL(scratch("site", gameOf("rush", "tanks").page))}`, "error");
  await expect(page.getByRole("alert")).toContainText("Serve this folder over HTTP");
  await page.close();
  // The browser itself reports the fetches that it refused.
  for (const complaint of complaints.splice(0)) expect(complaint).toMatch(/CORS|ERR_FAILED|file:/);
});
