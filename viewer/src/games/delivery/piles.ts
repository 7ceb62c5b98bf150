import { Sprite } from "../../map/sprite.ts";
import type { Surface } from "../../map/surface.ts";
import { inBrief } from "../../text.ts";
import { CARDBOARD, paintParcel } from "./figures.ts";
import { type Layout, TILE } from "./layout.ts";
import { drawTag, TAGS } from "./markings.ts";
import type { Pile } from "./types.ts";

/** With more piles than this in view, each is only a square. */
const MOST_IN_DETAIL = 400;
/** Counts show once a tile is this many pixels wide, or while so few piles leave room for them. */
const COUNTS_FROM = 14;
const FEW = 12;

export class Piles {
  private readonly parcel = new Sprite(paintParcel);

  constructor(private readonly layout: Layout) {}

  draw(surface: Surface, piles: Pile[]): void {
    const { pen, pixel, camera } = surface;
    const seen = piles
      .map(({ at, count }) => ({ place: this.layout.centreOf(at), count }))
      .filter(({ place }) => camera.sees(place, TILE));
    if (seen.length > MOST_IN_DETAIL) {
      const side = Math.max(0.6 * TILE, 2 * pixel);
      pen.fillStyle = CARDBOARD;
      for (const { place } of seen)
        pen.fillRect(place.x - side / 2, place.y - side / 2, side, side);
      return;
    }
    const radius = Math.max(0.4 * TILE, 4.5 * pixel);
    for (const { place } of seen) this.parcel.draw(surface, place, radius);
    if (TILE / pixel < COUNTS_FROM && seen.length > FEW) return;
    // Far enough out to show under a robot that stands on the pile.
    const drop = 0.42 * TILE + 6 * pixel;
    for (const { place, count } of seen) {
      const corner = { x: place.x - 0.4 * TILE, y: place.y + drop };
      if (count > 1) drawTag(surface, corner, inBrief(count), TAGS.pile);
    }
  }
}
