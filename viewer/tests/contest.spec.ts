import { expect, type Page } from "@playwright/test";
import { expectUsable, signIn, test } from "./support/contestant.ts";
import { PHONE } from "./support/test.ts";
import { Viewer } from "./support/viewer.ts";

const CONTEST = `
name = "Club <cup>"
positions = 1
rules.max_ticks = 200
server.ladder_bouts = 3
bots = [{ name = "house", source = "builtin:random" }]
`;

/** Logs a thought, and answers {}, for each line that it reads. */
const THINKER = `(module
  (import "wasi_snapshot_preview1" "fd_read" (func $read (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
  (memory (export "memory") 2)
  (data (i32.const 0) "\\00\\01\\00\\00\\00\\00\\01\\00\\40\\00\\00\\00\\03\\00\\00\\00\\43\\00\\00\\00\\0f\\00\\00\\00")
  (data (i32.const 64) "{}\\na private plan\\n")
  (func (export "_start")
    (loop $more
      (drop (call $read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 32)))
      (if (i32.eqz (i32.load (i32.const 32))) (then return))
      (br_if $more (i32.ne (i32.load8_u offset=255 (i32.load (i32.const 32))) (i32.const 10)))
      (drop (call $write (i32.const 2) (i32.const 16) (i32.const 1) (i32.const 32)))
      (drop (call $write (i32.const 1) (i32.const 8) (i32.const 1) (i32.const 32)))
      (br $more))))`;

test.use({ tournament: CONTEST });

async function upload(page: Page, contents: string): Promise<void> {
  const file = { name: "bot.wat", mimeType: "text/plain", buffer: Buffer.from(contents) };
  await page.getByLabel("Bot (.wasm or .py)").setInputFiles(file);
  await page.getByRole("button", { name: "Upload" }).click();
}

test("a contestant signs in, mends a bot, sees it ranked and reads its log", async ({
  page,
  browser,
  contest,
}) => {
  const complaints: string[] = [];
  page.on("pageerror", (error) => complaints.push(`${error}`));
  page.on("console", (it) => it.type() === "error" && complaints.push(it.text()));
  const spectator = await browser.newPage();
  await spectator.goto(contest.url);
  await signIn(page, `${contest.url}/me`, contest.admin("add-user", "Zoë <i>").token);
  await expect(page.getByRole("heading", { name: "Zoë <i>" })).toBeVisible();

  await upload(page, THINKER.replace("(loop $more", "(loop $more unreachable"));
  await expect(page.getByText("in the trial game it had a fault")).toContainText("unreachable");
  await upload(page, THINKER);
  // Updates leave a form alone while it is being filled in.
  await page.getByLabel("Your number").fill("17");
  await expect(page.getByRole("link", { name: /^Ladder rank \d of 2$/ })).toBeVisible();
  await expect(page.getByRole("link", { name: "Bout 3" })).toBeVisible();
  await expect(page.getByLabel("Your number")).toBeFocused();
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("The number given is 17.")).toBeVisible();
  await expect(spectator.getByRole("region", { name: "Standings" })).toContainText("Zoë <i>");

  await page.getByRole("link", { name: "Bout 1" }).click();
  await page.getByRole("link", { name: "Watch game 1" }).click();
  const viewer = new Viewer(page);
  await expect(viewer.root).toHaveAttribute("data-state", "ready");
  await expect.poll(() => viewer.tick()).toBeGreaterThan(0);
  await expect(viewer.panel("Log")).toContainText("a private plan");
  await new Viewer(spectator).open(page.url());
  await expect(spectator.locator("body")).not.toContainText("a private plan");
  expect(complaints).toEqual([]);
});

test("a newcomer signs up on a phone, and the organiser holds the final", async ({
  page,
  contest,
}) => {
  await page.setViewportSize(PHONE);
  const { code } = contest.admin("invite");
  await signIn(page, `${contest.url}/me`, "not a token");
  await expect(page.getByRole("alert")).toContainText("That token is wrong");
  await expectUsable(page);
  await page.getByLabel("Name").fill("bob");
  await page.getByLabel("Invitation code").fill(code);
  await page.getByRole("button", { name: "Sign up" }).click();
  await expect(page.locator("pre")).toContainText("arena_");
  await page.getByRole("link", { name: "Go to your page" }).click();
  await upload(page, THINKER);
  await page.getByLabel("Opponent").selectOption("builtin:idle");
  await page.getByRole("button", { name: "Play" }).click();
  await expect(page.getByRole("link", { name: "see the bout" })).toBeVisible();
  await expectUsable(page);
  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(page.getByLabel("Token")).toBeVisible();

  await signIn(
    page,
    `${contest.url}/me`,
    contest.admin("add-user", "teacher", "--organiser").token,
  );
  await expect(page.getByRole("row", { name: "bob" })).toContainText("playing");
  await expectUsable(page);
  for (const tab of ["Queue", "Rules", "Leaderboard"]) {
    await page.getByRole("link", { name: tab, exact: true }).click();
    await expectUsable(page);
  }
  contest.admin("deadline", "now");
  contest.admin("final");
  await page.getByRole("link", { name: "See its results" }).click();
  await page.getByRole("link", { name: "Watch the leaders" }).click();
  await expect(new Viewer(page).root).toHaveAttribute("data-state", "ready");
});
