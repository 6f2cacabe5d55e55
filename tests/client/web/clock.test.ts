import assert from "node:assert/strict";
import { test } from "node:test";

import { Clock } from "#viewer/battle/clock";

/** Feeds a clock 20 frames a second, and returns its pace in each of the last 60 draws at 60 Hz. */
function paces(ticksPerS: number): number[] {
  const clock = new Clock();
  clock.jump(0, 0);
  const shown: number[] = [];
  for (let draw = 1; draw <= 600; draw++) {
    if (draw % 3 === 0) clock.advance(Math.floor((ticksPerS * draw) / 60), draw / 60);
    shown.push(clock.tickAt(draw / 60));
  }
  return shown.slice(-60).map((tick, index) => 60 * (tick - shown[shown.length - 61 + index]));
}

test("frames that are one and two ticks apart by turns are shown at an even pace", () => {
  for (const pace of paces(30)) assert.ok(Math.abs(pace - 30) < 3, `${pace} ticks a second`);
});

test("the pace follows a recording that plays at four times its speed", () => {
  for (const pace of paces(120)) assert.ok(Math.abs(pace - 120) < 6, `${pace} ticks a second`);
});

test("the picture stops at the last tick when frames stop, or repeat it", () => {
  const clock = new Clock();
  clock.jump(10, 0);
  clock.advance(12, 0.05);
  assert.equal(clock.tickAt(5), 12);
  clock.advance(12, 6);
  assert.equal(clock.tickAt(6.01), 12);
});
