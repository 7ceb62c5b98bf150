import { basename } from "node:path";
import type { Page } from "@playwright/test";
import { battleOf, siteUrl } from "./support/site.ts";
import { expect, test } from "./support/test.ts";
import type { Viewer } from "./support/viewer.ts";

/** A hundred cells by eighty, and a margin of one. */
const CORE = { width: 102, height: 82 };

const battleAt = (fragment: string) => siteUrl(`${battleOf("imp", "paper").page}#${fragment}`);
const roundField = (page: Page) => page.getByRole("spinbutton", { name: "Round" });
const slider = (page: Page) => page.getByRole("slider", { name: "Cycle" });

async function expectMoment(page: Page, round: number, cycle: number): Promise<void> {
  const spoken = `round ${round}, cycle ${cycle.toLocaleString("en")}`;
  await expect(slider(page)).toHaveAttribute("aria-valuetext", spoken);
  await expect(slider(page)).toHaveValue(`${cycle}`);
  await expect(roundField(page)).toHaveValue(`${round}`);
}

async function clickCell(page: Page, viewer: Viewer, address: number): Promise<void> {
  const [x, y] = [(address % 100) + 1.5, Math.floor(address / 100) + 1.5];
  await page.mouse.click(...(await viewer.placeOf(x, y, CORE)));
  await expect(viewer.panel("Selection").getByRole("heading", { level: 3 })).toHaveText(
    `Cell ${address}`,
  );
}

test("a visitor goes from a poster to the end of a battle", async ({ page, viewer }) => {
  const battle = battleOf("stone", "paper");
  await page.goto(siteUrl(battle.boutPage));
  await expect(page.locator("[data-poster] canvas")).toHaveCount(2);
  await page
    .locator(`a[href$="${basename(battle.page)}"]`)
    .first()
    .click();
  await expect(viewer.root).toHaveAttribute("data-state", "ready");
  await expect.poll(() => viewer.tick()).toBeGreaterThan(100);
  await expect(viewer.panel("Charts").getByRole("heading", { level: 3 })).toHaveText([
    "Rounds won",
  ]);
  await expect(viewer.panel("Log")).toBeHidden();

  await viewer.button("Go to the end").click();
  await expect(roundField(page)).toHaveValue("10");
  await expect(page.locator("[data-checksum=reached]")).toHaveText(battle.checksum);
  await expect(page.locator("[data-checksum=recorded]")).toHaveText(battle.checksum);
  for (const [seat, { score }] of battle.seats.entries()) {
    const card = viewer.panel("Seats").getByRole("listitem").nth(seat);
    await expect(card).toContainText(`Rounds won${score}`);
  }
});

test("any round is reached by button, key, number, link or chart", async ({ page, viewer }) => {
  await viewer.open(battleAt("round=7"));
  await expectMoment(page, 7, 0);
  await viewer.button("Next round").click();
  await expectMoment(page, 8, 0);
  await page.keyboard.press("<");
  await expectMoment(page, 7, 0);

  await page.keyboard.press("r");
  await page.keyboard.type("10\n");
  await expectMoment(page, 10, 0);
  await expect(viewer.button("Next round")).toBeDisabled();
  await roundField(page).fill("-4");
  await page.keyboard.press("Enter");
  await expectMoment(page, 1, 0);

  await viewer.panel("Charts").locator(".v-plot").first().click();
  await expect(roundField(page)).toHaveValue(/^[2-9]$/);
  await page.goto(battleAt("round=999"));
  await expectMoment(page, 10, 0);
});

test("the slider covers one round, and steps cross into the next", async ({ page, viewer }) => {
  await viewer.open(battleAt("round=2"));
  const start = await viewer.tick();
  await slider(page).fill("50");
  await viewer.expectTick(start + 50);
  await viewer.button("Forward one cycle").click();
  await expectMoment(page, 2, 51);
  await expect(page).toHaveURL(new RegExp(`#tick=${start + 51}$`));

  const length = Number(await slider(page).getAttribute("max"));
  const outcome = viewer.root.getByRole("status").filter({ hasText: /round 2 /i });
  await page.keyboard.press("e");
  await expectMoment(page, 2, length);
  await expect(outcome).toContainText(`after ${length.toLocaleString("en")} cycles`);
  await page.keyboard.press("ArrowRight");
  await expectMoment(page, 3, 0);
  await expect(outcome).toHaveCount(0);
});

test("playback rests at the end of a round, and then goes on", async ({ page, viewer }) => {
  await viewer.open(battleAt("round=2"));
  const end = (await viewer.tick()) - 1;
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  for (const key of ["ArrowLeft", "ArrowLeft", "k"]) await page.keyboard.press(key);
  await page.clock.runFor(1000);
  await viewer.expectTick(end);
  await page.clock.runFor(1000);
  await expect(roundField(page)).toHaveValue("2");
});

test("a click on a cell shows its instruction, owner and process", async ({ page, viewer }) => {
  await viewer.open(battleAt("round=3"));
  const selection = viewer.panel("Selection");
  const facts = selection.getByRole("definition");
  await clickCell(page, viewer, 0);
  await expect(facts).toHaveText(["MOV.I $0, $1", "Loaded", "Just now", /imp. runs this next/]);
  await expect(selection.getByRole("listitem").first()).toHaveText("7996DAT.F $0, $0");

  await clickCell(page, viewer, 1);
  await expect(facts).toHaveText(["DAT.F $0, $0", "None", "None"]);
  const before = await viewer.picture();
  await viewer.button("Forward one cycle").click();
  await expect(facts).toHaveText(["MOV.I $0, $1", "Written", "Just now", /imp. runs this next/]);
  expect((await viewer.picture()) === before).toBe(false);
  await slider(page).fill("10");
  await expect(facts).toHaveText(["MOV.I $0, $1", "Executed", "8 cycles ago", "None"]);
  const imp = viewer.panel("Seats").getByRole("listitem").first();
  await expect(imp).toContainText("Cells owned11");
});

test("the keyboard reaches cells, and numbers are signed", async ({ page, viewer }) => {
  await viewer.open(battleAt("tick=0"));
  const selection = viewer.panel("Selection");
  const cellsAfter = { x: 0, p: 7999, "Shift+ArrowDown": 99, n: 100, "Shift+ArrowUp": 0 };
  for (const [key, address] of Object.entries(cellsAfter)) {
    await page.keyboard.press(key);
    await expect(selection.getByRole("heading", { level: 3 })).toHaveText(`Cell ${address}`);
  }
  await page.keyboard.press("x");
  await expect(selection).toContainText(/paper. runs this next/);
  await expect(selection.getByRole("list")).toContainText(/[$#@<>*{}]-\d/);
});

test("a picture does not depend on the frames before it", async ({ page, viewer }) => {
  await viewer.open(battleAt("tick=300"));
  const fresh = await viewer.picture();
  await page.keyboard.press("e");
  await expect.poll(async () => (await viewer.picture()) === fresh).toBe(false);
  await slider(page).fill("300");
  await expect.poll(async () => (await viewer.picture()) === fresh).toBe(true);
});
