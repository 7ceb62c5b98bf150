import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { expectAccessible } from "./support/accessible.ts";
import { arena, BINARY } from "./support/arena.ts";
import { scratch } from "./support/site.ts";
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

let [folder, url] = ["", ""];
let server: ChildProcess;

test.beforeEach(async () => {
  folder = mkdtempSync(scratch("contest-"));
  writeFileSync(join(folder, "tournament.toml"), CONTEST);
  const child = spawn(BINARY, ["serve", "--listen", "127.0.0.1:0"], {
    cwd: folder,
    stdio: ["ignore", "pipe", "ignore"],
  });
  server = child;
  url = `${await once(child.stdout, "data")}`.trim().replace(/.* at /, "");
});

test.afterEach(async () => {
  server.kill("SIGKILL");
  await once(server, "exit");
});

const admin = (...args: string[]) => JSON.parse(arena(folder, "admin", "--json", ...args));

async function signIn(page: Page, token: string): Promise<void> {
  await page.goto(url);
  await page.getByRole("link", { name: "My page" }).click();
  await page.getByLabel("Token").fill(token);
  await page.getByRole("button", { name: "Sign in" }).click();
}

async function upload(page: Page, contents: string): Promise<void> {
  const file = { name: "bot.wat", mimeType: "text/plain", buffer: Buffer.from(contents) };
  await page.getByLabel("Bot (.wasm or .py)").setInputFiles(file);
  await page.getByRole("button", { name: "Upload" }).click();
}

async function expectUsable(page: Page): Promise<void> {
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
}

test("a contestant signs in, mends a bot, sees it ranked and reads its log", async ({
  page,
  browser,
}) => {
  const complaints: string[] = [];
  page.on("pageerror", (error) => complaints.push(`${error}`));
  page.on("console", (it) => it.type() === "error" && complaints.push(it.text()));
  const spectator = await browser.newPage();
  await spectator.goto(url);
  await signIn(page, admin("add-user", "Zoë <i>").token);
  await expect(page.getByRole("heading", { name: "Zoë <i>" })).toBeVisible();

  await upload(page, THINKER.replace("(loop $more", "(loop $more unreachable"));
  await expect(page.getByText("in the trial game it had a fault")).toContainText("unreachable");
  await upload(page, THINKER);
  // Updates leave a form alone while it is being filled in.
  await page.getByLabel("Your number").fill("17");
  await expect(page.getByRole("link", { name: /^Rank \d of 2$/ })).toBeVisible();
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

test("a newcomer signs up on a phone, and the organiser holds the final", async ({ page }) => {
  await page.setViewportSize(PHONE);
  const { code } = admin("invite");
  await signIn(page, "not a token");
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

  await signIn(page, admin("add-user", "teacher", "--organiser").token);
  await expect(page.getByRole("row", { name: "bob" })).toContainText("playing");
  await expectUsable(page);
  for (const tab of ["Queue", "Rules", "Leaderboard"]) {
    await page.getByRole("link", { name: tab, exact: true }).click();
    await expectUsable(page);
  }
  admin("deadline", "now");
  admin("final");
  await page.getByRole("link", { name: "See its results" }).click();
  await page.getByRole("link", { name: "Watch the leaders" }).click();
  await expect(new Viewer(page).root).toHaveAttribute("data-state", "ready");
});
