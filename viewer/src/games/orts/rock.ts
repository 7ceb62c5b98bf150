import type { Point } from "../../map/camera.ts";
import { addPolygon, at, fill, mix } from "../../map/paint.ts";
import type { Pen } from "../../map/surface.ts";
import { clamp, noise } from "../../numbers.ts";
import type { Stage } from "./types.ts";

type Vertex = Point & { z: number };

const SHADES = 9;
const [DARKEST, LIGHTEST] = ["#2c343b", "#98a09f"];

/** Offsets in half tiles, clockwise round a tile's centre. */
const RIM = [
  { x: -1, y: -1 },
  { x: 0, y: -1 },
  { x: 1, y: -1 },
  { x: 1, y: 0 },
  { x: 1, y: 1 },
  { x: 0, y: 1 },
  { x: -1, y: 1 },
  { x: -1, y: 0 },
];
const DIAGONALS = RIM.filter(({ x, y }) => x !== 0 && y !== 0);

/** Paints blocked tiles as crags. Each is a fan of facets, and neighbours share their vertices. */
export function rockPainter(stage: Stage): (pen: Pen) => void {
  const outline = new Path2D();
  const facets = Array.from({ length: SHADES }, () => new Path2D());
  for (const [row, tiles] of stage.terrain.entries()) {
    for (const [column, tile] of [...tiles].entries()) {
      if (tile !== "#") continue;
      const peak = vertex(stage, 2 * column + 1, 2 * row + 1);
      const rim = RIM.map(({ x, y }) => vertex(stage, 2 * column + 1 + x, 2 * row + 1 + y));
      addPolygon(outline, rim);
      for (const [index, from] of rim.entries()) {
        const to = rim[(index + 1) % rim.length] as Vertex;
        addPolygon(facets[shadeOf(peak, from, to)] as Path2D, [peak, from, to]);
      }
    }
  }
  return (pen) => {
    at(pen, { x: 3, y: 4 }, () => fill(pen, outline, "#0a121045"));
    at(pen, { x: 0.6, y: 1.4 }, () => fill(pen, outline, "#1a2124"));
    fill(pen, outline, mix(DARKEST, LIGHTEST, 0.4));
    for (const [shade, path] of facets.entries()) {
      fill(pen, path, mix(DARKEST, LIGHTEST, shade / (SHADES - 1)));
    }
  };
}

/** A point of the lattice of half tiles, moved so that corners wear off and no edge is straight. */
function vertex({ terrain, tile }: Stage, i: number, j: number): Vertex {
  const rockWithin = (reach: number) =>
    DIAGONALS.filter(
      ({ x, y }) =>
        terrain[Math.floor((j + y * reach) / 2)]?.[Math.floor((i + x * reach) / 2)] === "#",
    );
  const touching = rockWithin(0.5);
  const pull = [0, 0.17, 0, -0.1, 0][touching.length] ?? 0;
  const shift = (axis: keyof Point, salt: number) =>
    pull * touching.reduce((sum, side) => sum + side[axis], 0) + 0.24 * (noise(i, j, salt) - 0.5);
  const height = 0.15 + 0.08 * rockWithin(1.5).length + 0.24 * noise(i, j, 3);
  return {
    x: (i / 2 + shift("x", 1)) * tile,
    y: (j / 2 + shift("y", 2)) * tile,
    z: touching.length === 4 ? height * tile : 0,
  };
}

/** The light comes from the upper left. */
function shadeOf(a: Vertex, b: Vertex, c: Vertex): number {
  const u = { x: b.x - a.x, y: b.y - a.y, z: b.z - a.z };
  const v = { x: c.x - a.x, y: c.y - a.y, z: c.z - a.z };
  const [x, y, z] = [u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x];
  const light = (-0.4 * x - 0.55 * y + 0.45 * z) / (Math.hypot(x, y, z) || 1);
  return clamp(Math.round((0.12 + 0.8 * light) * (SHADES - 1)), 0, SHADES - 1);
}
