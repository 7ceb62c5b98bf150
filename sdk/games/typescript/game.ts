// Nim, on the bare game protocol: each message from the host gets one answer.
import { serve } from "./lines.ts";

type Message =
  | { type: "describe" }
  | { type: "start"; seed: number; pictures: boolean }
  | { type: "step"; actions: unknown[][] };

const DESCRIPTION = {
  name: "nim",
  summary: "Whoever takes the last stone wins",
  seats: [2, 2],
  rules:
    "Two players take turns to take one to three stones. A view has `stones` and `legal`, and an " +
    "action is one of `legal`. A player who makes no legal move takes one stone.",
};

let [stones, turn, pictures] = [0, 0, false];

const legal = (): unknown[] => [1, 2, 3].slice(0, stones);

export const run = serve((message: Message) => {
  if (message.type === "describe") return DESCRIPTION;
  if (message.type === "start") {
    [stones, pictures] = [15 + (message.seed % 16), message.pictures];
    return { size: [6, 5], ...show() };
  }
  // An action may be any JSON value.
  const actions = message.actions[turn] ?? [];
  const chosen = actions.findIndex((action) => legal().includes(action));
  const rejected = actions
    .map((_, index) => ({ seat: turn, index, reason: "a move is one of `legal`" }))
    .filter(({ index }) => index !== chosen);
  stones -= Number(actions[chosen] ?? 1);
  turn = 1 - turn;
  return { rejected, ...show() };
});

/** The views or the result, and the picture. */
function show(): object {
  const picture = Array.from({ length: pictures ? stones : 0 }, (_, stone) => {
    const [x, y] = [(stone % 6) + 0.5, Math.floor(stone / 6) + 0.5];
    return { shape: "circle", x, y, radius: 0.4, seat: turn };
  });
  if (stones === 0) {
    const reason = `{${1 - turn}} took the last stone`;
    return { result: { ranks: [2 - turn, 1 + turn], reason }, picture };
  }
  const views = [0, 1].map((seat) => (seat === turn ? { stones, legal: legal() } : null));
  return { views, picture };
}
