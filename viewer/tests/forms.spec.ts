import { expect } from "@playwright/test";
import type { Contest } from "./support/contest.ts";
import { signIn, test } from "./support/contestant.ts";

test.use({
  tournament: `game = "corewar"\nformat = "dynahill"\nrules.rounds = 2\nserver.interval_seconds = 1`,
});

function enter(contest: Contest, token: string, name: string): Promise<number> {
  return contest.enter(token, new File([`;redcode-94\n;name ${name}\nmov 0, 1\n`], "imp.red"));
}

test("whoever signs up twice, having lost the first answer, sees their token", async ({
  page,
  contest,
}) => {
  await page.goto(`${contest.url}/start?code=${contest.admin("invite").code}`);
  await page.getByLabel("Name").fill("ann");
  // On a slow line, the second click of two makes the browser drop the first answer.
  await page.route("**/sign-up", async (route) => {
    await fetch(route.request().url(), {
      method: "POST",
      headers: { "content-type": "application/x-www-form-urlencoded" },
      body: route.request().postData(),
    });
    await route.continue();
  });
  await page.getByRole("button", { name: "Sign up" }).click();
  const token = await page.locator("pre").innerText();
  expect((await contest.api("me", token)).name).toBe("ann");
  await page.getByRole("link", { name: "Go to your page" }).click();
  await expect(page.getByRole("heading", { name: "ann" })).toBeVisible();
});

test("a control keeps its target while the page is updated", async ({ page, contest }) => {
  const { token } = contest.admin("add-user", "ann");
  const rival = contest.admin("add-user", "bob").token;
  await enter(contest, token, "First");
  const early = await enter(contest, rival, "Early");
  await enter(contest, rival, "Wanted");
  await signIn(page, `${contest.url}/me`, token);
  await page.getByText("Retire…").click();
  await page.getByLabel("Opponent").selectOption("Wanted");

  await contest.api(`submissions/${early}/retire`, rival, "");
  await enter(contest, token, "Second");
  await expect(page.getByText("Version 2 is playing")).toBeVisible();
  await expect(page.getByLabel("Opponent")).toHaveValue("Wanted");
  await page.getByRole("button", { name: "Retire it for good" }).click();
  await expect(page.locator("#versions li", { hasText: "First" })).toContainText("retired");
  await expect(page.locator("#versions li", { hasText: "Second" })).toContainText("active");

  await page.getByText("Withdraw…").click();
  await expect(page.getByText("cannot be undone")).toBeVisible();
  await page.getByRole("button", { name: "Withdraw for good" }).click();
  await expect(page.getByText("You are out")).toBeVisible();
});
