// Bakes a model's clips into a vertex-animation texture: a texel for each vertex of each frame.
import { type AnimationClip, Box3, MathUtils, type Object3D, Vector3 } from "three";

import { CLIP_NAMES, type ListedModel } from "./listing";
import type { Parts } from "./parts";
import { Poser } from "./poser";

export const TEXTURE_WIDTH = 4096;
/** A position is in 16 bits, so a model may reach 16 times its height from its origin. */
export const STEPS_PER_HEIGHT = 2048;
/** 64 MiB. A larger model gets fewer frames. */
const MAX_TEXELS = 2048 * TEXTURE_WIDTH;
const FRAMES_PER_S = 24;
const MAX_FRAMES_OF_CLIP = 96;
/** A walk that ends farther than this many heights from its start was not made on the spot. */
const LEAST_ROOT_MOTION = 0.1;
/** The page draws and answers the daemon between two stints. */
const STINT_MS = 50;

export interface BakedClip {
  readonly firstFrame: number;
  readonly frames: number;
  /** If it is not to last as long as its track. */
  readonly ownLengthS: number | undefined;
}

export interface Bake {
  /** Four to a texel: x, y and z in steps, and a normal in three times five bits. */
  readonly texels: Int16Array;
  /** In the order of CLIP_NAMES. */
  readonly clips: readonly (BakedClip | undefined)[];
  /** Frame 0, the first of the idle clip or else the file's own pose. The model is 1 high in it. */
  readonly standing: Float32Array;
}

interface ClipPlan {
  readonly name: string;
  readonly animation: AnimationClip;
  readonly from: number;
  readonly to: number;
  readonly lengthS: number;
  readonly keepsItsLength: boolean;
  frames: number;
}

function planClips(animations: AnimationClip[], listed: ListedModel, vertices: number): ClipPlan[] {
  const plans = CLIP_NAMES.flatMap((name): ClipPlan[] => {
    const clip = listed.clips[name];
    if (clip === undefined) return [];
    const { from, to, keeps_its_length: keepsItsLength } = clip;
    const animation = animations[clip.animation];
    const lengthS = animation.duration * (to - from);
    const frames = MathUtils.clamp(Math.ceil(lengthS * FRAMES_PER_S) + 1, 2, MAX_FRAMES_OF_CLIP);
    return [{ name, animation, from, to, lengthS, keepsItsLength, frames }];
  });
  const spare = Math.floor(MAX_TEXELS / vertices) - 1 - 2 * plans.length;
  const wanted = plans.reduce((sum, { frames }) => sum + frames - 2, 0);
  if (wanted > spare) {
    for (const plan of plans) plan.frames = 2 + Math.floor(((plan.frames - 2) * spare) / wanted);
  }
  return plans;
}

function centreOf(positions: Float32Array): Vector3 {
  const sum = new Vector3();
  const vertex = new Vector3();
  for (let at = 0; at < positions.length; at += 3) sum.add(vertex.fromArray(positions, at));
  return sum.divideScalar(positions.length / 3);
}

/** How far a walk carries the model along the ground. The simulation does that instead. */
function rootMotionOf(poser: Poser, { animation, from, to }: ClipPlan, height: number): Vector3 {
  poser.pose(animation, from);
  const start = centreOf(poser.positions);
  poser.pose(animation, to);
  const motion = centreOf(poser.positions).sub(start).setZ(0);
  return motion.length() > LEAST_ROOT_MOTION * height ? motion : new Vector3();
}

function storeFrame(poser: Poser, origin: Vector3, height: number, texels: Int16Array): void {
  const { positions, normals } = poser;
  const start = origin.toArray();
  for (let vertex = 0; 3 * vertex < positions.length; vertex++) {
    let normal = 0;
    for (let axis = 0; axis < 3; axis++) {
      const steps = ((positions[3 * vertex + axis] - start[axis]) / height) * STEPS_PER_HEIGHT;
      texels[4 * vertex + axis] = MathUtils.clamp(Math.round(steps), -0x7fff, 0x7fff);
      normal |= Math.round(15 * normals[3 * vertex + axis] + 15) << (5 * axis);
    }
    texels[4 * vertex + 3] = normal;
  }
}

export async function bake(
  { scene, animations }: { scene: Object3D; animations: AnimationClip[] },
  model: Parts,
  listed: ListedModel,
): Promise<Bake> {
  const plans = planClips(animations, listed, model.vertices);
  const frames = plans.reduce((sum, plan) => sum + plan.frames, 1);
  const rows = Math.ceil((frames * model.vertices) / TEXTURE_WIDTH);
  const texels = new Int16Array(4 * TEXTURE_WIDTH * rows);
  const poser = new Poser(scene, model);

  const idle = plans.find(({ name }) => name === "idle");
  poser.pose(idle?.animation, idle?.from ?? 0);
  const bounds = new Box3().setFromArray(poser.positions);
  // One that is modelled round its middle is stood on the ground. One that hovers stays up.
  const foot = new Vector3(0, 0, Math.min(bounds.min.z, 0));
  const height = bounds.max.z - foot.z;
  if (!(height > 0 && height < Infinity)) throw new Error("it has no height");
  const standing = poser.positions.map((value) => value / height);
  storeFrame(poser, foot, height, texels);

  const clips = new Map<string, BakedClip>();
  let frame = 1;
  let stintSinceMs = performance.now();
  for (const plan of plans) {
    const ownLengthS = plan.keepsItsLength && plan.lengthS > 0 ? plan.lengthS : undefined;
    clips.set(plan.name, { firstFrame: frame, frames: plan.frames, ownLengthS });
    const motion = plan.name === "move" ? rootMotionOf(poser, plan, height) : new Vector3();
    for (let step = 0; step < plan.frames; step++, frame++) {
      const share = step / (plan.frames - 1);
      poser.pose(plan.animation, MathUtils.lerp(plan.from, plan.to, share));
      const origin = foot.clone().addScaledVector(motion, share);
      storeFrame(poser, origin, height, texels.subarray(4 * frame * model.vertices));
      if (performance.now() - stintSinceMs < STINT_MS) continue;
      await new Promise((resolve) => setTimeout(resolve));
      stintSinceMs = performance.now();
    }
  }
  return { texels, standing, clips: CLIP_NAMES.map((name) => clips.get(name)) };
}
