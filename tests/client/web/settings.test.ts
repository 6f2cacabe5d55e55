import assert from "node:assert/strict";
import { test } from "node:test";

import { readSettings, type Settings } from "#viewer/settings";

function read(query: string): Settings {
  return readSettings(new URL(`http://localhost/?${query}`));
}

test("a bare address makes a spectator at 20 frames a second", () => {
  assert.deepEqual(read("").identity, {
    name: "browser",
    seat: undefined,
    token: undefined,
  });
  assert.equal(read("").rateHz, 20);
});

test("a token comes in the fragment, and nowhere that a proxy would log", () => {
  assert.equal(read("token=a").identity.token, undefined);
  assert.equal(read("seat=red#token=a.b-c_d").identity.token, "a.b-c_d");
});

test("a view's corners may come in any order", () => {
  assert.deepEqual(read("view=5,-2,-1,7.5").view, { minX: -1, minY: -2, maxX: 5, maxY: 7.5 });
});

test("a malformed parameter is refused by name", () => {
  for (const query of ["view=1,2,3", "view=1,2,,4", "rate=0", "rate=", "fps=x", "quality=best"]) {
    assert.throws(() => read(query), new RegExp(`^Error: ${query} in the address must be`));
  }
});
