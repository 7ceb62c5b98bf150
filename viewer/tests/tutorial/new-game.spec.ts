import { type ChildProcess, execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { BINARY } from "../support/arena.ts";
import { serve } from "../support/server.ts";
import { Viewer } from "../support/viewer.ts";

const read = (path: string) => readFileSync(join(import.meta.dirname, "../../..", path), "utf8");

const folder = mkdtempSync(join(tmpdir(), "arena-tutorial-"));
const env = {
  ...process.env,
  PATH: `${dirname(BINARY)}${delimiter}${process.env.PATH}`,
  BROWSER: "true",
  TMPDIR: folder,
  ARENA_TOKEN: "",
};
let server: ChildProcess | undefined;

test.afterAll(() => {
  server?.kill("SIGKILL");
  rmSync(folder, { recursive: true });
});

/** Watches the game on the page to its end. */
async function watch(page: Page, hasPicture: boolean): Promise<void> {
  const viewer = new Viewer(page);
  await expect(viewer.root).toHaveAttribute("data-state", "ready");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Home");
  const shown = () =>
    hasPicture ? viewer.picture() : viewer.panel("Views and actions").innerText();
  await viewer.expectTick(0);
  const start = await shown();
  await page.keyboard.press("End");
  await expect(viewer.root).toContainText(/has four in a line|made no legal move|no move is left/);
  await expect.poll(shown).not.toBe(start);
}

test("the tutorial leads from an empty folder to a served contest", async ({ page }) => {
  let [source, url, token] = ["", "", ""];
  const typeIn = async (line: string) => {
    if (line === "arena serve") {
      const child = spawn(BINARY, ["serve", "--listen", "127.0.0.1:0"], { cwd: folder, env });
      child.stderr.resume();
      server = child;
      url = `${await once(child.stdout, "data")}`.trim().replace(/.* at /, "");
    } else if (line.startsWith("export ")) {
      env.ARENA_TOKEN = token;
    } else if (line.startsWith("arena ")) {
      const output = execSync(line.replace("URL", url), { cwd: folder, env, encoding: "utf8" });
      token = /arena_\S+/.exec(output)?.[0] ?? token;
    }
    if (!line.endsWith("--view")) return;
    const file = join(folder, readdirSync(folder).find((it) => it.endsWith(".html")) ?? "");
    await page.goto(`file://${file}`);
    await watch(page, source.includes("def draw"));
    rmSync(file);
  };

  for (const [, language, block = ""] of read("docs/new-game.md").matchAll(
    /```(\w+)\n(.*?)```/gs,
  )) {
    if (language === "python") {
      // The first is the whole file, and the second goes on the end of its class.
      source = source ? source.replace("\n\nif __name__", `\n${block}$&`) : block;
      writeFileSync(join(folder, "connect4.py"), source);
    }
    for (const line of language === "sh" ? block.trim().split("\n") : []) await typeIn(line);
  }
  expect(source).toBe(read("examples/games/connect4.py"));

  await page.goto(`${url}/rules.html`);
  await expect(page.getByRole("main")).toContainText("drop a disc into a column");
  await page.goto(url);
  await expect(page.getByRole("table").first()).toContainText("bob");
  await expect(page.getByRole("row").last()).toContainText(/3\s*idle/);
  await page.getByRole("link", { name: "Watch the leaders" }).click();
  await watch(page, true);

  const site = await serve(join(folder, "site"));
  await page.goto(`${site.url}games/${readdirSync(join(folder, "site/games"))[0]}`);
  await expect(new Viewer(page).root).toHaveAttribute("data-state", "ready");
  site.close();
});
