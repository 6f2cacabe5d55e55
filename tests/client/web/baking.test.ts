import assert from "node:assert/strict";
import { test } from "node:test";

import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import { bake, STEPS_PER_HEIGHT } from "#viewer/scene/studio/bake";
import type { ListedModel } from "#viewer/scene/studio/listing";
import { partsOf } from "#viewer/scene/studio/parts";
import { levelsOf } from "#viewer/scene/studio/stand_ins";

import { puppet } from "./puppet";

// three.js reports its progress with an event that only browsers have.
Object.assign(globalThis, { ProgressEvent: Event });

const WHOLE = { from: 0, to: 1, keeps_its_length: false };
const LISTED: ListedModel = {
  file: "",
  files_beside: {},
  clips: {
    move: { ...WHOLE, animation: 0, keeps_its_length: true },
    recover: { ...WHOLE, animation: 1, from: 0.5 },
    death: { ...WHOLE, animation: 2 },
  },
  hidden_parts: ["crate.001"],
  team_parts: [],
};

async function bakePuppet(listed: ListedModel) {
  const gltf = await new GLTFLoader().parseAsync(puppet().json, "");
  const parts = partsOf(gltf.scene, listed);
  const baked = await bake(gltf, parts, listed);
  const body = parts.parts.find(({ mesh }) => mesh.name === "body");
  /** Where the top of the ball is at the start or the end of a clip, in heights. */
  const crown = (clip: number, end: 0 | 1): number[] => {
    const { firstFrame, frames } = baked.clips[clip] ?? assert.fail();
    const at =
      4 * ((firstFrame + end * (frames - 1)) * parts.vertices + (body?.firstVertex ?? NaN));
    return [...baked.texels.subarray(at, at + 3)].map((steps) => steps / STEPS_PER_HEIGHT);
  };
  return { parts, baked, crown };
}

test("a clip is baked in our axes, at the model's height, over the part that was asked for", async () => {
  const { baked, crown } = await bakePuppet(LISTED);
  assert.deepEqual(
    [crown(3, 0), crown(3, 1)],
    [
      [0.25, 0, 1],
      [0.5, 0, 1],
    ],
  );
  assert.deepEqual(
    [crown(4, 0), crown(4, 1)],
    [
      [0, 0, 1],
      [0, 0.5, 1],
    ],
  );
  assert.deepEqual(
    baked.clips.slice(0, 6).map((clip) => clip && (clip.ownLengthS ?? "its track's")),
    [undefined, 1, undefined, "its track's", "its track's", undefined],
  );
});

test("a walk that carries the model forward is baked on the spot", async () => {
  const { crown } = await bakePuppet(LISTED);
  assert.deepEqual(crown(1, 1), [0, 0, 1]);
});

test("a prop that is not hidden counts toward the height", async () => {
  const { crown } = await bakePuppet({ ...LISTED, hidden_parts: [] });
  assert.deepEqual(crown(4, 0), [0, 0, 0.5]);
});

test("the team's colour goes to the parts that are named, or else to one that is called so", async () => {
  const dyed = async (team_parts: string[]): Promise<string[]> => {
    const { parts, paint } = (await bakePuppet({ ...LISTED, team_parts })).parts;
    return parts.filter((part) => paint.getW(part.firstVertex) === 1).map(({ mesh }) => mesh.name);
  };
  assert.deepEqual(await dyed([]), ["body"]);
  assert.deepEqual(await dyed(["Attack"]), ["Attack"]);
});

test("each stand-in has fewer triangles than the last", async () => {
  const { parts, baked } = await bakePuppet(LISTED);
  const corners = (await levelsOf(parts, baked.standing)).map(([surface]) => surface.length);
  assert.ok(
    corners[1] < corners[0] / 2 && corners[2] < corners[1] && corners[2] > 0,
    corners.join(),
  );
});
