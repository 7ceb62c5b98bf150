import assert from "node:assert/strict";
import { test } from "node:test";
import { Budget } from "../arena/orts/budget.ts";
import { circle } from "../arena/orts/geometry.ts";
import { Routes } from "../arena/orts/routes.ts";
import { Terrain } from "../arena/orts/terrain.ts";

const budget = new Budget(20_000_000);
const FROM = { x: 8, y: 8 };
const GOAL = circle({ x: 1016, y: 8 }, 0);

function wallOff(terrain: Terrain, rows: number): Terrain {
  for (let row = 0; row < rows; row++) terrain.discover(32, row, true);
  return terrain;
}

function openMap(): Terrain {
  return new Terrain({ width: 64, height: 64, tile: 16 });
}

/** Follows the routes from `FROM` until they end. */
function follow(terrain: Terrain, routes: Routes): { tiles: number[]; waits: number } {
  const tiles = [terrain.tileAt(FROM)];
  let waits = 0;
  for (let tick = 0; tick < 60; tick++) {
    budget.beginTick();
    routes.beginTick(tick);
    const path = routes.ahead(terrain.centreOf(tiles.at(-1) as number), GOAL);
    if (path) tiles.push(...path.slice(1));
    else waits++;
  }
  return { tiles, waits };
}

test("a long search is spread over ticks, and finds the gap", () => {
  const terrain = wallOff(openMap(), 63);
  const { tiles, waits } = follow(terrain, new Routes(terrain, budget));
  assert.ok(waits >= 2 && waits <= 4, `waited ${waits} ticks`);
  assert.ok(tiles.includes(terrain.tile(32, 63)));
  assert.ok(tiles.every((tile) => terrain.walls[tile] === 0));
  assert.equal(tiles.at(-1), terrain.tileAt(GOAL));
});

test("a wall that is found later leads to a new search", () => {
  const terrain = openMap();
  const routes = new Routes(terrain, budget);
  assert.equal(follow(terrain, routes).tiles.length, 64);
  const { tiles } = follow(wallOff(terrain, 10), routes);
  assert.ok(tiles.includes(terrain.tile(32, 10)));
  assert.equal(tiles.at(-1), terrain.tileAt(GOAL));
});

test("a goal that is walled off has no path", () => {
  const terrain = wallOff(openMap(), 64);
  const routes = new Routes(terrain, budget);
  follow(terrain, routes);
  assert.deepEqual(routes.ahead(FROM, GOAL), []);
});

test("a straight walk may graze a wall but not cut it", () => {
  const terrain = wallOff(openMap(), 1);
  assert.ok(terrain.isClear(circle({ x: 480, y: 19 }, 3), { x: 560, y: 19 }));
  assert.ok(!terrain.isClear(circle({ x: 480, y: 18 }, 3), { x: 560, y: 18 }));
});
