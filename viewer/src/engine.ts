import { download } from "./download.ts";
import type { Frame, Opening, Progress } from "./types.ts";

interface Exports {
  memory: WebAssembly.Memory;
  buffer(length: number): number;
  answer(): number;
  open(): number;
  load(ticks: number): number;
  scene(tick: number, seat: number): number;
}

const TRAPPED = "the engine stopped, most likely because the browser ran out of memory";
const decoder = new TextDecoder();

/** By URL, so that the posters of a page share one compilation. */
const modules = new Map<string, Promise<WebAssembly.Module>>();

/** The game's own rules, compiled to wasm. One engine holds one replay. */
export class Engine {
  private trapped = false;

  private constructor(private readonly wasm: Exports) {}

  static async start(url: string): Promise<Engine> {
    const module = modules.get(url) ?? download(url).then((bytes) => WebAssembly.compile(bytes));
    modules.set(url, module);
    const instance = await WebAssembly.instantiate(await module);
    return new Engine(instance.exports as unknown as Exports);
  }

  open(replay: Uint8Array): Opening {
    return this.ask(() => {
      const pointer = this.wasm.buffer(replay.length);
      this.bytes(pointer, replay.length).set(replay);
      return this.wasm.open();
    });
  }

  load(ticks: number): Progress {
    return this.ask(() => this.wasm.load(ticks));
  }

  /** A null `seat` sees everything. */
  frame(tick: number, seat: number | null): Frame {
    return this.ask(() => this.wasm.scene(tick, seat ?? -1));
  }

  private ask<T>(call: () => number): T {
    const length = this.guard(call);
    const text = decoder.decode(this.bytes(this.wasm.answer(), length));
    const answer: { Ok: T } | { Err: string } = JSON.parse(text);
    if ("Err" in answer) throw new Error(answer.Err);
    return answer.Ok;
  }

  /** A trap leaves the engine's state half changed, so it is never called again. */
  private guard(call: () => number): number {
    if (this.trapped) throw new Error(TRAPPED);
    try {
      return call();
    } catch (cause) {
      this.trapped = true;
      throw new Error(TRAPPED, { cause });
    }
  }

  /** Any call may replace the memory's buffer, and a pointer past 2 GiB arrives negative. */
  private bytes(pointer: number, length: number): Uint8Array {
    return new Uint8Array(this.wasm.memory.buffer, pointer >>> 0, length);
  }
}
