import { Arrays, ClipT, Vec3T } from "#schema/frames";

import type { AGENT_COLUMNS, Columns, POPUP_COLUMNS } from "./columns.js";
import { climbCmS, type Context, entry, locate } from "./context.js";
import type { AgentStyle } from "./setup.js";
import { lengthIf, set3, set4, Transforms } from "./transforms.js";

export enum Pose {
  Idle,
  Moving,
  WindingUp,
  Recovering,
  Dead,
}

const HIT_CLIP = 5;
const NO_CLIP = new ClipT();
const at = new Vec3T();

export function poseOf(status: number): Pose {
  return status & 7;
}

export function teamOf(status: number): number {
  return (status >> 8) & 255;
}

/** The slots of the schema's AgentBatch. An array that is not subscribed is empty. */
export class AgentBatch {
  readonly slotCount: number;
  readonly transforms: Transforms;
  readonly token: Int32Array;
  readonly hidden: Uint8Array;
  readonly healthBar: Float32Array;
  readonly lod: Uint8Array;
  readonly style: Uint16Array;
  readonly dynamicParameters: Uint32Array;
  readonly animationA: Uint32Array;
  readonly animationB: Uint32Array;

  constructor(columns: Columns<typeof AGENT_COLUMNS>, context: Context) {
    const slots = (this.slotCount = columns.uid.length);
    const { arrays } = context;
    this.transforms = new Transforms(arrays, slots);
    this.token = new Int32Array(lengthIf(arrays, Arrays.Identity, slots));
    this.hidden = new Uint8Array(lengthIf(arrays, Arrays.Hidden, slots));
    this.healthBar = new Float32Array(lengthIf(arrays, Arrays.HealthBar, 3 * slots));
    this.lod = new Uint8Array(lengthIf(arrays, Arrays.Lod, slots));
    this.style = new Uint16Array(lengthIf(arrays, Arrays.Style, slots));
    this.dynamicParameters = new Uint32Array(lengthIf(arrays, Arrays.DynamicParameters, 4 * slots));
    this.animationA = new Uint32Array(lengthIf(arrays, Arrays.AnimationA, 4 * slots));
    this.animationB = new Uint32Array(lengthIf(arrays, Arrays.AnimationB, 4 * slots));

    // A typed array ignores what is written past its end, so the empty ones need no test.
    for (let slot = 0; slot < slots; slot++) {
      if (columns.uid[slot] === 0) {
        this.hidden[slot] = 1;
        continue;
      }
      const style = entry(context.setup.agentStyles, columns.style[slot], "agent style");
      this.token[slot] = columns.uid[slot] ^ (columns.reused[slot] << 31);
      this.lod[slot] = columns.lod[slot];
      this.style[slot] = columns.style[slot];
      this.setMotion(slot, style, columns, context);
      this.setCondition(slot, style, columns, context);
    }
  }

  /** How long one pass of an animation track lasts; 0 if the track is not playing. */
  trackDurationS(slot: number, track: 0 | 1): number {
    const frames = this.animationA[4 * slot + track];
    const fpsX16 = (this.animationA[4 * slot + 3] >>> (16 * track)) & 0xffff;
    return fpsX16 === 0 ? 0 : (16 * ((frames >>> 16) - (frames & 0xffff) + 1)) / fpsX16;
  }

  private setMotion(
    slot: number,
    style: AgentStyle,
    { x, y, yaw, vx, vy, spin, reused }: Columns<typeof AGENT_COLUMNS>,
    context: Context,
  ): void {
    const { velocityStepCmS, angleStepRad, spinStepRadS } = context;
    const { transforms } = this;
    locate(at, x[slot], y[slot], 0, context);
    transforms.place(slot, style, at, yaw[slot] * angleStepRad, 0);
    const vxCmS = vx[slot] * velocityStepCmS;
    const vyCmS = vy[slot] * velocityStepCmS;
    set3(transforms.velocity, slot, vxCmS, vyCmS, climbCmS(at, vxCmS, vyCmS, context));
    set3(transforms.angularVelocity, slot, 0, 0, spin[slot] * spinStepRadS);
    transforms.setInterpolation(slot, style.interpolation, reused[slot] === 0);
  }

  private setCondition(
    slot: number,
    style: AgentStyle,
    { status, team, health, healthBefore, hitTick }: Columns<typeof AGENT_COLUMNS>,
    { setup, tick, healthStep }: Context,
  ): void {
    const pose = poseOf(status[slot]);
    const dead = pose === Pose.Dead;
    const age = hitTick[slot] === 0 ? Infinity : tick - hitTick[slot];

    const target = health[slot] * healthStep;
    const unsettled = age < setup.easeTicks ? 1 - age / setup.easeTicks : 0;
    const current = target + (healthBefore[slot] * healthStep - target) * unsettled;
    set3(this.healthBar, slot, dead || target > 0.999 ? 0 : 1, current, target);

    const flashing = age < setup.flashTicks;
    set4(
      this.dynamicParameters,
      slot,
      flashing ? Math.floor((255 * (setup.flashTicks - age)) / setup.flashTicks) : 0,
      entry(setup.teams, team[slot], "team").colour,
      dead ? Math.min(255, Math.floor((255 * age) / Math.max(1, style.corpseTicks))) : 0,
      status[slot] | (team[slot] << 8),
    );

    const attacking = pose === Pose.WindingUp || pose === Pose.Recovering;
    this.setTracks(
      slot,
      entry(style.clips, attacking ? Pose.Idle : pose, "clip"),
      attacking ? attackClip(style, status[slot]) : NO_CLIP,
      flashing && !dead ? entry(style.clips, HIT_CLIP, "clip") : NO_CLIP,
    );
  }

  private setTracks(slot: number, body: ClipT, attack: ClipT, hit: ClipT): void {
    const rates = body.fpsX16 | (attack.fpsX16 << 16);
    set4(this.animationA, slot, framesOf(body), framesOf(attack), framesOf(hit), rates);
    const loops = Number(body.loop) | (Number(attack.loop) << 1) | (Number(hit.loop) << 2);
    set4(this.animationB, slot, hit.fpsX16 | (loops << 16), 0, 0, 0);
  }
}

/** Each weapon after the first may have a wind-up and a recovery of its own, after the hit. */
function attackClip({ clips }: AgentStyle, status: number): ClipT {
  const weapon = (status >> 5) & 7;
  const own =
    weapon > 0 ? clips.at(HIT_CLIP + 2 * weapon - 1 + poseOf(status) - Pose.WindingUp) : undefined;
  return own ?? entry(clips, poseOf(status), "clip");
}

function framesOf(clip: ClipT): number {
  return clip.startFrame | (clip.endFrame << 16);
}

/** The popups of the schema's AgentBatch. */
export class Popups {
  readonly count: number;
  readonly location: Float64Array;
  readonly values: Float32Array;

  constructor(columns: Columns<typeof POPUP_COLUMNS>, context: Context) {
    const { x, y, style, valueMilli, offsetCm } = columns;
    this.count = x.length;
    this.location = new Float64Array(3 * this.count);
    this.values = new Float32Array(4 * this.count);
    for (let row = 0; row < this.count; row++) {
      const { scale } = entry(context.setup.popupStyles, style[row], "popup style");
      locate(at, x[row], y[row], 0, context);
      set3(this.location, row, at.x, at.y, at.z);
      set4(this.values, row, valueMilli[row] / 1000, style[row], scale, offsetCm[row]);
    }
  }
}
