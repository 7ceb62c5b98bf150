/** The shapes that have an `id`, which glide and can be selected. */

import type { Point } from "../../map/camera.ts";
import { nearest } from "../../map/places.ts";
import { areaOf, glide } from "../../map/shapes.ts";
import { capitalised } from "../../text.ts";
import type { Shape } from "../../types.ts";
import type { Description, Moment } from "../renderer.ts";
import type { Scene } from "./types.ts";

const MAX_FACTS = 40;
const MAX_FACT_CHARACTERS = 200;

export function seenBy(seat: number | null, shapes: Shape[]): Shape[] {
  return seat === null ? shapes : shapes.filter(({ seen_by }) => seen_by?.includes(seat) ?? true);
}

/** The picture between two moments. Of several shapes with one id, each follows its like. */
export function gliding({ frame: { scene }, previous, fraction }: Moment<Scene>): Shape[] {
  const shapes = seenBy(scene.seat, scene.shapes);
  if (!previous || fraction >= 1) return shapes;
  const earlier = new Map<string, Shape[]>();
  for (const shape of seenBy(scene.seat, previous.scene.shapes).reverse()) {
    const id = idOf(shape);
    if (id === null) continue;
    const alike = earlier.get(id + shape.shape) ?? [];
    alike.push(shape);
    earlier.set(id + shape.shape, alike);
  }
  return shapes.map((shape) => {
    const from = earlier.get(idOf(shape) + shape.shape)?.pop();
    return from ? glide(from, shape, fraction) : shape;
  });
}

function idOf({ id }: Shape): string | null {
  return id === undefined || id === null ? null : JSON.stringify(id);
}

/** Gives each id a key, which stays its own throughout the replay. */
export class Pieces {
  private readonly keys = new Map<string, number>();

  constructor(private readonly backdrop: Shape[]) {}

  keyOf(shape: Shape): number | null {
    const id = idOf(shape);
    if (id !== null && !this.keys.has(id)) this.keys.set(id, this.keys.size);
    return id === null ? null : (this.keys.get(id) ?? null);
  }

  /** One for each id. */
  objects(scene: Scene): (Point & { key: number })[] {
    const pieces = this.visible(scene).map(
      ({ key, shape }) => [key, { ...areaOf(shape), key }] as const,
    );
    return [...new Map(pieces).values()];
  }

  hitTest(scene: Scene, point: Point, slack: number): number | null {
    const covers = ({ shape }: { shape: Shape }) => {
      const { x, y, width, height } = areaOf(shape);
      return Math.abs(point.x - x) <= width / 2 && Math.abs(point.y - y) <= height / 2;
    };
    const topmost = this.visible(scene).reverse().find(covers);
    return topmost?.key ?? nearest(this.objects(scene), point, slack);
  }

  describe(scene: Scene, key: number): Description | null {
    const shapes = this.visible(scene).flatMap((it) => (it.key === key ? [it.shape] : []));
    if (!shapes[0]) return null;
    const facts = shapes
      .flatMap(({ facts }) => Object.entries(facts ?? {}))
      .slice(0, MAX_FACTS)
      .map(([label, value]) => ({ label: inWords(label), value: inWords(value) }));
    const { id } = shapes[0];
    const title = typeof id === "number" ? `Piece ${id}` : capitalised(inWords(id));
    const seat = shapes.find((it) => typeof it.seat === "number")?.seat ?? null;
    return { title, seat, facts };
  }

  private visible({ seat, shapes }: Scene): { key: number; shape: Shape }[] {
    return seenBy(seat, [...this.backdrop, ...shapes]).flatMap((shape) => {
      const key = this.keyOf(shape);
      return key === null ? [] : [{ key, shape }];
    });
  }
}

function inWords(value: unknown): string {
  const text = typeof value === "string" ? value : JSON.stringify(value);
  return text.length > MAX_FACT_CHARACTERS ? `${text.slice(0, MAX_FACT_CHARACTERS)}…` : text;
}
