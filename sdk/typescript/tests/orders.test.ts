import assert from "node:assert/strict";
import { test } from "node:test";
import { Budget } from "../arena/orts/budget.ts";
import { obstructs } from "../arena/orts/geometry.ts";
import { Orders } from "../arena/orts/orders.ts";
import type { Entity } from "../arena/orts/world.ts";
import { advance, object, worldWith } from "./fixtures.ts";

test("a unit that is blocked steps round the other", () => {
  const world = worldWith(object(1, "marine", "me", 100, 100), object(2, "marine", "me", 108, 100));
  const [unit, other] = world.own() as [Entity, Entity];
  const orders = new Orders(world, 0);
  const walk = () => orders.collect(() => orders.walk(unit, { x: 200, y: 100 })).actions?.[0];
  assert.deepEqual(walk(), { do: "move", id: 1, x: 200, y: 100 });
  advance(world, {}, [{ type: "blocked", id: 1 }]);
  const detour = walk();
  assert.ok(detour?.do === "move" && !obstructs(other, unit, detour));
});

test("training stops at the unit limit", () => {
  const world = worldWith(
    object(1, "worker", "me", 20, 20),
    { ...object(2, "barracks", "me", 100, 100), activity: "training" },
    object(3, "barracks", "me", 200, 100),
    object(4, "barracks", "me", 300, 100),
  );
  const orders = new Orders(world, 0);
  const answer = orders.collect(() => {
    for (const barracks of world.own("barracks")) orders.train(barracks);
  });
  assert.deepEqual(answer, { actions: [{ do: "train", id: 3, kind: "marine" }] });
  assert.equal(orders.minerals, 550);
});

test("shapes are sent once, and only if finite", () => {
  const world = worldWith(object(1, "marine", "me", 1, 2));
  const [unit] = world.own() as [Entity];
  const orders = new Orders(world, 0);
  const text = '"\\\n\0é😀';
  const first = orders.collect(() => {
    orders.drawLine(unit, { x: 30, y: 40 }, "red");
    orders.drawCircle(unit, 2.5);
    orders.drawText(unit, text, "#f80");
    orders.drawText(unit, 7);
  });
  const second = orders.collect(() => {
    orders.drawLine(unit, { x: 3, y: NaN });
    orders.drawCircle(unit, Infinity);
    orders.drawText({ x: -Infinity, y: 2 }, "lost");
  });
  assert.deepEqual(JSON.parse(JSON.stringify(first)).draw, [
    { shape: "line", x: 1, y: 2, x2: 30, y2: 40, color: "red" },
    { shape: "circle", x: 1, y: 2, radius: 2.5 },
    { shape: "text", x: 1, y: 2, text, color: "#f80" },
    { shape: "text", x: 1, y: 2, text: "7" },
  ]);
  assert.deepEqual(second, { actions: [] });
});

test("every unit gets its turn, even with no fuel to spare", () => {
  const budget = new Budget(0);
  const served = Array.from({ length: 4 }, () => {
    budget.beginTick();
    return [1, 2, 3, 4, 5].filter((id) => budget.grant(id, 1));
  });
  assert.deepEqual(served, [[], [1, 2, 3], [4, 5], [1, 2, 3]]);
});
