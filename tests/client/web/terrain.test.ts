import assert from "node:assert/strict";
import { test } from "node:test";

import {
  BattleMap,
  boundsOf,
  contains,
  covers,
  distance,
  type Point,
  type Shape,
  Terrain,
} from "phalanx-client";
import { FootprintT } from "phalanx-client/frames";

import { required } from "#library/frames/setup";
import { Camera } from "#viewer/scene/camera";

const SIDE = 200;
const AREA = { minX: -10_000, minY: -10_000, maxX: 10_000, maxY: 10_000 };
const RGB = [0, 0, 0] as const;

/** Ground at 100 m, with a steep ridge 40 m high along y = 0, and a block of rock 5 m high. */
function ridge(): Terrain {
  const map = new BattleMap({
    area: AREA,
    tileCm: 100,
    columns: SIDE,
    rows: SIDE,
    heightColumns: SIDE,
    heightRows: SIDE,
    lowestCm: 10_000,
    highestCm: 14_000,
    grounds: [
      { name: "open", style: "open", rgb: RGB, heightCm: 0, blocksWalkers: false },
      { name: "rock", style: "rock", rgb: RGB, heightCm: 500, blocksWalkers: false },
    ],
  });
  for (let row = 0; row < SIDE; row++) {
    const level = 65_535 * Math.exp(-(((row - 99.5) / 20) ** 2));
    map.levels.fill(level, row * SIDE, (row + 1) * SIDE);
    if (row >= 20 && row < 30) map.tiles.fill(1, row * SIDE + 20, row * SIDE + 30);
  }
  return new Terrain(map);
}

function cameraOver(terrain: Terrain, focus: Point, distanceCm: number): Camera {
  const camera = new Camera();
  camera.resize(1600, 900);
  camera.confine(AREA);
  camera.follow(terrain);
  camera.lookAt(focus, distanceCm);
  return camera;
}

test("a pick finds the slope that is drawn at its pixel, or the ridge that hides it", () => {
  const camera = cameraOver(ridge(), { x: 0, y: -1_000 }, 9_000);
  for (const y of [-3_000, -2_000, -1_000, -500]) {
    const px = required(camera.pixelOfGround({ x: 700, y }), "a pixel");
    assert.ok(distance(camera.groundAt(px), { x: 700, y }) < 1, `at y = ${y}`);
  }
  const hidden = required(camera.pixelOfGround({ x: 0, y: 2_500 }), "a pixel");
  assert.ok(camera.groundAt(hidden).y < 500);
});

test("a pick on rock stops at its top", () => {
  const middle = { x: -7_500, y: -7_500 };
  const camera = cameraOver(ridge(), middle, 4_000);
  const top = required(camera.pixelOf(middle.x, middle.y, 10_500), "a pixel");
  assert.ok(distance(camera.groundAt(top), middle) < 1);
});

test("the camera stays above the ground and sees its focus, wherever it looks", () => {
  const terrain = ridge();
  for (const distanceCm of [900, 2_000, 6_000]) {
    for (let y = -6_000; y <= 6_000; y += 250) {
      const camera = cameraOver(terrain, { x: 0, y }, distanceCm);
      const eye = camera.lens.position;
      assert.ok(eye.z > terrain.heightAt(eye.x, eye.y) + 2 * camera.lens.near, `at y = ${y}`);
      const px = required(camera.pixelOfGround(camera.focus), "a pixel");
      assert.ok(distance(camera.groundAt(px), camera.focus) < 1, `from ${distanceCm} at y = ${y}`);
    }
  }
});

test("a drag carries a slope with it", () => {
  const camera = cameraOver(ridge(), { x: 0, y: -3_000 }, 9_000);
  const ground = camera.groundAt({ x: 700, y: 400 });
  camera.drag({ x: 700, y: 400 }, { x: 720, y: 430 });
  assert.ok(distance(required(camera.pixelOfGround(ground), "a pixel"), { x: 720, y: 430 }) < 2);
});

test("the footprint takes in the valley that is seen from a ridge", () => {
  const camera = cameraOver(ridge(), { x: 0, y: 0 }, 5_000);
  const farthest = camera.groundAt({ x: 800, y: 1 });
  assert.ok(farthest.z < 10_100);
  assert.ok(contains(boundsOf(camera.footprint()), farthest));
});

test("a turned polygon or line covers its own ground, and not its hollow", () => {
  const shapeOf = (lineWidthCm: number, ...corners: [number, number][]): Shape => ({
    footprint: new FootprintT(1_000, 0, 850, 850, Math.PI / 2),
    look: {
      name: "",
      style: "",
      rgb: RGB,
      lineWidthCm,
      outline: corners.map(([x, y]) => ({ x, y })),
    },
  });
  const line = shapeOf(100, [0, 0], [800, 0], [800, 800]);
  const polygon = shapeOf(0, [0, -50], [850, -50], [850, 800], [750, 800], [750, 50], [0, 50]);
  for (const shape of [line, polygon]) {
    assert.ok(covers(shape, { x: 1_030, y: 100 }) && covers(shape, { x: 300, y: 830 }));
    assert.ok(!covers(shape, { x: 600, y: 400 }) && !covers(shape, { x: 1_070, y: 100 }));
  }
});
