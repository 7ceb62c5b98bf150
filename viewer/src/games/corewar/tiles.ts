/** How one cell looks. Its owner shows in the shape of its emblem as well as in its colour. */

import { at, fill, mix, stroke } from "../../map/paint.ts";
import type { Pen } from "../../map/surface.ts";
import { liveryOf } from "../../seats.ts";
import { type Deed, operationOf, touchOf } from "./cells.ts";
import type { Scene } from "./types.ts";

export const NIGHT = "#090c11";
export const WHITE = "#ffffff";
const UNTOUCHED = "#151b25";

/** A written DAT is set apart, because it kills the process that runs it. */
export type Kind = Deed | "bomb";

export interface Look {
  /** Null for an untouched cell. */
  kind: Kind | null;
  seat: number;
  /** A bit for each seat that has a process here. */
  processes: number;
}

/** How much of the owner's colour is in the ground and in the emblem. */
const SHADES: Record<Kind, { ground: number; emblem: number }> = {
  bomb: { ground: 0.15, emblem: 0.62 },
  written: { ground: 0.3, emblem: 0.85 },
  loaded: { ground: 0.52, emblem: 0.08 },
  executed: { ground: 0.92, emblem: 0.5 },
};

const KINDS = [null, "bomb", "written", "loaded", "executed"] as const;

export function kindOf(scene: Scene, address: number): Kind | null {
  const deed = touchOf(scene, address)?.deed ?? null;
  return deed === "written" && operationOf(scene, address).startsWith("DAT") ? "bomb" : deed;
}

/** Equal for equal looks, and below 64. */
export function codeOf({ kind, seat, processes }: Look): number {
  return 8 * KINDS.indexOf(kind) + 4 * seat + processes;
}

/** Fills the square from -1 to 1. Where text is to follow, the emblems move to the corners. */
export function paintTile(pen: Pen, { kind, seat, processes }: Look, hasText = false): void {
  const shade = (share: number) => mix(NIGHT, liveryOf(seat).color, share);
  const placed = (side: number, paint: () => void) =>
    at(pen, hasText ? { x: 0.68 * side, y: -0.68 } : { x: 0, y: 0 }, () => {
      const size = hasText ? 0.22 : 0.82;
      pen.scale(size, size);
      paint();
    });

  pen.fillStyle = kind ? shade(SHADES[kind].ground) : UNTOUCHED;
  pen.fillRect(-1, -1, 2, 2);
  if (kind && (hasText || processes === 0)) {
    const color = shade(SHADES[kind].emblem);
    placed(-1, () => {
      if (kind !== "bomb") return fill(pen, emblemOf(seat), color);
      pen.scale(0.85, 0.85);
      stroke(pen, emblemOf(seat), color, 0.32);
    });
  }
  for (const runner of [0, 1]) {
    if (processes & (1 << runner)) placed(1, () => paintProcess(pen, runner));
  }
}

function paintProcess(pen: Pen, seat: number): void {
  stroke(pen, emblemOf(seat), NIGHT, 0.45);
  fill(pen, emblemOf(seat), WHITE);
}

/** It reaches from -1 to 1. */
export function emblemOf(seat: number): Path2D {
  return new Path2D(liveryOf(seat).emblem);
}
