import { clamp } from "./numbers.ts";
import type { Chapter, Replay } from "./replay.ts";
import { messageOf } from "./text.ts";
import type { Frame } from "./types.ts";

/** Multiples of the game's own pace. */
export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32, 64];
const FIRST_SPEED = 4;
/** Playback rests this long at a chapter's end, so that its outcome can be read. */
const HOLD_SECONDS = 1.5;

/** What is being watched: the tick, the seat and the selection. It emits `change`. */
export class Player extends EventTarget {
  frame: Frame;
  /** The frame of the tick before, while playback glides from it. */
  previous: Frame | null = null;
  /** How far the glide has come. It is 1 on arrival, and whenever paused. */
  fraction = 1;
  isPlaying = false;
  speed: number;
  /** Whose view is shown; null sees everything. */
  seat: number | null = null;
  /** The key of the selected object. */
  selection: number | null = null;
  showsDrawings = true;
  /** A tick that was asked for before it had loaded. */
  awaited: number | null = null;
  /** Likewise, the number of a chapter. */
  private awaitedChapter: number | null = null;
  /** Whether `catchUp` has seen a chapter yet. */
  private hasChapters = false;
  /** For how many seconds playback has rested on this frame. */
  private held = 0;

  constructor(readonly replay: Replay) {
    super();
    this.frame = replay.frame(0, null);
    this.speed = replay.renderer.firstSpeed ?? FIRST_SPEED;
  }

  get tick(): number {
    return this.frame.tick;
  }

  get chapter(): Chapter {
    return this.replay.chapterAt(this.tick);
  }

  get isAtEnd(): boolean {
    return !this.replay.isLoading && this.tick === this.replay.loaded;
  }

  /** Whether the present view may show what is private to `seat`. */
  reveals(seat: number): boolean {
    return this.seat === null || this.seat === seat;
  }

  play(): void {
    if (this.isAtEnd) this.seek(0);
    this.isPlaying = true;
    this.changed();
  }

  pause(): void {
    this.isPlaying = false;
    this.fraction = 1;
    this.changed();
  }

  togglePlay(): void {
    if (this.isPlaying) this.pause();
    else this.play();
  }

  seek(tick: number): void {
    const { isLoading, loaded } = this.replay;
    this.awaited = isLoading && tick > loaded ? tick : null;
    this.awaitedChapter = null;
    this.fraction = 1;
    this.show(clamp(Math.round(tick), 0, loaded));
  }

  /** Goes to the start of the chapter that is nearest to `number`. */
  seekChapter(number: number): void {
    const { isLoading, chapters } = this.replay;
    if (isLoading && number > chapters.length) this.awaitedChapter = number;
    else this.seek(chapters[clamp(number, 1, chapters.length) - 1] ?? 0);
  }

  /** Does nothing if the game has no such chapter. */
  shiftChapter(chapters: number): void {
    const start = this.replay.chapters[this.chapter.number + chapters - 1];
    if (start !== undefined) this.seek(start);
  }

  step(ticks: number): void {
    this.pause();
    this.seek(this.tick + ticks);
  }

  skip(seconds: number): void {
    this.seek(this.tick + seconds * this.replay.renderer.ticksPerSecond);
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.changed();
  }

  shiftSpeed(notches: number): void {
    this.setSpeed(SPEEDS[SPEEDS.indexOf(this.speed) + notches] ?? this.speed);
  }

  /** A seat that has no view of its own sees everything. */
  viewAs(seat: number | null): void {
    const { renderer, names } = this.replay;
    this.seat = renderer.hasFog && seat !== null && seat < names.length ? seat : null;
    this.show(this.tick);
  }

  select(key: number | null): void {
    this.selection = key;
    this.changed();
  }

  toggleDrawings(): void {
    this.showsDrawings = !this.showsDrawings;
    this.changed();
  }

  /** To be called when more of the replay has loaded. */
  catchUp(): void {
    const { isLoading, loaded, chapters } = this.replay;
    // Until the first chapter has loaded, tick 0 is an empty stage.
    if (!this.hasChapters && chapters.length > 0) this.show(this.tick);
    this.hasChapters = chapters.length > 0;
    if (this.awaitedChapter !== null) this.seekChapter(this.awaitedChapter);
    else if (this.awaited !== null && (this.awaited <= loaded || !isLoading))
      this.seek(this.awaited);
    // A fault can change the last frame after it was first shown.
    else if (this.isAtEnd) this.show(this.tick);
    this.changed();
  }

  /** Lets `seconds` of real time pass. */
  advance(seconds: number): void {
    if (!this.isPlaying || this.awaited !== null) return;
    const { end } = this.chapter;
    if (this.tick === end && end < this.replay.loaded) {
      this.held += seconds;
      if (this.held >= HOLD_SECONDS) this.show(end + 1);
      return;
    }
    this.fraction += seconds * this.speed * this.replay.renderer.ticksPerSecond;
    if (this.fraction <= 1) return;
    const ticks = Math.min(Math.ceil(this.fraction - 1), end - this.tick);
    this.fraction = Math.min(this.fraction - ticks, 1);
    if (ticks > 0) this.show(this.tick + ticks, ticks === 1 ? this.frame : null);
    else if (this.isAtEnd) this.pause();
  }

  changed(): void {
    this.dispatchEvent(new Event("change"));
  }

  private show(tick: number, previous: Frame | null = null): void {
    try {
      this.frame = this.replay.frame(tick, this.seat);
      this.previous = previous;
      this.held = 0;
    } catch (error) {
      this.replay.error = messageOf(error);
      this.pause();
    }
    this.changed();
  }
}
