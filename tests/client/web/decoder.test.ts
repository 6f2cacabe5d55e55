// NAME.packed is a recorded stream. For each of its frames, NAME.plain holds the whole picture
// that the C++ decoder made of it, as a plain frame.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { type DecodedFrame, FrameDecoder, openFrame, type Transforms } from "phalanx-client";
import { ByteBuffer } from "flatbuffers";

import {
  type AgentBatchT,
  type EffectBatchT,
  Frame,
  type TransformsT,
} from "phalanx-client/frames";

import { ColumnReader } from "#library/frames/columns";
import { required } from "#library/frames/setup";

type Numbers = Float32Array | Float64Array | Int32Array | Uint32Array | Uint16Array | Uint8Array;

/** The C++ decoder rounds to single precision at each step, and JavaScript only at the last. */
const TOLERANCE = { absolute: 1e-3, relative: 1e-6 };

function readFrames(name: string): Uint8Array[] {
  const file = readFileSync(`tests/fixtures/frames/${name}`);
  const frames: Uint8Array[] = [];
  for (let at = 0; at < file.length; at += 4 + file.readUInt32LE(at)) {
    frames.push(Uint8Array.from(file.subarray(at + 4, at + 4 + file.readUInt32LE(at))));
  }
  return frames;
}

class Comparison {
  /** For each array compared, whether it ever held anything but zeros. */
  readonly exercised = new Map<string, boolean>();
  where = "";

  arrays(name: string, ours: Numbers | undefined, theirs: readonly number[]): void {
    assert.equal(ours?.length ?? 0, theirs.length, `${this.where}: the length of ${name}`);
    const inexact = ours instanceof Float32Array || ours instanceof Float64Array;
    ours?.forEach((value, index) => {
      const slack = inexact ? TOLERANCE.absolute + TOLERANCE.relative * Math.abs(value) : 0;
      if (Math.abs(value - theirs[index]) <= slack) return;
      assert.fail(`${this.where}: ${name}[${index}] is ${value}, and in C++ ${theirs[index]}`);
    });
    this.exercised.set(name, this.exercised.get(name) === true || theirs.some((it) => it !== 0));
  }

  transforms(name: string, ours: Transforms, theirs: TransformsT | null): void {
    this.arrays(`${name}.location`, ours.location, locationsOf(theirs));
    // prettier-ignore
    for (const array of [
      "orientation", "scale", "velocity", "angularVelocity", "interpolation",
      "relativeLocation", "relativeRotation", "relativeScale",
    ] as const) {
      this.arrays(`${name}.${array}`, ours[array], theirs?.[array] ?? []);
    }
  }

  agents(frame: DecodedFrame, theirs: AgentBatchT): void {
    const ours = required(frame.agents.get(theirs.index), "an agent batch");
    this.transforms("agents", ours.transforms, theirs.transforms);
    // prettier-ignore
    for (const array of [
      "token", "hidden", "healthBar", "lod", "style", "dynamicParameters",
      "animationA", "animationB",
    ] as const) {
      this.arrays(`agents.${array}`, ours[array], theirs[array]);
    }
    const popups = frame.popups.get(theirs.index);
    this.arrays("popups.location", popups?.location, locationsOf(theirs.popupTransforms));
    this.arrays("popups.values", popups?.values, theirs.popupValues);
  }

  effects(frame: DecodedFrame, theirs: EffectBatchT): void {
    const ours = required(frame.effects.get(theirs.index), "an effect batch");
    assert.equal(ours.ownWorld, theirs.ownWorld);
    this.transforms("effects", ours.transforms, theirs.transforms);
    for (const array of ["identity", "hidden", "free", "style"] as const) {
      this.arrays(`effects.${array}`, ours[array], theirs[array]);
    }
    const bursts = frame.bursts.get(theirs.index);
    const placed = theirs.burstTransforms;
    this.arrays("bursts.location", bursts?.transforms.location, locationsOf(placed));
    this.arrays("bursts.orientation", bursts?.transforms.orientation, placed?.orientation ?? []);
    this.arrays("bursts.scale", bursts?.transforms.scale, placed?.scale ?? []);
    this.arrays("bursts.style", bursts?.style, theirs.burstStyle);
  }
}

function locationsOf(transforms: TransformsT | null): number[] {
  return transforms === null ? [] : [...transforms.location, ...transforms.locationDouble];
}

function compareRecording(name: string): void {
  const [packed, plain] = [readFrames(`${name}.packed`), readFrames(`${name}.plain`)];
  assert.equal(packed.length, plain.length);
  const decoder = new FrameDecoder();
  const comparison = new Comparison();
  packed.forEach((bytes, sequence) => {
    const ours = decoder.decode(openFrame(bytes));
    const theirs = Frame.getRootAsFrame(new ByteBuffer(plain[sequence])).unpack();
    comparison.where = `frame ${sequence}`;
    assert.equal(ours.table.tick(), theirs.tick);
    assert.equal(ours.table.stateHash(), theirs.stateHash);
    assert.equal(ours.agents.size, theirs.agents.length);
    assert.equal(ours.effects.size, theirs.effects.length);
    for (const batch of theirs.agents) comparison.agents(ours, batch);
    for (const batch of theirs.effects) comparison.effects(ours, batch);
  });
  const idle = [...comparison.exercised].filter(([, used]) => !used).map(([name]) => name);
  assert.deepEqual(idle, [], "the recording should put every array to use");
  assert.equal(comparison.exercised.size, 36);
}

test("every array of every frame agrees with the C++ decoder's", () => {
  compareRecording("carnival");
});

test("on a map, the heights agree too", () => {
  compareRecording("hills");
});

test("the map has the tiles that were sent, and no room for more", () => {
  const first = openFrame(readFrames("hills.packed")[0]);
  const map = required(new FrameDecoder().decode(first).map, "a map");
  assert.equal(map.progress, 1);
  // The road runs diagonally from the corner at (-2000, -1500).
  assert.equal(map.groundAt(-1_450, -950)?.style, "road");
  assert.equal(map.groundAt(-1_450, -850)?.style, "open");
  assert.equal(map.groundAt(-2_001, 0), undefined);
  const piece = required(first.mapPieces(1)?.compressedArray(), "the heights");
  assert.throws(() => {
    map.addPiece(piece);
  }, /does not fit/);
});

test("a stream that does not begin with its setup is refused", () => {
  const second = readFrames("carnival.packed")[1];
  assert.throws(() => new FrameDecoder().decode(openFrame(second)), /lacks the setup/);
});

function readColumn(masks: number[], residuals: number[]): number[] {
  const reader = new ColumnReader(Uint8Array.from(masks), Uint8Array.from(residuals), 0);
  const { value } = reader.oneShots(["value"] as const, 2);
  reader.finish();
  return [...value];
}

test("residuals use all 32 bits, and sums wrap", () => {
  const largestThenOne = [0xfe, 0xff, 0xff, 0xff, 0x0f, 2];
  assert.deepEqual(readColumn([1, 0b11], largestThenOne), [2 ** 31 - 1, -(2 ** 31)]);
});

test("damaged columns are refused, never misread", () => {
  assert.throws(() => readColumn([1], []), /masks end early/);
  assert.throws(() => readColumn([2], []), /unknown mode 2/);
  assert.throws(() => readColumn([1, 1], [0x80]), /does not end/);
  assert.throws(() => readColumn([0], [5]), /do not fill/);
});
