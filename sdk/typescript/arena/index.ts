/** The parts of the library that serve every game. */

export { Rng } from "./rng.ts";
export type { Answer, Limits, Session, Start, Tick } from "./session.ts";
export { serve } from "./session.ts";
