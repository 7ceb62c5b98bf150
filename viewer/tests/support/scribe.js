// A bot that logs and draws on every tick, has one action rejected, and then crashes.
import { createInterface } from "node:readline";

for await (const line of createInterface({ input: process.stdin })) {
  const { type, tick } = JSON.parse(line);
  if (type === "start") console.log("{}");
  if (type !== "tick") continue;
  if (tick === 200) process.exit(3);
  console.error(`thought ${tick} <img src=x onerror=alert(1)> "🐑" \u202e</script>`);
  const draw = [
    { shape: "circle", x: 512, y: 512, radius: 200, color: "#ff00ff" },
    { shape: "line", x: 0, y: 0, x2: 1024, y2: 1024, color: "no colour" },
    { shape: "text", x: 512, y: 100, text: "<b>here</b>" },
  ];
  console.log(JSON.stringify({ draw, actions: tick === 5 ? [{ do: "stop", id: 9999 }] : [] }));
}
