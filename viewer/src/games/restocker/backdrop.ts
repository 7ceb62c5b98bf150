/** What never changes: the walls, the titles, the scale and all of the designer's map. */

import { write } from "../../map/labels.ts";
import { box, fill, scaled, stroke } from "../../map/paint.ts";
import { shifted } from "../../map/places.ts";
import type { Surface } from "../../map/surface.ts";
import { paintEntrance, paintGem, WALL, WALL_EDGE } from "./figures.ts";
import { colorOf, heatAt, hottest, paintHeat } from "./heat.ts";
import { CELL, type Layout, SIDES } from "./layout.ts";
import { drawFigure } from "./things.ts";

const TITLES = { player: "Player's heat", designer: "Designer's heat" };

export function paintBackdrop(surface: Surface, layout: Layout): void {
  const { pen } = surface;
  const { stage, band } = layout;
  const edges = edgesOf(layout);
  for (const side of SIDES) {
    const { x, y, width, height } = layout.areaOf(side);
    const origin = layout.origins[side];
    fill(pen, box(x, y, width, height, 0.4 * CELL), WALL);
    scaled(pen, origin, CELL, () => stroke(pen, edges, WALL_EDGE, 0.22));
    const title = shifted(origin, width / 2, -0.45 * band);
    write(pen, title, TITLES[side], {
      color: "#eef2f7",
      size: Math.max(0.4 * band, 11 * surface.pixel),
    });
  }
  paintHeat(pen, layout, "designer", (cell) => heatAt(stage.designer_heat, cell));
  drawFigure(surface, layout.centreOf(stage.entrance, "designer"), paintEntrance);
  for (const { at } of stage.designer_emitters) {
    drawFigure(surface, layout.centreOf(at, "designer"), paintGem);
  }
  paintScale(surface, layout);
}

/** Where floor meets wall, in cells. */
function edgesOf(layout: Layout): Path2D {
  let edges = "";
  for (const { x, y } of layout.floor) {
    for (const far of [0, 1]) {
      if (!layout.isFloor({ x, y: y + 2 * far - 1 })) edges += `M${x} ${y + far}h1`;
      if (!layout.isFloor({ x: x + 2 * far - 1, y })) edges += `M${x + far} ${y}v1`;
    }
  }
  return new Path2D(edges);
}

function paintScale({ pen, pixel }: Surface, { bounds, band, stage }: Layout): void {
  const centre = { x: bounds.width / 2, y: bounds.height - 0.6 * band };
  const half = 2.5 * band;
  const ramp = pen.createLinearGradient(centre.x - half, 0, centre.x + half, 0);
  for (let step = 0; step <= 12; step++) ramp.addColorStop(step / 12, colorOf(step / 12));
  fill(pen, box(centre.x, centre.y, 2 * half, 0.24 * band, 0.12 * band), ramp);
  const lettering = { color: "#aab5c4", size: Math.max(0.32 * band, 10 * pixel) };
  const reach = half + 0.2 * band;
  write(pen, shifted(centre, -reach, 0), "Cold 0", { ...lettering, align: "right" });
  write(pen, shifted(centre, reach, 0), `${hottest(stage)} Hot`, { ...lettering, align: "left" });
}
