import { Arrays, type PackedBatchT, Vec3T } from "#schema/frames";

import type { BURST_COLUMNS, Columns, EFFECT_COLUMNS } from "./columns.js";
import { climbCmS, type Context, entry, locate } from "./context.js";
import { lengthIf, RELATIVE_ARRAYS, set3, Transforms } from "./transforms.js";

const FREE = 0;
const SHOWN = 2;
const PARENT_ARRAYS =
  RELATIVE_ARRAYS | Arrays.Velocity | Arrays.AngularVelocity | Arrays.Interpolation;
const PLACE_ARRAYS = Arrays.Location | Arrays.Orientation | Arrays.Scale;
const UNIT_SCALE = new Vec3T(1, 1, 1);
const at = new Vec3T();

/** A client that asked for relative arrays gets the whole transform in their place. */
function ownWorldArrays(arrays: number): number {
  return (arrays & ~PARENT_ARRAYS) | (arrays & RELATIVE_ARRAYS ? PLACE_ARRAYS : 0);
}

/** The slots of the schema's EffectBatch. An array that is not subscribed is empty. */
export class EffectBatch {
  readonly slotCount: number;
  readonly ownWorld: boolean;
  readonly transforms: Transforms;
  readonly identity: Uint32Array;
  readonly hidden: Uint8Array;
  readonly free: Uint8Array;
  readonly style: Uint16Array;

  constructor(columns: Columns<typeof EFFECT_COLUMNS>, header: PackedBatchT, context: Context) {
    const slots = (this.slotCount = header.slotCount);
    const { arrays } = context;
    this.ownWorld = header.ownWorld;
    this.transforms = new Transforms(header.ownWorld ? ownWorldArrays(arrays) : arrays, slots);
    this.identity = new Uint32Array(lengthIf(arrays, Arrays.Identity, 2 * slots));
    this.hidden = new Uint8Array(lengthIf(arrays, Arrays.Hidden, slots));
    this.free = new Uint8Array(lengthIf(arrays, Arrays.Hidden, slots));
    this.style = new Uint16Array(lengthIf(arrays, Arrays.Style, slots));

    for (let slot = 0; slot < slots; slot++) {
      this.identity[2 * slot] = header.epoch;
      this.identity[2 * slot + 1] = columns.counter[slot];
      this.free[slot] = Number(columns.state[slot] === FREE);
      this.hidden[slot] = Number(columns.state[slot] !== SHOWN);
      if (columns.state[slot] === SHOWN) this.show(slot, columns, context);
    }
  }

  private show(
    slot: number,
    { style, x, y, z, yaw, pitch, vx, vy, vz, spin }: Columns<typeof EFFECT_COLUMNS>,
    context: Context,
  ): void {
    const { setup, velocityStepCmS, angleStepRad, spinStepRadS } = context;
    const { transforms } = this;
    const placement = entry(setup.effectStyles, style[slot], "effect style");
    this.style[slot] = style[slot];
    locate(at, x[slot], y[slot], z[slot], context);
    transforms.place(slot, placement, at, yaw[slot] * angleStepRad, pitch[slot] * angleStepRad);
    const vxCmS = vx[slot] * velocityStepCmS;
    const vyCmS = vy[slot] * velocityStepCmS;
    const flies = z[slot] !== 0 || vz[slot] !== 0;
    const vzCmS = flies ? vz[slot] * velocityStepCmS : climbCmS(at, vxCmS, vyCmS, context);
    set3(transforms.velocity, slot, vxCmS, vyCmS, vzCmS);
    set3(transforms.angularVelocity, slot, 0, 0, spin[slot] * spinStepRadS);
    transforms.setInterpolation(slot, placement.interpolation, true);
  }
}

/** The bursts of the schema's EffectBatch. */
export class Bursts {
  readonly count: number;
  readonly transforms: Transforms;
  readonly style: Uint16Array;

  constructor(columns: Columns<typeof BURST_COLUMNS>, context: Context) {
    const { x, y, style, yaw, length } = columns;
    const { setup, map, positionStepCm, angleStepRad } = context;
    this.count = x.length;
    this.transforms = new Transforms(PLACE_ARRAYS, x.length);
    this.style = Uint16Array.from(style);
    for (let row = 0; row < this.count; row++) {
      const { relative, interpolation } = entry(setup.effectStyles, style[row], "effect style");
      const placement = { relative, interpolation, parentScale: UNIT_SCALE };
      locate(at, x[row], y[row], 0, context);
      // A beam climbs to the ground at its far end.
      const [yawRad, runCm] = [yaw[row] * angleStepRad, length[row] * positionStepCm];
      const endCm = map?.heightAt(at.x + runCm * Math.cos(yawRad), at.y + runCm * Math.sin(yawRad));
      const riseCm = (endCm ?? 0) - at.z;
      this.transforms.place(row, placement, at, yawRad, Math.atan2(riseCm, runCm));
      if (runCm > 0) this.transforms.scale[3 * row] = Math.hypot(runCm, riseCm);
    }
  }
}
