/** The parts of the library that serve every game. */

export { Rng } from "./rng.ts";
export type { Answer, Drawing, Limits, Session, Start, Tick } from "./session.ts";
export { fuelLeft, param, serve } from "./session.ts";
export { run } from "./simple.ts";
export { Sketch } from "./sketch.ts";
