// A delivery bot for the board of delivery.spec.ts. It delivers one package, and then drowns.
import { createInterface } from "node:readline";

const ACTIONS = [
  { type: "pick", packages: [7] },
  { type: "move", direction: "N", bid: -5 },
  { type: "move", direction: "N" },
  { type: "drop", packages: [7] },
  { type: "move", direction: "E" },
];

for await (const line of createInterface({ input: process.stdin })) {
  const { type, tick } = JSON.parse(line);
  if (type === "start") console.log("{}");
  if (type !== "tick") continue;
  const draw = [{ shape: "circle", x: 3, y: 1, radius: 0.25, color: "#ff00ff" }];
  console.log(JSON.stringify({ draw, actions: [ACTIONS[tick]] }));
}
