import assert from "node:assert/strict";
import { test } from "node:test";

import { distance } from "phalanx-client";

import { Camera } from "#viewer/scene/camera";

const FIELD = { minX: -20_000, minY: -8_000, maxX: 30_000, maxY: 12_000 };

function cameraOverField(widthPx: number, heightPx: number): Camera {
  const camera = new Camera();
  camera.resize(widthPx, heightPx);
  camera.confine(FIELD);
  camera.frame(FIELD);
  return camera;
}

test("a framed area is wholly on screen, in a wide window and in a tall one", () => {
  for (const [width, height] of [
    [1600, 500],
    [1600, 900],
    [400, 900],
  ]) {
    const camera = cameraOverField(width, height);
    for (const x of [FIELD.minX, FIELD.maxX]) {
      for (const y of [FIELD.minY, FIELD.maxY]) {
        const px = camera.pixelOf(x, y, 0);
        assert.ok(px && px.x >= 0 && px.x <= width && px.y >= 0 && px.y <= height);
      }
    }
  }
});

test("zooming keeps the ground under the pointer", () => {
  const camera = cameraOverField(1600, 900);
  const pointer = { x: 1000, y: 400 };
  const [ground, distanceCm] = [camera.groundAt(pointer), camera.distanceCm];
  camera.zoom(0.1, pointer);
  assert.equal(camera.distanceCm, 0.1 * distanceCm);
  assert.ok(distance(camera.groundAt(pointer), ground) < 1);
});

test("a drag carries the ground with it, whichever way the camera faces", () => {
  const camera = cameraOverField(1600, 900);
  camera.turn(2);
  const ground = camera.groundAt({ x: 700, y: 400 });
  camera.drag({ x: 700, y: 400 }, { x: 760, y: 440 });
  assert.ok(distance(camera.groundAt({ x: 760, y: 440 }), ground) < 1);
});

test("the camera cannot be lost beyond the field", () => {
  const camera = cameraOverField(1600, 900);
  camera.lookAt({ x: 1e9, y: -1e9 });
  assert.deepEqual(camera.focus, { x: FIELD.maxX, y: FIELD.minY });
});
