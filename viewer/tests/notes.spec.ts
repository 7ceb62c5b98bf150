import { pathToFileURL } from "node:url";
import { arena } from "./support/arena.ts";
import { HOSTILE_NAME } from "./support/setup.ts";
import { gameOf, scratch, siteUrl } from "./support/site.ts";
import { expect, test } from "./support/test.ts";

/** The colour of the circle that `scribe.js` draws. */
const MAGENTA = [255, 0, 255];
const gameAt = (fragment: string) => siteUrl(`${gameOf(HOSTILE_NAME, "rush").page}#${fragment}`);

test("the log follows the game, and stays text", async ({ page, viewer }) => {
  await viewer.open(gameAt("tick=150"));
  const log = viewer.panel("Log");
  await expect(log.getByText("thought 150 <img src=x onerror=alert(1)>")).toBeInViewport();
  await expect(log).not.toContainText("thought 5 ");
  await expect(viewer.panel("Seats")).toContainText("<img src=x onerror=alert(1)>\"'/../🐑");
  await expect(page.locator("img")).toHaveCount(0);

  await log.getByRole("searchbox").fill("rejected");
  await expect(log).not.toContainText("thought");
  await log.getByRole("button", { name: "Go to tick 5", exact: true }).click();
  await viewer.expectTick(5);
});

test("a line of the log seeks, and so does the count of rejections", async ({ page, viewer }) => {
  await viewer.open(gameAt("tick=150"));
  await viewer.panel("Log").getByText("thought 148 ").click();
  await viewer.expectTick(148);
  await expect(page.locator(".v-rejection")).toHaveCount(1);
  await viewer.button("1 rejected").click();
  await viewer.expectTick(5);
});

test("Space plays after a click on a seat's view, and the view stays", async ({ page, viewer }) => {
  await viewer.open(gameAt("tick=0"));
  await viewer.button("View of seat 1").click();
  await page.keyboard.press("Space");
  await expect.poll(() => viewer.tick()).toBeGreaterThan(0);
  await expect(viewer.button("View of seat 1")).toHaveAttribute("aria-pressed", "true");
});

test("drawings can be hidden, and a rival's view has no notes", async ({ viewer }) => {
  await viewer.open(gameAt("tick=10"));
  expect(await viewer.shareOf(MAGENTA)).toBeGreaterThan(0);
  await viewer.button("Show drawings").click();
  await expect.poll(() => viewer.shareOf(MAGENTA)).toBe(0);
  await viewer.button("Show drawings").click();
  await expect.poll(() => viewer.shareOf(MAGENTA)).toBeGreaterThan(0);

  await viewer.button("View of seat 1").click();
  await expect.poll(() => viewer.shareOf(MAGENTA)).toBe(0);
  await expect(viewer.panel("Log")).not.toContainText("thought");
});

test("a fault is marked on the timeline", async ({ page, viewer }) => {
  await viewer.open(gameAt("tick=0"));
  await viewer.button("Fault of seat 0 at tick 200").click();
  await viewer.expectTick(200);
  await expect(viewer.panel("Log")).toContainText("Fault");
  await page.keyboard.press("End");
  await expect(viewer.root.getByRole("heading", { name: /rush wins$/ })).toBeVisible();
  await expect(viewer.root.locator(".v-reason")).toContainText("crashed at tick 200");
  const { checksum } = gameOf(HOSTILE_NAME, "rush");
  await expect(page.locator("[data-checksum=reached]")).toHaveText(checksum);
});

test("an exported file plays from disk, with its log and drawings", async ({ page, viewer }) => {
  const bots = ["exec:node scribe.mjs", "builtin:idle"];
  const game = JSON.parse(arena(scratch(), "play", ...bots, "--replay", "game.replay", "--json"));
  arena(scratch(), "replay", "view", "game.replay", "--export", "game.html", "--with-logs");

  await viewer.open(`${pathToFileURL(scratch("game.html"))}#tick=42`);
  await expect(viewer.panel("Log").getByText("thought 42 ")).toBeInViewport();
  expect(await viewer.shareOf(MAGENTA)).toBeGreaterThan(0);
  await viewer.button("Go to the end").click();
  await expect(page.locator("[data-checksum=reached]")).toHaveText(game.checksum);
});
