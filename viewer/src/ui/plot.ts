import { liveryOf } from "../seats.ts";
import { svg } from "./dom.ts";

/** A seat's line. */
export interface Trace {
  seat: number;
  samples: number[];
  /** Ticks to point out. */
  marks: number[];
}

/** The picture is stretched to fit. A line has at most one point in each unit of its width. */
const WIDTH = 160;
const HEIGHT = 100;
/** Left free above the highest value, for the scale's label. */
const HEADROOM = 24;
/** A limit joins the scale once a value reaches this share of it; before, it would flatten all. */
const NEAR_LIMIT = 0.1;

/** `top` is the highest value that the picture can show. */
export function plot(ticks: number[], traces: Trace[], limit: number | null) {
  const lastTick = Math.max(ticks.at(-1) ?? 0, 1);
  const columnOf = (tick: number) => Math.round((tick / lastTick) * WIDTH);
  const thinned = traces.map((trace) => ({ ...trace, peaks: peaks(trace, ticks, columnOf) }));
  const values = thinned.flatMap(({ peaks }) => [...peaks.values()]);
  const highest = Math.max(0, ...values);
  const bottom = Math.min(0, ...values);
  const showsLimit = limit !== null && highest >= limit * NEAR_LIMIT;
  const top = showsLimit ? Math.max(limit, highest) : highest;
  const rowOf = (value: number) =>
    (HEIGHT - ((value - bottom) / (top - bottom || 1)) * (HEIGHT - HEADROOM)).toFixed(1);

  const picture = svg("svg", {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    preserveAspectRatio: "none",
    role: "img",
  });
  const guide = showsLimit ? { class: "v-limit", value: limit } : { class: "v-guide", value: top };
  picture.append(svg("path", { class: guide.class, d: `M0 ${rowOf(guide.value)}H${WIDTH}` }));
  for (const { seat, peaks, marks } of thinned) {
    if (peaks.size === 0) continue;
    const { color, dashes } = liveryOf(seat);
    const line = `M${[...peaks].map(([column, value]) => `${column} ${rowOf(value)}`).join("L")}`;
    const bars = [...new Set(marks.map(columnOf))].map((column) => `M${column} ${HEIGHT}v-16`);
    picture.append(
      svg(
        "g",
        { color },
        svg("path", { class: "v-area", d: `${line}V${HEIGHT}H0z` }),
        svg("path", { class: "v-line", d: line, "stroke-dasharray": dashes }),
        svg("path", { class: "v-missed", d: bars.join("") }),
      ),
    );
  }
  return { picture, top };
}

/** The highest sample in each column, so that thinning loses no spike. */
function peaks({ samples }: Trace, ticks: number[], columnOf: (tick: number) => number) {
  const highest = new Map<number, number>();
  samples.forEach((value, index) => {
    const column = columnOf(ticks[index] ?? 0);
    if (value > (highest.get(column) ?? -Infinity)) highest.set(column, value);
  });
  return highest;
}
