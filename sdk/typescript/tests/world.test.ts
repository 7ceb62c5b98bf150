import assert from "node:assert/strict";
import { test } from "node:test";
import { isWithin } from "../arena/orts/geometry.ts";
import type { Entity } from "../arena/orts/world.ts";
import { advance, object, worldWith } from "./fixtures.ts";

test("a delta changes, adds and removes objects", () => {
  const world = worldWith(
    object(1, "worker", "me", 100, 100),
    { ...object(2, "barracks", "enemy", 160, 100), activity: "under_construction" },
    object(3, "marine", "enemy", 100, 140),
  );
  advance(world, {
    objects: [object(4, "worker", "me", 90, 90)],
    gone: [3],
    moved: [[1, 104, 99]],
    hp: [[1, 55]],
    carrying: [[1, 2]],
    activity: [[2, null]],
  });
  const [first, second] = world.own("worker");
  assert.deepEqual([first?.x, first?.y, first?.hp, first?.carrying], [104, 99, 55, 2]);
  assert.equal(second?.id, 4);
  assert.deepEqual(
    world.knownEnemies().map(({ id, activity }) => [id, activity]),
    [[2, undefined]],
  );
});

test("an enemy building is remembered until its place is seen empty", () => {
  const world = worldWith(
    object(1, "worker", "me", 100, 100),
    object(2, "barracks", "enemy", 200, 100),
  );
  const tile = world.terrain.tileAt({ x: 200, y: 100 });
  advance(world, { moved: [[1, 20, 100]], gone: [2] });
  assert.deepEqual([world.enemies().length, world.knownEnemies().length], [0, 1]);
  assert.equal(world.terrain.walls[tile], 1);
  advance(world, { moved: [[1, 100, 100]] });
  assert.equal(world.knownEnemies().length, 0);
  assert.equal(world.terrain.walls[tile], 0);
});

test("a patch that runs out in sight is forgotten at once", () => {
  const world = worldWith(object(1, "minerals", "neutral", 200, 100));
  advance(world, { gone: [1] }, [{ type: "exhausted", id: 1 }]);
  assert.deepEqual(world.knownPatches(), []);
});

test("sight follows the published formula", () => {
  const { terrain, fog } = worldWith(object(1, "worker", "me", 40, 1016));
  for (let row = 0; row < 64; row++) {
    for (let column = 0; column < 64; column++) {
      const isSeen = (column - 2) ** 2 + (row - 63) ** 2 <= 6 * 7;
      assert.equal(fog.sweptAt[terrain.tile(column, row)] === 0, isSeen);
    }
  }
});

test("a site keeps a tile clear of other buildings, and stays the same", () => {
  const world = worldWith(object(1, "control_center", "me", 512, 512));
  const home = world.object(1) as Entity;
  world.terrain.explored.fill(1);
  for (let tick = 0; tick < 60 && !world.siteNear("barracks", home); tick++) advance(world, {});
  const site = world.siteNear("barracks", home);
  assert.ok(site);
  assert.ok(!isWithin(home, 16, world.shape("barracks", site)));
  assert.ok(isWithin(home, 32, world.shape("barracks", site)));
  assert.equal(world.siteNear("barracks", home), site);
});
