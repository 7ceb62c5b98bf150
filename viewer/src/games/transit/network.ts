import type { Point, Size } from "../../map/camera.ts";
import { between } from "../../map/places.ts";
import type { Courier, Route, Segment, Stage } from "./types.ts";

/** Units of the world from one junction to the next, whatever the segment's length. */
export const STEP = 10;
/** The radius of a junction. */
export const PLAZA = 1.75;
const MARGIN = 5;
/** Above and below, the prompt and the zoom buttons need room too. */
const HEADROOM = 8;

/** The board in the world. */
export class Network {
  readonly bounds: Size;

  constructor(readonly stage: Stage) {
    const span = (axis: "x" | "y") => STEP * Math.max(...stage.junctions.map((it) => it[axis]));
    this.bounds = { width: span("x") + 2 * MARGIN, height: span("y") + 2 * HEADROOM };
  }

  /** From the junctions' columns and rows, in which bots draw too. */
  toWorld({ x, y }: Point): Point {
    return { x: MARGIN + x * STEP, y: HEADROOM + y * STEP };
  }

  placeOf(junction: number): Point {
    return this.toWorld(this.stage.junctions[junction] as Point);
  }

  segment(index: number): Segment {
    return this.stage.segments[index] as Segment;
  }

  otherEnd(segment: number, junction: number): number {
    const [first, second] = this.segment(segment).ends;
    return first === junction ? second : first;
  }

  /** The point that is this `share` of the way along a segment, from its end `from`. */
  along(segment: number, share: number, from = this.segment(segment).ends[0]): Point {
    return between(this.placeOf(from), this.placeOf(this.otherEnd(segment, from)), share);
  }

  lengthOf(segments: number[]): number {
    return segments.reduce((sum, it) => sum + this.segment(it).length, 0);
  }

  /** The junctions from one end of a route to the other. */
  stopsOf({ segments }: Route): number[] {
    const [first, second] = segments.map((it) => this.segment(it).ends);
    return this.walk(first?.find((it) => !second?.includes(it)) ?? 0, segments);
  }

  /** The segment that carries a route's name. */
  middleOf({ segments }: Route): number {
    return segments[segments.length >> 1] ?? 0;
  }

  whereIs({ junction, leg }: Courier): Point {
    if (!leg) return this.placeOf(junction);
    return this.along(leg.segment, leg.travelled / this.segment(leg.segment).length, junction);
  }

  /** The junctions from a courier's next to its destination. */
  stopsAhead({ junction, leg, way }: Courier): number[] {
    return this.walk(leg ? this.otherEnd(leg.segment, junction) : junction, way);
  }

  private walk(start: number, segments: number[]): number[] {
    const stops = [start];
    for (const segment of segments) stops.push(this.otherEnd(segment, stops.at(-1) ?? start));
    return stops;
  }
}
