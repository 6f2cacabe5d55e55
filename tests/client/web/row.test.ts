import assert from "node:assert/strict";
import { test } from "node:test";

import type { Point } from "phalanx-client";

import { layRow } from "#viewer/command/row";

const WALL = { lengthCm: 600, thicknessCm: 120 };

function eastward(fromX: number, toX: number, fits: (middle: Point) => boolean): number[][] {
  return layRow({ x: fromX, y: 0 }, { x: toX, y: 0 }, WALL, fits).map(({ x, y }) => [x, y]);
}

test("on open ground a row is as long as the drag, within its limits", () => {
  const middles = (toX: number): number[] => eastward(0, toX, () => true).map(([x]) => x);
  assert.deepEqual(middles(1700), [300, 900, 1500]);
  assert.deepEqual(middles(1400), [300, 900]);
  assert.deepEqual(middles(10), [300]);
  assert.equal(middles(1e9).length, 40);
});

test("a row that is dragged from cliff to cliff closes the pass", () => {
  const inPass = ({ x }: Point): boolean => x - 300 >= 0 && x + 300 <= 1400;
  for (const toX of [1400, 2500]) {
    assert.deepEqual(eastward(-200, toX, inPass), [
      [300, 0],
      [900, 0],
      [1100, 120],
    ]);
  }
  assert.deepEqual(eastward(2000, 4000, inPass), []);
});
