import type { Point } from "../../map/camera.ts";
import { at, circle, fill, line, mix, stroke, TURN } from "../../map/paint.ts";
import { Sprite } from "../../map/sprite.ts";
import type { Pen, Surface } from "../../map/surface.ts";
import { clamp, lerp, noise } from "../../numbers.ts";
import { liveryOf } from "../../seats.ts";
import { paintGlow } from "./figures.ts";
import { inPoints, sizeOf } from "./geometry.ts";
import type { Effect, Stage } from "./types.ts";

/** How many ticks each lasts. */
const BULLET_TICKS = 4;
const SHELL_TICKS = 7;
const DEATH_TICKS = 16;
/** Bright flashes are small, so one bitmap of this radius in points serves them all. */
const FLASH_RADIUS = 12;

const flash = new Sprite(paintFlash);

export function paintFlash(pen: Pen): void {
  paintGlow(pen, 1.7, "#ff7a2fb0", "#ff4a1a00");
  paintGlow(pen, 0.9, "#fff8dc", "#ffd25e00");
}

/** `now` is in ticks, and has a fraction. */
export function drawEffects(surface: Surface, stage: Stage, effects: Effect[], now: number): void {
  for (const effect of effects) {
    const place = inPoints(stage, effect);
    const age = Math.max(now - effect.tick, 0);
    surface.pen.save();
    if (effect.type === "shot") {
      drawShot(surface, effect, place, inPoints(stage, { x: effect.x2, y: effect.y2 }), age);
    } else {
      const radius = Math.max(sizeOf(stage, effect.kind).width / 2 + 4, 6 * surface.pixel);
      drawDeath(surface, effect, place, radius, Math.min(age / DEATH_TICKS, 1));
    }
    surface.pen.restore();
  }
}

function drawShot(surface: Surface, shot: Effect, from: Point, to: Point, age: number): void {
  const { pen, pixel } = surface;
  const isShell = shot.kind === "tank";
  const life = age / (isShell ? SHELL_TICKS : BULLET_TICKS);
  if (life >= 1) return;
  const along = (share: number) => ({ x: lerp(from.x, to.x, share), y: lerp(from.y, to.y, share) });
  const tracer = line(along(lerp(0.12, 1, life ** 2)), along(clamp(0.3 + age, 0, 1)));
  const { color } = liveryOf(shot.seat);
  const width = Math.max(isShell ? 1.2 : 0.5, (isShell ? 1.8 : 0.9) * pixel);

  pen.globalAlpha = 0.35 * (1 - life);
  stroke(pen, tracer, color, 3 * width);
  pen.globalAlpha = 1 - life ** 2;
  stroke(pen, tracer, mix(color, "#ffffff", 0.6), width);
  const burst = isShell ? 0.4 + 0.4 * life : 0.22;
  if (age >= 0.7) flash.draw(surface, to, FLASH_RADIUS, 0, burst);
  if (age <= 1.5) flash.draw(surface, along(0.12), FLASH_RADIUS, 0, burst / 1.6);
}

/** A fireball, a shock wave and flying debris. `life` goes from 0 to 1. */
function drawDeath(surface: Surface, death: Effect, place: Point, radius: number, life: number) {
  const { pen, pixel } = surface;
  const spread = radius * (1 - (1 - life) ** 3);
  const { color } = liveryOf(death.seat);
  at(pen, place, () => {
    pen.globalAlpha = 1 - life;
    paintGlow(pen, 1.3 * radius, "#080604c0", "#08060400");
    for (let piece = 0; piece < 9; piece++) {
      const angle = TURN * noise(death.x, death.y, piece);
      const flown = spread * (0.8 + 1.3 * noise(death.y, death.x, piece));
      const debris = circle(flown * Math.cos(angle), flown * Math.sin(angle), 0.4 + radius / 20);
      fill(pen, debris, piece % 2 ? color : "#ffd98a");
    }
    pen.globalAlpha = (1 - life) ** 3;
    stroke(pen, circle(0, 0, 0.5 * radius + 1.5 * spread), "#ffe9c2", 1.5 * pixel);
    pen.globalAlpha = clamp(1.3 - 1.8 * life, 0, 1);
    pen.scale(0.7 * radius + 0.5 * spread, 0.7 * radius + 0.5 * spread);
    paintFlash(pen);
  });
}
