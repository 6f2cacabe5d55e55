import assert from "node:assert/strict";
import { test } from "node:test";

import { AgentBatch, AgentTracks, type Setup } from "phalanx-client";
import { Arrays, CatalogueT, ClipT, InterpolationT, QuatT, Vec3T } from "phalanx-client/frames";

import { AGENT_COLUMNS } from "#library/frames/columns";
import { type Columns } from "#library/frames/columns";

type Slot = Partial<Record<(typeof AGENT_COLUMNS)[number], number>>;

const SNAP_CM = 500;
const ONE = new Vec3T(1, 1, 1);
const SETUP: Setup = {
  name: "",
  tickRateHz: 30,
  gridCellCm: 256,
  field: { minX: 0, minY: 0, maxX: 0, maxY: 0 },
  fog: false,
  delayS: 0,
  flashTicks: 1,
  easeTicks: 1,
  teams: [{ name: "red", alliance: 0, colour: 0, rgb: [1, 0, 0] }],
  agentStyles: [
    {
      name: "footman",
      mesh: "footman",
      radiusCm: 40,
      heightCm: 180,
      corpseTicks: 1,
      clips: Array.from({ length: 6 }, () => new ClipT()),
      parentScale: ONE,
      relative: { location: new Vec3T(), rotation: new QuatT(0, 0, 0, 1), scale: ONE },
      interpolation: new InterpolationT(1, 0, SNAP_CM, true),
    },
  ],
  effectStyles: [],
  popupStyles: [],
  terrain: [],
  obstacleStyles: [],
  map: undefined,
  regimentNames: [],
  catalogue: new CatalogueT(),
};

/** A batch of one slot, whose integers are centimetres and degrees. */
function batchOf(slot: Slot): AgentBatch {
  const columns = Object.fromEntries(
    AGENT_COLUMNS.map((name) => [name, Int32Array.of(slot[name] ?? 0)]),
  ) as Columns<typeof AGENT_COLUMNS>;
  return new AgentBatch(columns, {
    setup: SETUP,
    map: undefined,
    tick: 0,
    arrays: Arrays.Identity | Arrays.Location | Arrays.Orientation | Arrays.Interpolation,
    positionStepCm: 1,
    velocityStepCmS: 1,
    angleStepRad: Math.PI / 180,
    spinStepRadS: 1,
    healthStep: 1,
  });
}

/** Plays a slot's frames, each `blend` of the way through the leg before. */
function played(frames: readonly Slot[], blend = 1): AgentTracks {
  const tracks = new AgentTracks(batchOf({}));
  for (const slot of frames) tracks.update(batchOf(slot), { blend, shownS: 0, frameS: 0 });
  return tracks;
}

function halfwayX(...frames: Slot[]): number {
  return played(frames).legs.at(0, 0, 0.5);
}

test("a unit glides from one frame to the next", () => {
  assert.equal(halfwayX({ uid: 7, x: 100 }, { uid: 7, x: 200 }), 150);
});

test("an early frame carries on from where the unit is seen", () => {
  const frames = [100, 200, 300].map((x) => ({ uid: 7, x }));
  assert.equal(played(frames, 0.5).legs.at(0, 0, 0), 150);
});

test("a slot snaps when another unit takes it", () => {
  assert.equal(halfwayX({ uid: 7, x: 100 }, { uid: 8, x: 200 }), 200);
});

test("a slot snaps when the same unit comes back, whether or not the gap was seen", () => {
  assert.equal(halfwayX({ uid: 7, x: 100 }, {}, { uid: 7, x: 200 }), 200);
  assert.equal(halfwayX({ uid: 7, x: 100 }, { uid: 7, x: 200, reused: 1 }), 200);
});

test("a reused slot glides again when its token flips back", () => {
  assert.equal(halfwayX({ uid: 7, x: 100, reused: 1 }, { uid: 7, x: 200 }), 150);
});

test("a unit snaps only beyond its style's snap distance", () => {
  assert.equal(halfwayX({ uid: 7 }, { uid: 7, x: SNAP_CM }), SNAP_CM / 2);
  assert.equal(halfwayX({ uid: 7 }, { uid: 7, x: SNAP_CM + 1 }), SNAP_CM + 1);
});

test("a unit turns the shorter way round", () => {
  const frames = [170, 190].map((yaw) => ({ uid: 7, yaw }));
  assert.ok(Math.cos(played(frames).legs.at(0, 3, 0.5)) < -0.999);
});
