import { expect, type Page } from "@playwright/test";
import type { Contest } from "./support/contest.ts";
import { expectUsable, signIn, test } from "./support/contestant.ts";
import { PHONE } from "./support/test.ts";

// The first of these to run may build the Python interpreter.
test.setTimeout(600_000);
const SLOW = { timeout: 400_000 };

const HOUSE = `positions = 1\nserver.ladder_bouts = 2\nbots = [{ name = "house", source = "builtin:random" }]`;
const GAMES = { orts: "rules.max_ticks = 100", "a game program": `game = "connect4.py"` };

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const game = (page: Page) => page.frameLocator("#game iframe");
const code = (page: Page) => page.getByRole("textbox", { name: /^bot\./ });

async function addFirstLine(page: Page, line: string): Promise<void> {
  await code(page).press("Control+Home");
  await page.keyboard.press("Enter");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.insertText(line);
}

async function followInvitation(page: Page, contest: Contest): Promise<void> {
  await page.goto(`${contest.url}/start?code=${contest.admin("invite").code}`);
  await expectUsable(page);
  await page.getByLabel("Name").fill("Zoë");
  await press(page, "Sign up");
  await expect(page.locator("pre")).toContainText("arena_");
  await page.getByRole("link", { name: "Open the editor" }).click();
}

for (const [title, settings] of Object.entries(GAMES)) {
  test.describe(title, () => {
    test.use({ tournament: `${settings}\n${HOUSE}` });

    test("a newcomer goes from an invitation to a rank", async ({ page, contest }) => {
      const complaints: string[] = [];
      page.on("pageerror", (error) => complaints.push(`${error}`));
      page.on("console", (it) => it.type() === "error" && complaints.push(it.text()));
      const outcome = page.getByRole("status");
      await followInvitation(page, contest);
      await expect(code(page)).toContainText("import");
      await expect(page.locator('optgroup[label="House bots"] option')).toHaveText([/house/]);
      await expect(page.locator('optgroup[label="Built-in bots"]')).toContainText("builtin:idle");

      await addFirstLine(page, "import sys; print('my first thought', file=sys.stderr)");
      await press(page, "Try");
      await expect(outcome).toContainText(/Your bot (won|lost)|A tie/, SLOW);
      await expect(game(page).getByRole("region", { name: "Log" })).toContainText(
        "my first thought",
      );
      await expectUsable(page);

      await addFirstLine(page, "raise SystemExit");
      await press(page, "Try");
      await expect(outcome).toContainText("Your code ended without playing.");
      await code(page).press("Control+Home");
      await page.keyboard.insertText("# ");

      await addFirstLine(page, "1 / 0");
      await page.keyboard.press("Control+End");
      await page.keyboard.press("Control+Enter");
      await expect(outcome).toContainText("ZeroDivisionError");
      await press(page, 'File "bot.py", line 1');
      await expect(page.locator(".cm-activeLine")).toHaveText("1 / 0");
      await page.keyboard.insertText("# ");

      await press(page, "Submit");
      await expect(outcome).toHaveText("Version 1 is accepted. See how it does.");
      await page.getByRole("link", { name: "See how it does" }).click();
      await expect(page.getByRole("link", { name: /^\d of 2$/ })).toBeVisible();
      await expectUsable(page);
      for (const tab of ["Rules", "Start", "Leaderboard"]) {
        await page.getByRole("link", { name: tab, exact: true }).click();
        await expectUsable(page);
      }
      await expect(page.getByRole("region", { name: "Standings" })).toContainText("Zoë");
      expect(complaints).toEqual([]);
    });
  });
}

test.describe("Redcode", () => {
  test.use({ tournament: `game = "corewar"\nrules.rounds = 2`, colorScheme: "dark" });

  test("a draft survives a reload, a lost connection and an ended session", async ({
    page,
    context,
    contest,
  }) => {
    const outcome = page.getByRole("status");
    await page.setViewportSize(PHONE);
    await followInvitation(page, contest);
    await code(page).press("Control+End");
    await page.keyboard.insertText("; my idea");
    await page.reload();
    await expect(code(page)).toContainText("; my idea");

    await context.setOffline(true);
    await press(page, "Submit");
    await expect(outcome).toContainText("cannot be reached");
    await context.setOffline(false);

    const { token } = contest.admin("new-token", "Zoë");
    await press(page, "Try");
    await outcome.getByRole("link", { name: "Sign in again" }).click();
    await signIn(page, page.url(), token);
    await expect(code(page)).toContainText("; my idea");
    await press(page, "Try");
    await expect(game(page).locator("[data-viewer]")).toHaveAttribute("data-state", "ready");
    await expectUsable(page);

    await page.getByRole("button", { name: "Submit" }).dblclick();
    await expect(outcome).toContainText("Version 1 is accepted");
    expect((await contest.api("me", token)).submissions).toHaveLength(1);

    await page.getByLabel("Opponent").selectOption("Your version 1");

    await code(page).fill(";redcode-94\nmov 0, 1\njmp nowhere\nmov 0, 1");
    await press(page, "Try");
    await press(page, "line 3");
    await expect(page.locator(".cm-activeLine")).toHaveText("jmp nowhere");
    page.on("dialog", (dialog) => dialog.accept());
    await press(page, "Go back to the starter");
    await expect(code(page)).toContainText("A bomber");
    await expect(code(page)).not.toContainText("; my idea");
    await press(page, "Open my last submission");
    await expect(code(page)).toContainText("; my idea");
  });
});
