/** How a seat looks. Its trim, emblem and dashes tell it apart without its colour. */
export interface Livery {
  color: string;
  /** White or black, for outlines and for the emblem. */
  trim: string;
  /** An SVG path from -1 to 1, to be filled by the even-odd rule. */
  emblem: string;
  /** For a line in a chart. */
  dashes: string;
}

/** The first seven are Okabe and Ito's, and the rest are Paul Tol's. */
const COLORS = (
  "#56b4e9 #e69f00 #009e73 #f0e442 #0072b2 #d55e00 #cc79a7 #bbbbbb #882255 #44bb99 " +
  "#ffaabb #332288 #bbcc33 #aa4499 #99ddff #117733 #eedd88 #cc3311 #ee8866 #999933"
).split(" ");

const TRIMS = ["#ffffff", "#15110a"];

const SHAPES = [
  "M-.85 0a.85 .85 0 1 0 1.7 0a.85 .85 0 1 0-1.7 0z",
  "M0-1L1 0L0 1L-1 0z",
  "M-.8-.8H.8V.8H-.8z",
  "M0-1L1 .8H-1z",
  "M-.4-1H.4V-.4H1V.4H.4V1H-.4V.4H-1V-.4H-.4z",
];
const HOLE = "M-.3-.3H.3V.3H-.3z";

const DASHES = ["none", "5 2", "1.5 2", "8 2 1.5 2", "3 4"];

export function liveryOf(seat: number): Livery {
  const hole = seat >= SHAPES.length * TRIMS.length ? HOLE : "";
  return {
    color: cycle(COLORS, seat),
    trim: cycle(TRIMS, seat),
    emblem: cycle(SHAPES, seat) + hole,
    dashes: cycle(DASHES, seat),
  };
}

function cycle(list: string[], index: number): string {
  return list[index % list.length] as string;
}
