import { download } from "./download.ts";
import { Engine } from "./engine.ts";
import { rendererFor } from "./games/index.ts";
import type { Renderer } from "./games/renderer.ts";
import { pacer } from "./pacing.ts";
import { messageOf } from "./text.ts";
import type { Frame, GameResult, Opening, Progress, Remark } from "./types.ts";

export interface ReplaySource {
  engine: string;
  replay: string;
  /** By seat, in place of the replay's own. */
  names?: string[] | null;
}

/** By seat, then by sample. */
export type Series = number[][];

/** A step of loading lasts this long in the game, so that fast and slow games take like steps. */
const STEP_SECONDS = 4;

/** A recorded game, and all that is known of it so far. */
export class Replay {
  readonly renderer: Renderer;
  /** By seat. */
  readonly names: string[];
  /** The last tick that has a frame. */
  loaded = 0;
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
    this.renderer = rendererFor(opening);
    this.names = opening.seats.map(
      ({ name, blake3 }, seat) => names[seat] ?? name ?? blake3?.slice(0, 8) ?? `Seat ${seat}`,
    );
    this.gauges = opening.gauges.map((title) => ({ title, series: this.names.map(() => []) }));
    this.fuel = this.names.map(() => []);
  }

  static async open(source: ReplaySource): Promise<Replay> {
    const [engine, file] = await Promise.all([
      Engine.start(source.engine),
      download(source.replay),
    ]);
    return new Replay(engine, engine.open(file), source.names ?? []);
  }

  get isLoading(): boolean {
    return this.result === null && this.error === null;
  }

  frame(tick: number, seat: number | null): Frame {
    return this.engine.frame(tick, seat);
  }

  /** Plays and checks the whole game, in slices that leave the page live. */
  async load(onProgress?: () => void): Promise<void> {
    const pace = pacer();
    while (this.isLoading) {
      try {
        this.absorb(this.engine.load(Math.ceil(STEP_SECONDS * this.renderer.ticksPerSecond)));
      } catch (error) {
        this.error = messageOf(error);
      }
      onProgress?.();
      await pace();
    }
  }

  private absorb(progress: Progress): void {
    this.loaded = progress.loaded;
    this.result = progress.result;
    this.error = progress.error;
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
