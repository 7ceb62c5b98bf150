import { download } from "./download.ts";
import { Engine } from "./engine.ts";
import { rendererFor } from "./games/index.ts";
import type { Renderer } from "./games/renderer.ts";
import { countWhile } from "./numbers.ts";
import { pacer } from "./pacing.ts";
import { inFull, messageOf } from "./text.ts";
import type { Frame, GameResult, Opening, Progress, Remark } from "./types.ts";

export interface ReplaySource {
  engine: string;
  replay: string;
  /** By seat, in place of the replay's own. */
  names?: string[] | null;
}

/** By seat, then by sample. */
export type Series = number[][];

/** A stretch of the timeline, with both of its ends. A game without chapters is one, numbered 0. */
export interface Chapter {
  /** From 1. */
  number: number;
  start: number;
  end: number;
}

/** A step of loading lasts this long in the game, so that fast and slow games take like steps. */
const STEP_SECONDS = 4;

/** A recorded game, and all that is known of it so far. */
export class Replay {
  readonly renderer: Renderer;
  /** By seat. */
  readonly names: string[];
  /** The last tick that has a frame. */
  loaded = 0;
  /** The first tick of each chapter. */
  readonly chapters: number[] = [];
  /** The tick of each sample. */
  readonly ticks: number[] = [];
  readonly gauges: { title: string; series: Series }[];
  readonly fuel: Series;
  readonly remarks: Remark[] = [];
  result: GameResult | null = null;
  /** Why the rest cannot be shown. */
  error: string | null = null;

  private constructor(
    private readonly engine: Engine,
    readonly opening: Opening,
    names: string[],
  ) {
    this.names = opening.seats.map(
      ({ name, blake3 }, seat) => names[seat] ?? name ?? blake3?.slice(0, 8) ?? `Seat ${seat}`,
    );
    this.renderer = rendererFor(opening, this.names);
    this.gauges = opening.gauges.map((title) => ({ title, series: this.names.map(() => []) }));
    this.fuel = this.names.map(() => []);
  }

  static async open(source: ReplaySource): Promise<Replay> {
    const [engine, file] = await Promise.all([
      Engine.start(source.engine),
      download(source.replay),
    ]);
    const replay = new Replay(engine, engine.open(file), source.names ?? []);
    await replay.renderer.ready;
    return replay;
  }

  get isLoading(): boolean {
    return this.result === null && this.error === null;
  }

  frame(tick: number, seat: number | null): Frame {
    return this.engine.frame(tick, seat);
  }

  chapterAt(tick: number): Chapter {
    const number = countWhile(this.chapters, (start) => start <= tick);
    const next = this.chapters[number] ?? this.loaded + 1;
    return { number, start: this.chapters[number - 1] ?? 0, end: next - 1 };
  }

  /** Such as "tick 80" or "round 2, cycle 1,500". */
  inWords(tick: number): string {
    const { words } = this.renderer;
    const { number, start } = this.chapterAt(tick);
    if (number === 0) return `${words.tick} ${tick}`;
    return `${words.chapter} ${number}, ${words.tick} ${inFull(tick - start)}`;
  }

  /** Plays and checks the game, or its first `chapters`, in slices that leave the page live. */
  async load(onProgress: () => void, chapters = Infinity): Promise<void> {
    const pace = pacer();
    while (this.isLoading && this.chapters.length < chapters) {
      try {
        this.absorb(this.engine.load(Math.ceil(STEP_SECONDS * this.renderer.ticksPerSecond)));
      } catch (error) {
        this.error = messageOf(error);
      }
      onProgress();
      await pace();
    }
  }

  private absorb(progress: Progress): void {
    this.loaded = progress.loaded;
    this.result = progress.result;
    this.error = progress.error;
    append(this.chapters, progress.chapters);
    append(this.ticks, progress.ticks);
    append(this.remarks, progress.remarks);
    extend(this.fuel, progress.fuel);
    for (const [index, { series }] of this.gauges.entries()) extend(series, progress.gauges[index]);
  }
}

function extend(series: Series, more: Series = []): void {
  for (const [seat, samples] of series.entries()) append(samples, more[seat]);
}

/** `push(...more)` overflows the stack on a long list. */
function append<T>(list: T[], more: T[] = []): void {
  for (const element of more) list.push(element);
}
