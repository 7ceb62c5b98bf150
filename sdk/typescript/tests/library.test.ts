import assert from "node:assert/strict";
import { test } from "node:test";
import { describe } from "../arena/log.ts";
import { Rng } from "../arena/rng.ts";
import { play, serve } from "../arena/session.ts";

function draws(rng: Rng): number[] {
  return Array.from({ length: 200 }, () => rng.below(6));
}

test("the generator depends on the whole seed and on the stream, and on nothing else", () => {
  assert.deepEqual(draws(new Rng(7)), draws(new Rng(7)));
  assert.notDeepEqual(draws(new Rng(7)), draws(new Rng(7 + 2 ** 52)));
  assert.notDeepEqual(draws(new Rng(7)), draws(new Rng(7, 1)));
  assert.deepEqual([...new Set(draws(new Rng(0)))].sort(), [0, 1, 2, 3, 4, 5]);
});

test("the loop seeds Math.random, joins split lines and leaves end unanswered", async (context) => {
  context.mock.method(Math, "random");
  const input = Buffer.from(
    '{"type":"start","seed":5}\r\n\n{"type":"tick","view":"é"}\n{"type":"end"}\n',
  );
  let position = 0;
  const answers: string[] = [];
  const streams = {
    read: () => (position < input.length ? input.subarray(position, ++position) : undefined),
    write: (text: string) => answers.push(text),
    log: assert.fail,
  };
  await play(streams, async () => {
    assert.equal(Math.random(), new Rng(5, 1).random());
    serve({ start: () => ({ delta: true }), tick: ({ view }) => ({ actions: [view] }) });
  });
  assert.deepEqual(answers, ['{"delta":true}\n', '{"actions":["é"]}\n']);
});

test("the log shows collections, cycles and errors", () => {
  assert.equal(describe({ a: new Map([[1n, "b"]]) }), '{a: [[1, "b"]]}');
  const cycle: unknown[] = [];
  cycle.push(cycle);
  assert.equal(describe(cycle), "[[[[…]]]]");
  const error = Object.assign(new RangeError("too far"), { stack: "walk@bot.ts:3\n" });
  assert.equal(describe(error), "RangeError: too far\nwalk@bot.ts:3");
});
