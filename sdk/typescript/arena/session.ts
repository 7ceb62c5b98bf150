/** The run loop, for any game. */

import { Rng } from "./rng.ts";

export interface Limits {
  fuel_per_tick: number;
  fuel_at_start: number;
  max_missed_ticks: number;
  memory_mb: number;
  answer_bytes: number;
  log_bytes: number;
}

export interface Start<Setup = unknown> {
  type: "start";
  protocol: number;
  game: string;
  seat: number;
  seats: number;
  seed: number;
  limits: Limits;
  setup: Setup;
  params?: Record<string, unknown>;
}

export interface Tick<View = unknown, Event = unknown> {
  type: "tick";
  tick: number;
  view: View;
  events: Event[];
}

/** A shape for the replay viewer. `x` and `y` are a line's start, or the centre of the others. */
export type Drawing = { x: number; y: number; color?: string } & (
  | { shape: "line"; x2: number; y2: number }
  | { shape: "circle"; radius: number }
  | { shape: "text"; text: string }
);

export interface Answer<Action = unknown> {
  actions?: Action[];
  sleep?: number;
  delta?: boolean;
  draw?: Drawing[];
}

/** A bot's side of one game. */
export interface Session {
  start(message: Start): Answer;
  tick(message: Tick): Answer;
}

/** Blocking standard streams, and the fuel gauge of the sandbox. */
export interface Streams {
  /** Some of stdin, or `undefined` at its end. */
  read(): Uint8Array | undefined;
  /** Writes to stdout, and flushes. */
  write(text: string): void;
  /** Writes to stderr. */
  log(text: string): void;
  fuelLeft?(): number;
}

let served: Session | undefined;
let params: Record<string, unknown> = {};
let gauge = (): number => 0;

/**
 * The fuel that the bot may still use before it is paused and misses this tick. Under Node it is
 * an estimate, which counts one unit for each nanosecond since the last message.
 */
export function fuelLeft(): number {
  return gauge();
}

/** The parameter `key` that the bot was given, as in `bot.wasm,depth=3`, or else `fallback`. */
export function param(key: string, fallback: number): number;
export function param(key: string, fallback: string): string;
export function param(key: string, fallback: boolean): boolean;
export function param<Value extends object>(key: string, fallback: Value): Value;
export function param(key: string, fallback: unknown): unknown {
  const value = Object.hasOwn(params, key) ? params[key] : fallback;
  if (typeof value === typeof fallback) return value;
  throw new TypeError(`the parameter ${key} is ${JSON.stringify(value)}, not a ${typeof fallback}`);
}

/** Makes `session` answer the host, once the bot's module has finished loading. */
export function serve(session: Session): void {
  served = session;
}

/** Answers the host until stdin ends. `loadBot` must lead to a call of `serve`. */
export async function play(streams: Streams, loadBot: () => Promise<unknown>): Promise<void> {
  const nextLine = lineReader(streams);
  let limits: Limits | undefined;
  let deadline = 0;
  gauge = streams.fuelLeft ?? (() => Math.max(0, deadline - Date.now() * 1e6));
  for (let line = nextLine(); line !== undefined; line = nextLine()) {
    if (line[0] !== "{" && !line.trim()) continue;
    const message: Start | Tick | { type: "end" } = JSON.parse(line);
    if (!streams.fuelLeft) {
      if (message.type === "start") limits = message.limits;
      const allowance = message.type === "start" ? limits?.fuel_at_start : limits?.fuel_per_tick;
      deadline = Date.now() * 1e6 + (allowance ?? 0);
    }
    if (message.type === "start") {
      params = message.params ?? {};
      const rng = new Rng(message.seed, 1);
      Math.random = () => rng.random();
      // Loading this late gives the bot's top-level code the seed and the log too.
      await loadBot();
    } else if (message.type !== "tick") {
      continue;
    }
    if (!served) throw new Error("the bot never called run() or serve()");
    const answer = message.type === "start" ? served.start(message) : served.tick(message);
    streams.write(`${JSON.stringify(answer)}\n`);
  }
}

/** Gives the next line, or `undefined` at the end. A generator would take more fuel. */
function lineReader(streams: Streams): () => string | undefined {
  const decoder = new TextDecoder();
  let unread = "";
  let hasEnded = false;
  return () => {
    let end = unread.indexOf("\n");
    while (end < 0) {
      if (hasEnded) return undefined;
      const bytes = streams.read();
      hasEnded = !bytes;
      unread += bytes ? decoder.decode(bytes, { stream: true }) : "\n";
      end = unread.indexOf("\n");
    }
    const line = unread.slice(0, end);
    unread = unread.slice(end + 1);
    return line;
  };
}
