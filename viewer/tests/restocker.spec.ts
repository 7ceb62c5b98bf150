import { expectAccessible } from "./support/accessible.ts";
import { publishGame } from "./support/publish.ts";
import { expect, PHONE, test } from "./support/test.ts";
import type { Viewer } from "./support/viewer.ts";

const LEVEL = `##########
#E..T...C#
#...###..#
#.C....T.#
##########
emitter 2 3 8
emitter 8 1 18
`;
const SETTINGS = `
seats = 1
rules.level = "small.level"
bots = [{ name = "naive", source = "builtin:naive" }]
`;
/** That level twice, with the titles and the scale. A cell is 4 across. */
const WORLD = { width: 82.4, height: 25.28 };
const LEFT_EDGES = { player: 0.8, designer: 41.6 };

const publish = () => publishGame("restocker", SETTINGS, { "small.level": LEVEL });

/** Off the centre of the cell, where the hatching is. */
const placeOf = (viewer: Viewer, side: keyof typeof LEFT_EDGES, x: number, y: number) =>
  viewer.placeOf(LEFT_EDGES[side] + 4 * x + 1, 2.4 + 4 * y + 1, WORLD);

test("the player's map warms up beside the designer's", async ({ page, viewer }) => {
  await viewer.open(`${publish()}#tick=0`);
  const isRed = async (side: keyof typeof LEFT_EDGES) => {
    const [red = 0, green = 0, blue = 0] = await viewer.colorAt(await placeOf(viewer, side, 7, 1));
    return red > 2 * Math.max(green, blue);
  };
  await expect.poll(() => isRed("designer")).toBe(true);
  expect(await isRed("player")).toBe(false);
  await page.mouse.click(...(await placeOf(viewer, "designer", 7, 1)));
  await expect(viewer.panel("Selection")).toContainText("(7, 1)Heat0, too coldDesigner's17");

  await page.keyboard.press("End");
  await expect(viewer.panel("Selection")).toContainText("Heat19");
  await expect.poll(() => isRed("player")).toBe(true);
});

test("the grade runs up to the recorded score, and fits a phone", async ({ page, viewer }) => {
  await page.setViewportSize(PHONE);
  await viewer.open(`${publish()}#tick=0`);
  const grade = viewer.panel("Grade");
  await expect(grade).toContainText("Traps0.0 / 1500 of 2 are armed");
  await expectAccessible(page);
  expect(await page.evaluate(() => document.body.scrollWidth)).toBe(PHONE.width);

  await page.keyboard.press("End");
  await expect(grade).toContainText("Traps150.0 / 1502 of 2 are armed");
  const recorded = await viewer.root.getByText(/^score /).innerText();
  const shown = await grade.getByRole("strong").innerText();
  expect(Math.abs(Number(shown) - Number(recorded.replace("score ", "")))).toBeLessThan(0.06);
});
