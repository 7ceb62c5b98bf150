import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { expectAccessible } from "./support/accessible.ts";
import { expectUsable, signIn, test } from "./support/contestant.ts";

test.use({
  viewport: { width: 1920, height: 1080 },
  tournament: `name = "Autumn term"
game = "corewar"
positions = 2
rules = { rounds = 1, core_size = 800, cycles = 2000 }
bots = [{ name = "stone", source = "builtin:stone" }, { name = "imp", source = "builtin:imp" }]
[server]
deadline = 2990-01-01T00:00:00Z
ladder_bouts = 4
final = { format = "swiss", rounds = 3, playoff = 4 }`,
});

const TEAMS = ["Red", "Blue", "Green", "Gold", "Grey"];
const ROSTER = TEAMS.flatMap((team, index) =>
  ["Ada", "Bo"].map((name) => `${name} of ${team},${name}${index},${team},${"AB"[index % 2]}`),
);

function bomber(number: number): File {
  const source = `;redcode-94\nadd #${4 + 12 * number}, 3\nmov 2, @2\njmp -2\ndat #0, #0\n`;
  return new File([source], "bomber.red");
}

/** From the page that offers them. No cell of these marks holds a comma. */
async function downloadMarks(page: Page): Promise<Record<string, string>[]> {
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download marks.csv" }).click();
  const text = readFileSync(await (await download).path(), "utf8").trim();
  const [header = [], ...rows] = text.split("\n").map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(header.map((key, index) => [key, row[index] ?? ""])));
}

/** Holds back the page's requests for `urls`, until the function that it gives is called. */
async function hold(page: Page, urls: string): Promise<() => Promise<void>> {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(urls, (route) => released.then(() => route.continue()));
  return () => {
    release();
    return page.unrouteAll({ behavior: "wait" });
  };
}

async function expectToFillTheScreen(page: Page): Promise<void> {
  for (const part of await page.locator("main :is(tr, .slot, iframe, h1)").all()) {
    await expect(part).toBeInViewport({ ratio: 0.99 });
  }
}

