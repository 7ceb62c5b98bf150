import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expectAccessible } from "./support/accessible.ts";
import { publishGame } from "./support/publish.ts";
import { expect, PHONE, test } from "./support/test.ts";
import type { Viewer } from "./support/viewer.ts";

const MAP = ".~.#\n....\n@...\n";
const PACKAGES =
  "[((1,1), [Mk {uid=7, dest=(1,3), weight=12}, Mk {uid=8, dest=(4,2), weight=30}])]";
/** That map, in its ring of wall. */
const BOARD = { width: 6, height: 5 };

const SOLO = `
seats = 1
rules = { map = "small.map", packages = "small.packs" }
bots = [{ name = "porter", source = "exec:node porter.mjs" }]
`;

const couriers = (seats: number) => {
  const bot = (_: unknown, seat: number) => `{ name = "bot ${seat}", source = "builtin:courier" }`;
  return `seats = ${seats}\nrules.max_ticks = 10\nbots = [${Array.from({ length: seats }, bot)}]`;
};

const FILES = {
  "small.map": MAP,
  "small.packs": PACKAGES,
  "porter.mjs": readFileSync(join(import.meta.dirname, "support/porter.js"), "utf8"),
};

const publish = (settings: string, pages?: string) =>
  publishGame("delivery", settings, FILES, pages);

const placeOf = (viewer: Viewer, x: number, y: number) =>
  viewer.placeOf(x + 0.5, BOARD.height - y - 0.5, BOARD);

test("a lone robot is followed from its pile to the water", async ({ page, viewer }) => {
  await viewer.open(`${publish(SOLO)}#tick=2`);
  const selection = viewer.panel("Selection");
  await page.mouse.click(...(await placeOf(viewer, 1, 1)));
  await expect(selection.getByRole("heading", { name: "Pile" })).toBeVisible();
  await expect(selection.getByRole("listitem")).toHaveText(["8weight 30 → (4, 2)"]);

  await page.mouse.click(...(await placeOf(viewer, 1, 2)));
  await expect(selection).toContainText("Last bid-5");
  await expect(selection).toContainText("Load12 / 50");
  await expect(selection.getByRole("listitem")).toHaveText(["7weight 12 → (1, 3)"]);

  await page.keyboard.press("End");
  await expect(selection).toContainText("Drowned");
  await expect(viewer.panel("Seat")).toContainText("Delivered12");
  await expect(viewer.root.getByRole("heading", { name: "Game over" })).toBeVisible();
  await expect(viewer.root).toContainText("The checksums match");
  await expect(viewer.root).not.toContainText("wins");
});

test("a bot's drawings are in the board's coordinates", async ({ viewer }) => {
  await viewer.open(`${publish(SOLO)}#tick=1`);
  const rim = await placeOf(viewer, 3.25, 1);
  const isMagenta = ([red = 0, green = 0]: number[]) => red > green + 80;
  await expect.poll(async () => isMagenta(await viewer.colorAt(rim))).toBe(true);
});

test("a seat's view hides its rivals' figures and the far piles", async ({ page, viewer }) => {
  await viewer.open(`${publish(couriers(3))}#tick=5`);
  const seats = viewer.panel("Seats").getByRole("listitem");
  await expect(viewer.panel("Seats")).not.toContainText("hidden");
  const everything = await viewer.picture();

  await viewer.button("View of seat 1").click();
  await expect(seats.nth(0)).toContainText("DeliveredhiddenMoneyhiddenLoadhidden");
  await expect(seats.nth(1)).toContainText("Money9,995");
  expect(await viewer.picture()).not.toBe(everything);
  await page.keyboard.press("N");
  await expect(viewer.panel("Selection")).toContainText("Last bidhidden");
});

test("a bout's games have posters", async ({ page }) => {
  await page.goto(publish(couriers(2), "bouts"));
  await expect(page.locator("[data-poster] canvas")).toHaveCount(2);
});

test("twenty seats leave room for the inspector, and fit a phone", async ({ page, viewer }) => {
  await viewer.open(`${publish(couriers(20))}#tick=10`);
  await expect(viewer.panel("Seats").getByRole("listitem")).toHaveCount(20);
  await expect(viewer.panel("Selection")).toBeInViewport();
  await expectAccessible(page);

  await page.setViewportSize(PHONE);
  await expect.poll(() => page.evaluate(() => document.body.scrollWidth)).toBe(PHONE.width);
});
