import { redirectConsole } from "./log.ts";
import { play, type Streams } from "./session.ts";

/** Plays one game with the folder's bot. False if an error ended it. */
export async function main(streams: Streams): Promise<boolean> {
  redirectConsole(streams.log);
  try {
    await play(streams, () => import("arena:bot"));
    return true;
  } catch (error) {
    console.error("Uncaught", error);
    return false;
  }
}
