import { write } from "../../map/labels.ts";
import { box, fill, scaled } from "../../map/paint.ts";
import { between, shifted } from "../../map/places.ts";
import type { Surface } from "../../map/surface.ts";
import {
  COLORS,
  drawTag,
  GREYS,
  letterScale,
  paintGlow,
  paintJunction,
  paintTerminus,
  paintTrack,
  TAGS,
} from "./figures.ts";
import { type Network, PLAZA, STEP } from "./network.ts";
import type { Route, Scene } from "./types.ts";

/** A route bends through a junction, but stops short of its last: that shows where it ends. */
const BEND = 1.9;
const SHORTFALL = 1.3;
/** Routes' names show once a segment is this many pixels long. */
const NAMES_FROM = 64;
const LENGTHS_FROM = 36;

/** The network itself: junctions, routes and what is written on them. */
export class Tracks {
  private readonly paths: Path2D[];
  private readonly greys: number[];

  constructor(private readonly network: Network) {
    this.paths = network.stage.routes.map((route) => pathOf(network, route));
    this.greys = greysOf(network);
  }

  draw(surface: Surface, { owners, question }: Scene, selectedRoute: number | null): void {
    const { pen, pixel } = surface;
    const { network } = this;
    const { width, height } = network.bounds;
    fill(pen, box(width / 2, height / 2, 9 * width, 9 * height), COLORS.ground);
    for (const junction of network.stage.junctions) {
      scaled(pen, network.toWorld(junction), PLAZA, () => paintJunction(pen));
    }
    const offered = question && "routes" in question ? question.routes : [];
    for (const [route, path] of this.paths.entries()) {
      const isSelected = route === selectedRoute;
      if (isSelected || offered.includes(route)) paintGlow(pen, path, isSelected);
      paintTrack(pen, path, owners[route] ?? null, this.greys[route]);
    }
    for (const junction of network.stage.junctions.filter((it) => it.is_terminus)) {
      scaled(pen, network.toWorld(junction), PLAZA, () => paintTerminus(pen));
    }
    if (STEP / pixel >= LENGTHS_FROM) this.drawNumbers(surface);
    if (STEP / pixel >= NAMES_FROM) this.drawNames(surface, owners);
  }

  private drawNumbers(surface: Surface): void {
    const { network } = this;
    for (const [index, { length }] of network.stage.segments.entries()) {
      drawTag(surface, network.along(index, 0.5), `${length}`, TAGS.length);
    }
    for (const [index, { is_terminus }] of network.stage.junctions.entries()) {
      const corner = shifted(network.placeOf(index), -1.1 * PLAZA, 1.1 * PLAZA);
      if (is_terminus) drawTag(surface, corner, `${index}`, TAGS.terminus);
    }
  }

  private drawNames(surface: Surface, owners: Scene["owners"]): void {
    const { network } = this;
    const lettering = { color: "#9aa7b9", size: 9.5 * letterScale(surface) };
    for (const [index, route] of network.stage.routes.entries()) {
      const text = owners[index] === null ? `R${index} · $${route.price}` : `R${index}`;
      const segment = network.middleOf(route);
      const middle = network.along(segment, 0.5);
      if (middle.y === network.along(segment, 0).y) {
        write(surface.pen, shifted(middle, 0, -1.9), text, lettering);
      } else {
        // To the side that has room, at the map's right edge.
        const isLast = middle.x + STEP > network.bounds.width;
        const align = isLast ? "right" : "left";
        write(surface.pen, shifted(middle, isLast ? -1.5 : 1.5, 0), text, { ...lettering, align });
      }
    }
  }
}

/** Each route takes the grey that it meets least often. */
function greysOf(network: Network): number[] {
  const met = network.stage.junctions.map((): number[] => []);
  return network.stage.routes.map((route) => {
    const stops = network.stopsOf(route);
    const taken = stops.flatMap((stop) => met[stop] ?? []);
    const clashes = GREYS.map((_, grey) => taken.filter((it) => it === grey).length);
    const grey = clashes.indexOf(Math.min(...clashes));
    for (const stop of stops) met[stop]?.push(grey);
    return grey;
  });
}

function pathOf(network: Network, route: Route): Path2D {
  const stops = network.stopsOf(route).map((it) => network.placeOf(it));
  const path = new Path2D();
  for (const [index, stop] of stops.entries()) {
    const [before, after] = [stops[index - 1], stops[index + 1]];
    if (before && after) path.arcTo(stop.x, stop.y, after.x, after.y, BEND);
    else {
      const { x, y } = between(stop, before ?? after ?? stop, SHORTFALL / STEP);
      path[before ? "lineTo" : "moveTo"](x, y);
    }
  }
  return path;
}
