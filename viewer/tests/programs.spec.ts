import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expectAccessible } from "./support/accessible.ts";
import { arena } from "./support/arena.ts";
import { publishGame } from "./support/publish.ts";
import { scratch } from "./support/site.ts";
import { expect, PHONE, test } from "./support/test.ts";

// The first of these to run may build the Python interpreter.
test.setTimeout(600_000);

const HOSTILE = `<img src=x onerror=alert(1)>"</script>`;
const SQUARE = `<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"><rect width="1" height="1" fill="#0f0"/><script>alert(1)</script></svg>`;
const WORLD = { width: 10, height: 4 };

/** A runner crosses the picture in four ticks. Only seat 1 sees the red square. */
const RACE = `
from arena.game import SimultaneousGame

HOSTILE = ${JSON.stringify(HOSTILE)}

class Race(SimultaneousGame):
    __doc__ = HOSTILE + "\\n\\n" + HOSTILE
    size = (10, 4)
    ticks_per_second = 0.5
    images = {"green": "data:image/svg+xml;base64,${btoa(SQUARE)}"}

    def legal(self, seat): return [HOSTILE]
    def view(self, seat): return {"tick": self.tick, "you": seat}
    def play(self, actions):
        self.scores[0] += 2
        if self.tick == 3: self.win(0, HOSTILE)
    def backdrop(self, pen):
        pen.image(0, 3, 1, 1, "green")
    def draw(self, pen):
        pen.circle(1 + 2 * self.tick, 1, 0.4, color="#0000ff", id=HOSTILE, facts={HOSTILE: [HOSTILE], "Lap": self.tick})
        pen.rect(4, 3, 1, 1, color="#ff0000", seen_by=[1])
        pen.polygon([(6, 3), (7, 3), (7, 4)], color="url(https://example.org/a)")
        pen.text(8, 3, HOSTILE, size=0.1)

Race.run()
`;

const BOTS = `bots = [{ name = "a", source = "builtin:random" }, { name = "b", source = "builtin:idle" }]`;

const publish = (source: string, settings = BOTS, pages = "games") =>
  publishGame("game.py", settings, { "game.py": source }, pages);
const example = (name: string) =>
  readFileSync(join(import.meta.dirname, "../../examples/games", name), "utf8");

test("a piece glides, can be selected, and shows its facts as text", async ({ page, viewer }) => {
  await viewer.open(`${publish(RACE)}#tick=1`);
  const colorAt = async (x: number, y: number) => viewer.colorAt(await viewer.placeOf(x, y, WORLD));
  await expect.poll(() => colorAt(0.5, 3.5)).toEqual([0, 255, 0]);
  await page.mouse.click(...(await viewer.placeOf(3, 1, WORLD)));
  await expect(viewer.panel("Selection")).toContainText("Lap1");
  await expect(viewer.panel("Selection")).toContainText(HOSTILE);
  await page.keyboard.press("ArrowRight");
  await expect(viewer.panel("Selection")).toContainText("Lap2");

  // On no tick is the runner at an even x, so only gliding takes it there.
  await page.keyboard.press("Escape");
  await page.keyboard.press("Home");
  const places = await Promise.all([2, 4, 6, 8].map((x) => viewer.placeOf(x, 1, WORLD)));
  const isBetweenTicks = async () =>
    (await Promise.all(places.map((it) => viewer.colorAt(it)))).some((it) => `${it}` === "0,0,255");
  await page.keyboard.press("Space");
  await expect.poll(isBetweenTicks, { intervals: [20] }).toBe(true);
});

test("a seat's view has only its shapes, and the end gives the reason", async ({
  page,
  viewer,
}) => {
  await viewer.open(`${publish(RACE)}#tick=0&seat=0`);
  expect(await viewer.shareOf([255, 0, 0])).toBe(0);
  await page.keyboard.press("V");
  await expect.poll(() => viewer.shareOf([255, 0, 0])).toBeGreaterThan(0);
  await page.keyboard.press("End");
  await expect(viewer.root).toContainText(HOSTILE);
  await expect(viewer.panel("Seats")).toContainText("Score8");
  await expect(viewer.root.getByRole("img", { name: /Score/ })).toBeVisible();
  await expectAccessible(page);
});

test("a game with no picture shows its views and actions", async ({ page, viewer }) => {
  await viewer.open(`${publish(RACE.replace(/ {4}def backdrop.*\n\n/s, "\n"))}#tick=2`);
  const transcript = viewer.panel("Views and actions");
  await expect(transcript).toContainText(`"tick":2,"you":1`);
  await expect(transcript).toContainText(`plays${JSON.stringify([HOSTILE])}`);
  await page.keyboard.press("V");
  await expect(transcript).not.toContainText(`"you":1`);
  await expectAccessible(page);
  await page.setViewportSize(PHONE);
  await expect.poll(() => page.evaluate(() => document.body.scrollWidth)).toBe(PHONE.width);
});

test("a bout's page has posters, and the rules page has the game's own", async ({ page }) => {
  const url = publish(example("lanterns.py"), `rules.ticks = 10\n${BOTS}`, "bouts");
  await page.goto(url);
  await expect(page.locator("canvas")).toHaveCount(2);
  await expect(page.getByRole("main")).toContainText("the lanterns have gone out");
  await page.getByRole("link", { name: "Rules" }).click();
  await expect(page.getByRole("cell", { name: "Everyone's, by seat" })).toBeVisible();
  await expectAccessible(page);
});

test("one exported file has the pictures, and a bot's log and drawings", async ({ viewer }) => {
  const answer = `{"draw": [{"shape": "rect", "x": 0, "y": 0, "width": 2, "height": 2, "color": "#ff00ff"}]}`;
  const bot = `import sys\nfor line in sys.stdin:\n    print("a plan", file=sys.stderr)\n    print('${answer}', flush=True)`;
  writeFileSync(scratch("race.py"), RACE);
  writeFileSync(scratch("painter.py"), bot);
  const run = (command: string) => arena(scratch(), ...command.split(" "));
  run("play painter.py builtin:idle --game race.py --replay race.replay");
  run("replay view race.replay --export race.html --with-logs");
  await viewer.open(`file://${scratch("race.html")}#tick=2`);
  await expect(viewer.root).toContainText("a plan");
  for (const color of [
    [255, 0, 255],
    [0, 0, 255],
  ])
    await expect.poll(() => viewer.shareOf(color)).toBeGreaterThan(0);
});
