import { clamp } from "../numbers.ts";

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** Placed by its centre. */
export type Area = Point & Size;

/** Any world can be enlarged this many times, and a large one until a unit is this many pixels. */
const CLOSEST = 12;

/** Which part of the world is on the screen. Screen places are in CSS pixels. */
export class Camera {
  screen: Size = { width: 1, height: 1 };
  private centre: Point = { x: 0, y: 0 };
  /** 1 fits the whole world. */
  private zoom = 1;

  constructor(private readonly world: Size) {}

  /** Pixels to a unit of the world. */
  get scale(): number {
    return this.zoom * this.scaleToFit(this.world);
  }

  /** Differs whenever the world lies differently on the screen's pixels. */
  get fingerprint(): string {
    const { screen, centre, zoom } = this;
    return [screen.width, screen.height, devicePixelRatio, centre.x, centre.y, zoom].join();
  }

  get isZoomed(): boolean {
    return this.zoom > 1;
  }

  toWorld({ x, y }: Point): Point {
    return {
      x: this.centre.x + (x - this.screen.width / 2) / this.scale,
      y: this.centre.y + (y - this.screen.height / 2) / this.scale,
    };
  }

  /** Whether `point` is on the screen, or within `margin` units of it. */
  sees({ x, y }: Point, margin = 0): boolean {
    return (
      Math.abs(x - this.centre.x) <= this.screen.width / 2 / this.scale + margin &&
      Math.abs(y - this.centre.y) <= this.screen.height / 2 / this.scale + margin
    );
  }

  resize(width: number, height: number): void {
    this.screen = { width: Math.max(width, 1), height: Math.max(height, 1) };
    this.lookAt(this.centre);
  }

  /** Comes as near to `point` as it can without leaving the world. */
  lookAt({ x, y }: Point): void {
    const confine = (place: number, world: number, screen: number) => {
      const half = Math.min(screen / this.scale, world) / 2;
      return clamp(place, half, world - half);
    };
    this.centre = {
      x: confine(x, this.world.width, this.screen.width),
      y: confine(y, this.world.height, this.screen.height),
    };
  }

  show(area: Area): void {
    this.zoom = Math.max(this.scaleToFit(area) / this.scaleToFit(this.world), 1);
    this.lookAt(area);
  }

  pan(right: number, down: number): void {
    this.lookAt({ x: this.centre.x + right / this.scale, y: this.centre.y + down / this.scale });
  }

  /** What is at `anchor` on the screen stays there. */
  zoomBy(factor: number, anchor = { x: this.screen.width / 2, y: this.screen.height / 2 }): void {
    const before = this.toWorld(anchor);
    const closest = Math.max(CLOSEST, CLOSEST / this.scaleToFit(this.world));
    this.zoom = clamp(this.zoom * factor, 1, closest);
    const after = this.toWorld(anchor);
    this.lookAt({ x: this.centre.x + before.x - after.x, y: this.centre.y + before.y - after.y });
  }

  private scaleToFit({ width, height }: Size): number {
    return Math.min(this.screen.width / width, this.screen.height / height);
  }
}
