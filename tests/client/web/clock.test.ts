import assert from "node:assert/strict";
import { test } from "node:test";

import { Clock } from "phalanx-client";

const DRAWS_PER_S = 60;

/** Sends 20 frames a second for 10 s, and gives the tick on show at each drawing. */
function play(clock: Clock, ticksPerS: number, delayS: (frame: number) => number): number[] {
  const waiting: number[] = [];
  const shown: number[] = [];
  let frame = 0;
  for (let draw = 0; draw < 10 * DRAWS_PER_S; draw++) {
    const nowS = draw / DRAWS_PER_S;
    for (; frame / 20 + delayS(frame) <= nowS; frame++) {
      waiting.push(Math.floor((ticksPerS * frame) / 20));
      clock.arrived(waiting[waiting.length - 1], nowS);
    }
    clock.advance(nowS);
    while (waiting.length > 0 && clock.isDue(waiting[0])) clock.show(waiting.splice(0, 1)[0]);
    shown.push(clock.tick);
  }
  return shown;
}

function assertEvenPace(shown: readonly number[], ticksPerS: number): void {
  for (let draw = shown.length - 120; draw < shown.length; draw++) {
    const pace = DRAWS_PER_S * (shown[draw] - shown[draw - 1]);
    assert.ok(Math.abs(pace / ticksPerS - 1) < 0.11, `${pace} ticks a second`);
  }
}

test("frames that are one and two ticks apart by turns are shown at an even pace", () => {
  assertEvenPace(
    play(new Clock(30), 30, () => 0.04),
    30,
  );
});

test("the buffer grows with the jitter, and the pace stays even", () => {
  const [calm, rough] = [new Clock(30), new Clock(30)];
  play(calm, 30, () => 0.04);
  const shown = play(rough, 30, (frame) => 0.04 + 0.02 * (frame % 5));
  assertEvenPace(shown, 30);
  assert.ok(rough.delayS > calm.delayS + 0.02, `${rough.delayS} against ${calm.delayS}`);
});

test("a stall leaves no lag behind", () => {
  const steady = play(new Clock(30), 30, () => 0.04);
  const stalled = play(new Clock(30), 30, (frame) => 0.04 + (frame === 100 ? 0.3 : 0));
  assert.ok(stalled[318] < steady[318] - 5);
  assert.ok(Math.abs(stalled[330] - steady[330]) < 0.5);
});

test("the pace follows a recording that plays at four times its speed", () => {
  const clock = new Clock(30);
  clock.setPace(false, 400);
  assertEvenPace(
    play(clock, 120, () => 0),
    120,
  );
});

test("the picture stops at the last tick when frames stop, and follows a seek at once", () => {
  const clock = new Clock(30);
  [10, 12, 4321, 17].forEach((tick, index) => {
    clock.arrived(tick, index);
    clock.advance(index + 0.1);
    assert.ok(clock.isDue(tick));
    clock.show(tick);
    clock.advance(index + 0.9);
    assert.equal(clock.tick, tick);
  });
});
