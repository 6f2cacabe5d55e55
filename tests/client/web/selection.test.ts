import assert from "node:assert/strict";
import { test } from "node:test";

import type { Battle, Regiment } from "phalanx-client";

import { layLine } from "#viewer/command/line";
import { Selection } from "#viewer/command/selection";

function battleOf(
  ...sizes: [id: number, firstUid: number, lastUid: number, alive: number][]
): Battle {
  const regiments = sizes.map(
    ([id, firstUid, lastUid, alive]) => ({ id, firstUid, lastUid, alive }) as Regiment,
  );
  return { regiments, obstacles: [] } as Partial<Battle> as Battle;
}

test("a part of a regiment loses exactly those of it who fall", () => {
  const before = battleOf([1, 1, 10, 10], [2, 11, 12, 2]);
  const selection = Selection.ofUnits([2, 3, 4, 11, 12], before, () => false);
  assert.deepEqual(selection.addresses(), [{ uids: [2, 3, 4, 11, 12] }]);
  const after = selection.refreshed(battleOf([1, 1, 10, 8]), new Set([3, 9, 11, 12]));
  assert.equal(after.count, 2);
  assert.deepEqual(
    [2, 3, 4, 5, 11].map((uid) => after.has(uid)),
    [true, false, true, false, false],
  );
  assert.ok(after.refreshed(battleOf([1, 1, 10, 6]), new Set([2, 4])).isEmpty);
});

test("a whole regiment goes by its number, as do those of an army too large to list", () => {
  const battle = battleOf([1, 1, 150_000, 150_000], [2, 150_001, 300_000, 150_000]);
  const part = Selection.ofUnits([7], battle, () => false);
  assert.deepEqual(part.with(Selection.of([battle.regiments[0]])).addresses(), [{ regiment: 1 }]);
  assert.deepEqual(Selection.of(battle.regiments).addresses(), [{ regiment: 1 }, { regiment: 2 }]);
});

test("a line faces away from whoever drags it from left to right, with its ranks behind", () => {
  const line = layLine({ x: 0, y: 0 }, { x: 1000, y: 0 }, [{ count: 25, radiusCm: 40 }]);
  assert.equal(line.facingRad, Math.PI / 2);
  assert.equal(line.preview.label, "10 m wide, 3 deep");
  assert.deepEqual(line.preview.dots?.at(-1), { x: 450, y: -200 });
});
