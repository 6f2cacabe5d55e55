// What the viewer remembers of each slot from frame to frame, to move and animate it smoothly.
import { type AgentBatch, Pose, poseOf } from "../frames/agents.js";
import type { EffectBatch } from "../frames/effects.js";
import type { Transforms } from "../frames/transforms.js";

const AGENT_SLOTS = 4096;
const EFFECT_SLOTS = 2048;
const UID_BITS = 0x7fffffff;
const FULL_TURN_RAD = 2 * Math.PI;

/** The state of the clock when a frame comes. */
export interface FrameTiming {
  /** How much of the last leg had been shown. */
  readonly blend: number;
  /** The battle's time on show, and the frame's. */
  readonly shownS: number;
  readonly frameS: number;
}

/** Each slot's present leg, as x, y, z and heading: from where it was seen to where it is. */
export class Legs {
  readonly from: Float32Array;
  readonly to: Float32Array;

  constructor(slots: number) {
    this.from = new Float32Array(4 * slots);
    this.to = new Float32Array(4 * slots);
  }

  /** One of the four numbers of a slot, part of the way along. */
  at(slot: number, axis: 0 | 1 | 2 | 3, blend: number): number {
    const from = this.from[4 * slot + axis];
    return from + (this.to[4 * slot + axis] - from) * blend;
  }

  glide(slot: number, transforms: Transforms, blend: number): void {
    const { from, to } = this;
    for (let i = 4 * slot; i < 4 * slot + 4; i++) from[i] += (to[i] - from[i]) * blend;
    this.aim(slot, transforms);
    // The heading turns the shorter way round.
    const heading = 4 * slot + 3;
    from[heading] += FULL_TURN_RAD * Math.round((to[heading] - from[heading]) / FULL_TURN_RAD);
  }

  snap(slot: number, transforms: Transforms): void {
    this.aim(slot, transforms);
    for (let i = 4 * slot; i < 4 * slot + 4; i++) this.from[i] = this.to[i];
  }

  private aim(slot: number, transforms: Transforms): void {
    for (let axis = 0; axis < 3; axis++) {
      this.to[4 * slot + axis] = transforms.location[3 * slot + axis];
    }
    this.to[4 * slot + 3] = transforms.yawRad(slot);
  }
}

export class AgentTracks {
  readonly legs = new Legs(AGENT_SLOTS);
  /** 0 in a hidden slot. */
  readonly uid = new Int32Array(AGENT_SLOTS);
  readonly poseSinceS = new Float32Array(AGENT_SLOTS);
  private readonly pose = new Uint8Array(AGENT_SLOTS);

  constructor(public batch: AgentBatch) {}

  update(batch: AgentBatch, { blend, shownS }: FrameTiming): void {
    this.batch = batch;
    for (let slot = 0; slot < batch.slotCount; slot++) {
      const token = batch.token[slot];
      // After a reuse the token is negative for one frame, even if the same unit has come back.
      const sameUnit = token === this.uid[slot];
      this.uid[slot] = token & UID_BITS;
      if (token === 0) continue;

      if (sameUnit && this.mayGlide(slot)) this.legs.glide(slot, batch.transforms, blend);
      else this.legs.snap(slot, batch.transforms);

      const pose = poseOf(batch.dynamicParameters[4 * slot + 3]);
      if (!sameUnit || pose !== poseOf(this.pose[slot])) {
        this.poseSinceS[slot] = shownS - headStartS(this.uid[slot], pose, sameUnit);
        this.pose[slot] = pose;
      }
    }
  }

  private mayGlide(slot: number): boolean {
    const { location, interpolation } = this.batch.transforms;
    const dx = location[3 * slot] - this.legs.to[4 * slot];
    const dy = location[3 * slot + 1] - this.legs.to[4 * slot + 1];
    const snapCm = interpolation[4 * slot + 2];
    return interpolation[4 * slot + 3] !== 0 && dx * dx + dy * dy <= snapCm * snapCm;
  }
}

/** How far into its animation a unit starts. */
function headStartS(uid: number, pose: Pose, seenBefore: boolean): number {
  // A corpse that comes into view has fallen long ago.
  if (pose === Pose.Dead) return seenBefore ? 0 : 60;
  // A regiment does not march in perfect step.
  return pose === Pose.Idle || pose === Pose.Moving ? (uid * 0.618) % 1 : 0;
}

export class EffectTracks {
  readonly legs = new Legs(EFFECT_SLOTS);
  private readonly identity = new Uint32Array(2 * EFFECT_SLOTS);
  private readonly shown = new Uint8Array(EFFECT_SLOTS);

  constructor(public batch: EffectBatch) {}

  update(batch: EffectBatch, { blend }: FrameTiming): void {
    this.batch = batch;
    for (let slot = 0; slot < batch.slotCount; slot++) {
      const sameEffect =
        this.shown[slot] === 1 &&
        this.identity[2 * slot] === batch.identity[2 * slot] &&
        this.identity[2 * slot + 1] === batch.identity[2 * slot + 1];
      this.shown[slot] = 1 - batch.hidden[slot];
      if (batch.hidden[slot] === 1) continue;
      if (sameEffect) this.legs.glide(slot, batch.transforms, blend);
      else this.legs.snap(slot, batch.transforms);
    }
    this.identity.set(batch.identity);
  }
}
