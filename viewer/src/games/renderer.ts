import type { Area, Point, Size } from "../map/camera.ts";
import type { Easel } from "../map/drawings.ts";
import type { Surface } from "../map/surface.ts";
import type { Frame } from "../types.ts";

/** All that the shell needs of a game. Places are in the world, whose y rises downwards. */
export interface Renderer<Scene = unknown> extends Easel {
  /** The world reaches from the origin to here. */
  bounds: Size;
  /** At normal speed. */
  ticksPerSecond: number;
  /** The multiple of that at which playback begins, if not the usual one. */
  firstSpeed?: number;
  /** Nothing is drawn until this has settled. */
  ready?: Promise<unknown>;
  /** Whether a seat's view differs from seeing everything. */
  hasFog: boolean;
  /** Whether entrants can log and draw. */
  hasNotes: boolean;
  words: Words;
  legend: LegendEntry[];
  jumps?: Jump<Scene>[];

  /** `tick` is counted from the start of its chapter. */
  clock(tick: number): string;
  draw(surface: Surface, moment: Moment<Scene>): void;
  /** What can be selected, in the order in which the keyboard visits it. */
  objects(scene: Scene): (Point & { key: number })[];
  /** The key of the object at `point`, or no farther from it than `slack`. */
  hitTest(scene: Scene, point: Point, slack: number): number | null;
  /** Null if the scene has no such object. */
  describe(scene: Scene, key: number): Description | null;
  /** A seat's figures for the scoreboard. */
  summary(scene: Scene, seat: number): Fact[];
  /** How much is going on, and where. A poster shows the scene of most interest. */
  highlight(scene: Scene): { interest: number; area: Area };
  /** How the chapter ended, if this scene is its last. */
  outcome?(scene: Scene): Outcome | null;
  /** Whose turn it is and what for, in a game of turns. */
  prompt?(scene: Scene): Prompt | null;
  /** The score so far, in a game where it is not plain to see. */
  breakdown?(scene: Scene): Breakdown;
  /** In a game with no picture, what is shown in its place. */
  exchanges?(scene: Scene): Exchange[];
}

/** What a seat was sent on one tick and what it answered, as JSON that may have been cut short. */
export interface Exchange {
  seat: number;
  view: string;
  actions: string | null;
}

/** The game's own terms, as they are written within a sentence. */
export interface Words {
  tick: string;
  /** Such as "round", in a game that has chapters. */
  chapter?: string;
  /** What can be selected. */
  object: string;
  /** Tells how to select something, and why. */
  invitation: string;
  /** Completes "… wins" for an outright win, such as "by wipe-out". */
  outright: string;
}

/** A key of the game's own, which moves the selection. */
export interface Jump<Scene = unknown> {
  label: string;
  keys: string[];
  /** Null if there is nowhere to go. */
  target(scene: Scene, selection: number | null): number | null;
}

/** `text` follows the name of `seat`, or stands alone. */
export interface Outcome {
  seat: number | null;
  text: string;
}

/** `text` follows the name of `seat`, and `stage`, such as "Round 3", comes before it. */
export interface Prompt {
  stage: string;
  seat: number;
  text: string;
}

/** The parts' points add up to the score. A deduction is out of nothing. */
export interface Breakdown {
  verdict: string;
  parts: { name: string; points: number; out_of: number | null; reason: string }[];
}

export interface Moment<Scene = unknown> {
  frame: Frame<Scene>;
  /** The frame of the tick before, if there is one to glide from. */
  previous: Frame<Scene> | null;
  /** From 0 at the tick before to 1 at `frame`. */
  fraction: number;
  /** The key of the selected object. */
  selection: number | null;
}

export interface Fact {
  label: string;
  /** Null where this view may not know it. */
  value: string | null;
  /** Shown as a bar, from 0 to 1. */
  share?: number;
}

export interface Description {
  title: string;
  seat: number | null;
  facts: Fact[];
  /** Code to show below the facts. */
  listing?: ListingLine[];
}

export interface ListingLine {
  /** The object that this line stands for. */
  key: number;
  seat: number | null;
  text: string;
}

export interface LegendEntry {
  label: string;
  /** Paints within the square from -1 to 1. */
  paint(pen: CanvasRenderingContext2D): void;
}
