import { expectAccessible } from "./support/accessible.ts";
import { publishGame } from "./support/publish.ts";
import { expect, PHONE, test } from "./support/test.ts";

/** A square of four termini. Its routes have one segment each, and everyone counts as wealthy. */
const RULES =
  "columns = 2, rows = 2, termini = 4, max_route_segments = 1, wealthy_cash = 1, max_rounds = 3";
/** That board, in its margins. Its junctions are at x = 5 and 15, and y = 8 and 18. */
const WORLD = { width: 20, height: 26 };

function publish(seats: number): string {
  const bot = (_: unknown, seat: number) => `{ name = "bot ${seat}", source = "builtin:default" }`;
  const bots = Array.from({ length: seats }, bot);
  return publishGame("transit", `seats = ${seats}\nrules = { ${RULES} }\nbots = [${bots}]`);
}

test("a courier is asked, takes the first offer, and its route can be inspected", async ({
  page,
  viewer,
}) => {
  await viewer.open(`${publish(2)}#tick=0`);
  const prompt = viewer.root.getByText(/picks a destination/);
  const [, junction, payoff] = /: (\d) \((\$\d+)\)/.exec(await prompt.innerText()) ?? [];
  const selection = viewer.panel("Selection");
  await page.keyboard.press("N");
  await expect(selection).toContainText("DestinationNone");

  await page.keyboard.press("ArrowRight");
  await viewer.expectTick(1);
  await expect(selection).toContainText(`Destination${junction}, for ${payoff}`);
  await expect(viewer.root).toContainText(/Round 1 .*picks a segment/);

  await page.mouse.click(...(await viewer.placeOf(10, 8, WORLD)));
  await expect(selection).toContainText(/Route R\d.*Fare\$1.*Junctions(0 – 1|1 – 0)/);
});

test("a seat's view hides its rivals' cash and questions, but not their flags", async ({
  page,
  viewer,
}) => {
  await viewer.open(`${publish(6)}#tick=0&seat=1`);
  const seats = viewer.panel("Seats").getByRole("listitem");
  await expect(seats.nth(0)).toContainText("CashhiddenRoutes0StateWealthy");
  await expect(seats.nth(1)).toContainText("Cash$20");
  await expect(viewer.root).toContainText("is deciding");
  await expectAccessible(page);

  await page.setViewportSize(PHONE);
  await expect.poll(() => page.evaluate(() => document.body.scrollWidth)).toBe(PHONE.width);
});
