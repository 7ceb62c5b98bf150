import { download } from "./download.ts";
import { countWhile } from "./numbers.ts";
import { pacer } from "./pacing.ts";
import { messageOf } from "./text.ts";
import type { Note, Remark, Shape } from "./types.ts";

export interface LogLine {
  seat: number;
  tick: number;
  kind: Remark["kind"] | "log" | "warning";
  text: string;
}

/** Far more than the referee writes for a seat; a small gzip file can unpack to any size. */
const MAX_CHARACTERS_PER_SEAT = 64 << 20;

/** The logs and drawings of a replay's private side file. */
export class Notes {
  readonly lines: LogLine[] = [];
  isLoading = false;
  /** Why the rest cannot be read. What came before stays good. */
  error: string | null = null;
  /** By seat, in order of tick. */
  private readonly sketches: { tick: number; draw: Shape[] }[][];

  constructor(seats: number) {
    this.sketches = Array.from({ length: seats }, () => []);
  }

  get hasDrawings(): boolean {
    return this.sketches.some((sketches) => sketches.length > 0);
  }

  drawingsAt(tick: number, seat: number): Shape[] {
    const sketches = this.sketches[seat] ?? [];
    return sketches[countWhile(sketches, (sketch) => sketch.tick <= tick) - 1]?.draw ?? [];
  }

  async load(url: string): Promise<void> {
    this.isLoading = true;
    try {
      await this.read(await download(url));
    } catch (error) {
      this.error = messageOf(error);
    }
    this.isLoading = false;
  }

  private async read(file: Uint8Array<ArrayBuffer>): Promise<void> {
    const pace = pacer();
    let number = 0;
    try {
      for await (const line of linesOf(file, MAX_CHARACTERS_PER_SEAT * this.sketches.length)) {
        const value = JSON.parse(line);
        if (number > 0) this.add(value);
        else if (value.arena_notes !== 1) throw new Error("no header");
        number += 1;
        await pace();
      }
      if (number === 0) throw new Error("no header");
    } catch (cause) {
      throw new Error(`they are damaged at line ${number + 1}`, { cause });
    }
  }

  private add(note: Note): void {
    const { seat, tick } = note;
    const sketches = this.sketches[seat];
    if (!Array.isArray(sketches) || !Number.isInteger(tick)) throw new Error("no seat or tick");
    if ("log" in note) this.lines.push({ seat, tick, kind: "log", text: `${note.log}` });
    else if ("warning" in note)
      this.lines.push({ seat, tick, kind: "warning", text: `${note.warning}` });
    else sketches.push({ tick, draw: note.draw.filter((drawing) => "shape" in drawing) });
  }
}

async function* linesOf(file: Uint8Array<ArrayBuffer>, limit: number): AsyncGenerator<string> {
  const isGzipped = file[0] === 0x1f && file[1] === 0x8b;
  const stored = new Blob([file]).stream();
  const bytes = isGzipped ? stored.pipeThrough(new DecompressionStream("gzip")) : stored;
  const reader = bytes.pipeThrough(new TextDecoderStream()).getReader();
  let [unfinished, length] = ["", 0];
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    length += chunk.value.length;
    if (length > limit) throw new Error("too long");
    const lines = chunk.value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
  if (unfinished) yield unfinished;
}
