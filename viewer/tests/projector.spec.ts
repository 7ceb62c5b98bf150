import { expect } from "@playwright/test";
import { test } from "./support/contestant.ts";

test.use({
  viewport: { width: 1920, height: 1080 },
  tournament: `positions = 1
rules.max_ticks = 32
bots = [{ name = "rush", source = "builtin:rush" }, { name = "idle", source = "builtin:idle" }]`,
});

test("a short game is slowed down, under its players' figures", async ({ page, contest }) => {
  await page.goto(`${contest.url}/show`);
  // On its own, the game is not replaced by the next.
  await page.goto(`${contest.url}${await page.locator("iframe").getAttribute("src")}`);
  // These ticks last four seconds at their normal speed.
  await expect(page.locator("select[aria-label=Speed]")).toHaveValue("0.5");
  await expect(page.locator("[data-viewer]")).toHaveAttribute("data-ended", "true");
  const figures = page.locator(".v-players dd");
  await expect(figures).toHaveCount(10);
  await expect(figures).toHaveText(await page.locator(".v-seat dd").allTextContents());
  for (const figure of await figures.all()) await expect(figure).toBeInViewport({ ratio: 1 });
});
