import { gameOf, siteUrl } from "./support/site.ts";
import { expect, PHONE, test } from "./support/test.ts";

const FOG = [9, 12, 17];
const gameAt = (fragment: string) => siteUrl(`${gameOf("rush", "tanks").page}#${fragment}`);

test("a visitor goes from the leaderboard to the end of a game", async ({ page, viewer }) => {
  const game = gameOf("rush", "tanks");
  await page.goto(siteUrl("index.html"));
  await page.getByRole("link", { name: "Cross table" }).click();
  await page.locator("tbody tr", { hasText: "rush" }).locator("td a").first().click();
  await page.getByRole("link", { name: "Position 0" }).click();
  await expect(page.locator("[data-poster] canvas")).toHaveCount(2);
  await page.getByRole("link", { name: "Watch game 1" }).click();

  await expect(viewer.root).toHaveAttribute("data-state", "ready");
  await expect.poll(() => viewer.tick()).toBeGreaterThan(5);
  await viewer.button("Pause").click();
  await page.getByRole("slider").fill("1200");
  await viewer.expectTick(1200);
  await viewer.button("View of seat 1").click();
  await expect(page).toHaveURL(/#tick=1200&seat=1$/);

  await page.getByLabel("Speed").selectOption("64");
  await viewer.button("Play").click();
  await viewer.expectTick(game.ticks);
  await expect(page.locator("[data-checksum=reached]")).toHaveText(game.checksum);
  await expect(page.locator("[data-checksum=recorded]")).toHaveText(game.checksum);
  await expect(viewer.button("Play")).toBeVisible();
});

test("a seat's view hides what that seat never saw", async ({ viewer }) => {
  await viewer.open(gameAt("tick=0"));
  const rival = viewer.panel("Seats").getByRole("listitem").nth(1);
  const rivalLines = viewer.panel("Charts").getByRole("img", { name: "Seat 1" });
  await expect(rival).toContainText("Minerals600");
  await expect(rivalLines).toHaveCount(4);
  expect(await viewer.shareOf(FOG)).toBeLessThan(0.01);

  await viewer.button("View of seat 0").click();
  await expect(rival).not.toContainText("600");
  await expect(rivalLines).toHaveCount(0);
  expect(await viewer.shareOf(FOG)).toBeGreaterThan(0.85);

  await viewer.button("View all").click();
  await expect(rival).toContainText("Minerals600");
});

test("the keyboard drives playback", async ({ page, viewer }) => {
  await viewer.open(gameAt("tick=100"));
  const ticksAfter = {
    ArrowRight: 101,
    "Shift+ArrowRight": 181,
    ArrowLeft: 180,
    j: 100,
    End: gameOf("rush", "tanks").ticks,
    Home: 0,
  };
  for (const [key, tick] of Object.entries(ticksAfter)) {
    await page.keyboard.press(key);
    await viewer.expectTick(tick);
  }
  await page.keyboard.press("]");
  await expect(page.getByLabel("Speed")).toHaveValue("8");
  await page.keyboard.press("v");
  await expect(viewer.button("View of seat 0")).toHaveAttribute("aria-pressed", "true");
  await page.keyboard.press("Space");
  await expect.poll(() => viewer.tick()).toBeGreaterThan(0);
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Play or pause");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
});

test("a link names a tick and a seat", async ({ page, context, viewer }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await viewer.open(gameAt("tick=1234&seat=1"));
  await viewer.expectTick(1234);
  await expect(viewer.button("Play")).toBeVisible();
  await expect(viewer.button("View of seat 1")).toHaveAttribute("aria-pressed", "true");

  await viewer.button("Forward one tick").click();
  await viewer.button("Copy link").click();
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(copied).toBe(gameAt("tick=1235&seat=1"));

  await page.goto(gameAt("tick=99999999999999999999999&seat=7"));
  await viewer.expectTick(gameOf("rush", "tanks").ticks);
  await expect(viewer.button("View all")).toHaveAttribute("aria-pressed", "true");
});

test("a game waits for those who prefer reduced motion", async ({ page, viewer }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await viewer.open(gameAt(""));
  await expect(viewer.button("Play")).toBeVisible();
  await viewer.expectTick(0);
});

test("an object is selected by keyboard or by a click", async ({ page, viewer }) => {
  await viewer.open(gameAt("tick=0"));
  const selection = viewer.panel("Selection");
  await page.keyboard.press("n");
  await expect(selection).toContainText("Control center");
  await expect(selection).toContainText("1,700 / 1,700");
  const place = await selection.getByText(/^\d+, \d+$/).innerText();
  const [x = 0, y = 0] = place.split(",").map(Number);

  await page.keyboard.press("Escape");
  await expect(selection).not.toContainText("Control center");
  await page.mouse.click(...(await viewer.placeOf(x, y)));
  await expect(selection).toContainText("Control center");
  await page.getByRole("slider").fill("20");
  await expect(selection).toContainText("Train a worker");

  await viewer.button("View of seat 1").click();
  await expect(selection).toContainText("not in view");
});

test("the map pans and zooms by wheel, drag and keys", async ({ page, viewer }) => {
  await viewer.open(gameAt("tick=0"));
  const whole = await viewer.picture();
  const [x, y] = await viewer.placeOf(512, 512);
  const drag = async () => {
    await page.mouse.down();
    await page.mouse.move(x + 60, y + 40);
    await page.mouse.up();
  };
  await page.mouse.move(x, y);
  const press = (key: string) => () => page.keyboard.press(key);
  for (const move of [() => page.mouse.wheel(0, -400), drag, press("d"), press("+")]) {
    const before = await viewer.picture();
    await move();
    await expect.poll(async () => (await viewer.picture()) === before).toBe(false);
  }
  await page.keyboard.press("0");
  expect((await viewer.picture()) === whole).toBe(true);
});

test("a click on a chart seeks", async ({ viewer }) => {
  await viewer.open(gameAt("tick=0"));
  await viewer.panel("Charts").locator(".v-plot").first().click();
  const { ticks } = gameOf("rush", "tanks");
  await expect.poll(async () => (await viewer.tick()) / ticks).toBeCloseTo(0.5, 1);
});

test("the map and the controls fit a desktop's window", async ({ page, viewer }) => {
  await viewer.open(gameAt("tick=0"));
  await expect(viewer.map).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole("group", { name: "Playback" })).toBeInViewport({ ratio: 1 });
});

test.describe("on a touch screen", () => {
  test.use({ viewport: PHONE, hasTouch: true });

  test("a pinch zooms", async ({ page, context, viewer }) => {
    await viewer.open(gameAt("tick=0"));
    const whole = await viewer.picture();
    const [x, y] = await viewer.placeOf(512, 512);
    const fingers = (gap: number) => [-gap, gap].map((offset, id) => ({ x: x + offset, y, id }));
    const screen = await context.newCDPSession(page);
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(20) });
    await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(80) });
    await expect.poll(async () => (await viewer.picture()) === whole).toBe(false);
  });
});