test("a teacher runs a term, from the roster to the marks", async ({ page, browser, contest }) => {
  test.slow();
  contest.write("roster.csv", ["Name,ID,Team,Section", ...ROSTER].join("\n"));
  const tokens: string[] = contest
    .admin("import", "roster.csv")
    .added.map(({ token }: { token: string }) => token);
  const tokenOf = (team: number, member = 0) => tokens[2 * team + member] ?? "";
  const student = await (await browser.newContext()).newPage();
  const audience = await (await browser.newContext()).newPage();
  await signIn(student, `${contest.url}/me`, tokenOf(0, 1));
  await signIn(page, `${contest.url}/me`, contest.admin("add-user", "eve", "--organiser").token);

  const takeCheckpoint = async (name: string) => {
    await page.goto(`${contest.url}/organiser`);
    await page.getByLabel("such as week-1").fill(name);
    await page.getByRole("button", { name: "Take a checkpoint" }).click();
    await page.locator(`#checkpoint-${name}`).getByRole("link", { name: "Marks" }).click();
    const marks = await downloadMarks(page);
    const own = student.locator("#checkpoints li", { hasText: name });
    await expect(own).toContainText(`${marks[1]?.points} of 4 points`);
    return marks;
  };

  await test.step("the first checkpoint leaves out the team that has not submitted", async () => {
    for (const team of [0, 1, 2, 3]) await contest.enter(tokenOf(team), bomber(team));
    const marks = await takeCheckpoint("week-1");
    expect(marks.filter((it) => it.status === "not_assessed").map((it) => it.team)).toEqual([
      "Grey",
      "Grey",
    ]);
    await student.getByRole("link", { name: "week-1" }).click();
    await student.getByRole("link", { name: "Position 0" }).first().click();
    await student.getByRole("link", { name: "Watch game 1" }).click();
    await expect(student.locator("[data-viewer]")).toHaveAttribute("data-state", "ready");
    await student.getByRole("link", { name: "My page" }).click();
  });

  await test.step("the projector plays the leaders' games beside the standings", async () => {
    await audience.goto(`${contest.url}/show`);
    await expect(audience.locator(".leaders tbody tr")).toHaveCount(6);
    await expect(audience.frameLocator("iframe").locator(".v-players dl")).toHaveText([
      /Rounds won/,
      /Rounds won/,
    ]);
    const first = await audience.locator("iframe").getAttribute("src");
    await expect(audience.locator("iframe")).not.toHaveAttribute("src", first ?? "", {
      timeout: 60_000,
    });
    await expectToFillTheScreen(audience);
  });

  await test.step("that team gets an extension, and the second checkpoint has it", async () => {
    await contest.enter(tokenOf(0, 1), bomber(9));
    contest.admin("deadline", "now");
    await page.goto(`${contest.url}/organiser`);
    await expectUsable(page);
    await page.locator("#totals div", { hasText: "With no bot" }).getByRole("link").last().click();
    await expect(page.locator("#people tbody tr")).toHaveCount(2);
    await page.getByRole("link", { name: "Ada of Grey" }).click();
    await page.getByRole("button", { name: "Give the extension" }).click();
    await expect(page.getByRole("button", { name: "End it now" })).toBeVisible();
    await expectUsable(page);
    await contest.enter(tokenOf(4, 1), bomber(4));
    await page.getByRole("button", { name: "End it now" }).click();
    const marks = await takeCheckpoint("week-2");
    expect(marks[0]?.version).toBe("2");
    expect(marks[8]).toMatchObject({ status: "playing", late: "false", used_extension: "true" });
  });

  const { meetings, standings } = contest.admin("final");
  await test.step("each press of a key plays or reveals a meeting", async () => {
    await page.goto(`${contest.url}/show`);
    await expect(audience.locator("#caption")).toContainText("The knock-out");
    for (const [index, { name, winner }] of meetings.slice(-4).entries()) {
      // A game that has not loaded cannot end, and so cannot reveal its meeting.
      const loadGames = await hold(page, "**/show/final/*");
      await page.keyboard.press("Space");
      // As a list, since the caption that it replaces may have two headings.
      await expect(page.locator("#caption h2")).toHaveText([name]);
      expect((await contest.api("contest", tokenOf(0))).revealed).toBe(index);
      // The first game is left to end by itself.
      if (index > 0) await page.keyboard.press("PageDown");
      await loadGames();
      for (const screen of [page, audience]) {
        await expect(screen.locator(".through")).toHaveCount(index + 1, { timeout: 60_000 });
        await expect(screen.locator("#caption strong")).toHaveText(winner);
      }
    }
    await expect(page.locator("#caption")).toContainText(`The champion${standings[0].name}`);
    await expectToFillTheScreen(page);
    await expectAccessible(page);
  });

  await test.step("the marks agree with the pages", async () => {
    await page.goto(`${contest.url}/organiser/marks`);
    const marks = await downloadMarks(page);
    await audience.goto(contest.url);
    for (const { team = "", rank = "", points = "" } of marks) {
      const cells = audience.locator("tr", { hasText: team }).locator("td");
      await expect(cells.nth(0)).toHaveText(rank);
      await expect(cells.nth(1)).toHaveText(points);
    }
    await expect(student.locator("#standing")).toContainText(`Final rank${marks[1]?.rank} of 7`);
    await audience.getByRole("link", { name: "B", exact: true }).click();
    await expect(audience.locator("tbody tr")).toHaveCount(2);
    for (const tab of ["Rounds", "Bracket"]) {
      await audience.getByRole("link", { name: tab }).click();
      await expectUsable(audience);
    }
    await audience.locator("a.slot").first().click();
    await expect(audience.locator("h2#knockout")).toHaveText("Semi-final");
  });
});
