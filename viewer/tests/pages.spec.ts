import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/accessible.ts";
import { HOSTILE_NAME } from "./support/setup.ts";
import { battleOf, gameOf, pagesIn, siteUrl } from "./support/site.ts";
import { expect, PHONE, test } from "./support/test.ts";

const SCREENS = { wide: { width: 1440, height: 900 }, narrow: PHONE };

function everyKindOfPage(): string[] {
  const game = gameOf(HOSTILE_NAME, "rush");
  return [
    "index.html",
    "cross-table.html",
    "rules.html",
    ...pagesIn("bots"),
    ...pagesIn("pairings").slice(0, 1),
    game.boutPage,
    `${game.page}#tick=${game.ticks}`,
  ];
}

function coreWarPages(): string[] {
  const battle = battleOf(HOSTILE_NAME, "paper");
  return [
    "corewar/index.html",
    "corewar/rules.html",
    ...pagesIn("corewar/bots").slice(0, 1),
    battle.boutPage,
    "hill/index.html",
    "hill/rules.html",
    ...pagesIn("hill/bots"),
    ...pagesIn("hill/pairings").slice(0, 1),
    ...pagesIn("hill/bouts").slice(0, 1),
  ];
}

async function expectSound(page: Page): Promise<void> {
  await expectAccessible(page);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect.soft(width, page.url()).toBeLessThanOrEqual(page.viewportSize()?.width ?? 0);
  await expect(page.locator("img")).toHaveCount(0);
}

for (const [screen, viewport] of Object.entries(SCREENS)) {
  for (const colorScheme of ["light", "dark"] as const) {
    test.describe(`${screen} and ${colorScheme}`, () => {
      test.use({ viewport, colorScheme });

      test("every page is accessible, fits, and keeps names as text", async ({ page, viewer }) => {
        for (const path of everyKindOfPage()) {
          await page.goto(siteUrl(path));
          if (path.startsWith("games/")) await viewer.button("Hide the result").waitFor();
          await expectSound(page);
        }
        await viewer.button("Keys").click();
        await expectAccessible(page);
      });

      test("Core War's pages, the hill and the core view are as sound", async ({
        page,
        viewer,
      }) => {
        for (const path of coreWarPages()) {
          await page.goto(siteUrl(path));
          await expectSound(page);
        }
        await viewer.open(siteUrl(`${battleOf(HOSTILE_NAME, "paper").page}#round=2`));
        await page.keyboard.press("x");
        await page.keyboard.press("e");
        await expect(viewer.root.getByText(/round 2 .*after/i)).toBeVisible();
        await expectSound(page);
      });
    });
  }
}

test("a poster's arrival moves nothing", async ({ page }) => {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/engine.wasm", (route) => released.then(() => route.continue()));
  await page.goto(siteUrl(gameOf(HOSTILE_NAME, "rush").boutPage));
  const button = page.getByRole("link", { name: "Watch game 1" });
  const before = await button.boundingBox();
  release();
  await expect(page.locator("[data-poster] canvas")).toHaveCount(2);
  expect(await button.boundingBox()).toEqual(before);
});

test("a hill's chart shows its ranks on a phone", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await page.goto(siteUrl("hill/index.html"));
  await page.locator(".latest").scrollIntoViewIfNeeded();
  await expect(page.locator(".climbs .place").last()).toBeInViewport();
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("every page can be read", async ({ page }) => {
    for (const path of everyKindOfPage()) {
      await page.goto(siteUrl(path));
      await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
    }
    await expect(page.getByRole("link", { name: "download the replay" })).toBeVisible();
    await page.goto(siteUrl("index.html"));
    await expect(page.getByRole("table")).toContainText("<img src=x onerror=alert(1)>");
  });
});
