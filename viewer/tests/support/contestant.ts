import { test as base, expect, type Page } from "@playwright/test";
import { expectAccessible } from "./accessible.ts";
import { Contest } from "./contest.ts";

/** Gives each test a contest of its own. */
export const test = base.extend<{ tournament: string; contest: Contest }>({
  tournament: ["", { option: true }],
  contest: async ({ tournament }, use) => {
    const contest = await Contest.open(tournament);
    await use(contest);
    await contest.close();
  },
});

export async function signIn(page: Page, address: string, token: string): Promise<void> {
  await page.goto(address);
  await page.getByLabel("Token").fill(token);
  await page.getByRole("button", { name: "Sign in" }).click();
}

export async function expectUsable(page: Page): Promise<void> {
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
}
