import type { Area, Point, Size } from "../../map/camera.ts";
import { shifted } from "../../map/places.ts";
import { clamp } from "../../numbers.ts";
import type { Cell, Stage } from "./types.ts";

/** Units of the world along a cell: enough for the camera to come close on the largest level. */
export const CELL = 4;

export const SIDES = ["player", "designer"] as const;
export type Side = (typeof SIDES)[number];

/** The two maps in the world, each under its title, with the scale below them. */
export class Layout {
  readonly bounds: Size;
  /** Of one map. */
  readonly size: Size;
  /** The height of a title, and of the scale. It goes by the level's size, as the camera does. */
  readonly band: number;
  /** The top left corners. */
  readonly origins: Record<Side, Point>;
  readonly floor: Cell[];

  constructor(
    readonly stage: Stage,
    isStacked: boolean,
  ) {
    const [width, height] = [stage.width * CELL, stage.height * CELL];
    this.size = { width, height };
    this.band = Math.max(width, height) * (isStacked ? 0.085 : 0.06);
    const gap = this.band / 3;
    const player = { x: gap, y: this.band };
    const designer = isStacked
      ? shifted(player, 0, height + this.band)
      : shifted(player, width + gap, 0);
    this.origins = { player, designer };
    this.bounds = {
      width: designer.x + width + gap,
      height: designer.y + height + 1.2 * this.band,
    };
    this.floor = stage.rows.flatMap((row, y) =>
      [...row].flatMap((_, x) => (this.isFloor({ x, y }) ? [{ x, y }] : [])),
    );
  }

  centreOf({ x, y }: Cell, side: Side = "player"): Point {
    return shifted(this.origins[side], (x + 0.5) * CELL, (y + 0.5) * CELL);
  }

  areaOf(side: Side): Area {
    return {
      ...shifted(this.origins[side], this.size.width / 2, this.size.height / 2),
      ...this.size,
    };
  }

  /** The largest square of the player's map, as nearly centred on `cell` as it can be. */
  around(cell: Cell): Area {
    const { width, height } = this.size;
    const side = Math.min(width, height);
    const within = (index: number, length: number) =>
      clamp((index + 0.5) * CELL, side / 2, length - side / 2);
    const centre = shifted(this.origins.player, within(cell.x, width), within(cell.y, height));
    return { ...centre, width: side, height: side };
  }

  /** The floor under `point`, on either map. */
  floorAt({ x, y }: Point): Cell | undefined {
    return Object.values(this.origins)
      .map((it) => ({ x: Math.floor((x - it.x) / CELL), y: Math.floor((y - it.y) / CELL) }))
      .find((cell) => this.isFloor(cell));
  }

  isFloor({ x, y }: Cell): boolean {
    return (this.stage.rows[y]?.[x] ?? "#") !== "#";
  }
}
