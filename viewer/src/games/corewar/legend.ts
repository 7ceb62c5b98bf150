import { at, circle, fill } from "../../map/paint.ts";
import type { Pen } from "../../map/surface.ts";
import { liveryOf } from "../../seats.ts";
import type { LegendEntry } from "../renderer.ts";
import { paintNext } from "./markings.ts";
import { type Kind, NIGHT, paintTile } from "./tiles.ts";

/** Shows both seats' versions, on a diagonal. */
function entry(label: string, paint: (pen: Pen, seat: number) => void): LegendEntry {
  return {
    label,
    paint(pen) {
      pen.fillStyle = NIGHT;
      pen.fillRect(-1, -1, 2, 2);
      for (const [seat, offset] of [-0.46, 0.46].entries()) {
        at(pen, { x: offset, y: offset }, () => {
          pen.scale(0.46, 0.46);
          paint(pen, seat);
        });
      }
    },
  };
}

const tile = (label: string, kind: Kind) =>
  entry(label, (pen, seat) => paintTile(pen, { kind, seat, processes: 0 }));

export const legend = [
  tile("Loaded", "loaded"),
  tile("Written: code", "written"),
  tile("Written: DAT", "bomb"),
  tile("Executed", "executed"),
  entry("A process waits", (pen, seat) =>
    paintTile(pen, { kind: "written", seat, processes: 1 << seat }),
  ),
  entry("Next to run", (pen, seat) => paintNext(pen, seat, 0.25)),
  entry("Touched lately", (pen, seat) => {
    paintTile(pen, { kind: "written", seat, processes: 0 });
    const light = pen.createRadialGradient(0, 0, 0.5, 0, 0, 2);
    light.addColorStop(0, `${liveryOf(seat).color}b0`);
    light.addColorStop(1, `${liveryOf(seat).color}00`);
    pen.globalCompositeOperation = "screen";
    fill(pen, circle(0, 0, 2), light);
  }),
  entry("Untouched", (pen, seat) => paintTile(pen, { kind: null, seat, processes: 0 })),
];
