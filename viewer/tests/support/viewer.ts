import { expect, type Locator, type Page } from "@playwright/test";

const ORTS_MAP = { width: 1024, height: 1024 };

/** The viewer on a page, as a person would use it. */
export class Viewer {
  readonly root: Locator;
  readonly map: Locator;

  constructor(private readonly page: Page) {
    this.root = page.locator("[data-viewer]");
    this.map = page.getByRole("img", { name: "The map" });
  }

  async open(url: string, state = "ready"): Promise<void> {
    await this.page.goto(url);
    await expect(this.root).toHaveAttribute("data-state", state);
  }

  button(name: string): Locator {
    return this.root.getByRole("button", { name, exact: true });
  }

  panel(name: string): Locator {
    return this.root.getByRole("region", { name });
  }

  async tick(): Promise<number> {
    return Number(await this.root.getAttribute("data-tick"));
  }

  async expectTick(tick: number): Promise<void> {
    await expect(this.root).toHaveAttribute("data-tick", `${tick}`);
  }

  /** What the map shows, for comparing. */
  async picture(): Promise<string> {
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    return this.map.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  }

  /** The map's red, green and blue at a place in the window. */
  colorAt(place: [number, number]): Promise<number[]> {
    return this.map.evaluate((canvas: HTMLCanvasElement, [x, y]) => {
      const { left, top } = canvas.getBoundingClientRect();
      const pixel = canvas.getContext("2d")?.getImageData(x - left, y - top, 1, 1);
      return [...(pixel?.data ?? [])].slice(0, 3);
    }, place);
  }

  /** The share of the map's painted pixels that have exactly this colour. */
  shareOf(rgb: number[]): Promise<number> {
    return this.map.evaluate((canvas: HTMLCanvasElement, rgb) => {
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy?.drawImage(canvas, 0, 0);
      const data = copy?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
      let [painted, matching] = [0, 0];
      for (let at = 0; at < data.length; at += 4) {
        if (data[at + 3] === 0) continue;
        painted += 1;
        if (rgb.every((channel, index) => channel === data[at + index])) matching += 1;
      }
      return matching / painted;
    }, rgb);
  }

  /** Where a point of the world is in the window, while the whole map is shown. */
  async placeOf(x: number, y: number, world = ORTS_MAP): Promise<[number, number]> {
    return this.map.evaluate(
      (canvas, { x, y, world }): [number, number] => {
        const { left, top, width, height } = canvas.getBoundingClientRect();
        const scale = Math.min(width / world.width, height / world.height);
        return [
          left + width / 2 + (x - world.width / 2) * scale,
          top + height / 2 + (y - world.height / 2) * scale,
        ];
      },
      { x, y, world },
    );
  }
}
