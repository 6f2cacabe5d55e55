import { type AgentTracks, Pose, poseOf, type Setup, teamOf } from "phalanx-client";
import { type Group, MathUtils, type Mesh } from "three";

import { Instances } from "../instances";
import { Layer } from "../materials";
import type { BakedModel } from "./baked_model";
import { CLIP_NAMES } from "./listing";

const HIT_CLIP = CLIP_NAMES.indexOf("hit");
const FIRST_LOOP_BIT = 16;
const WEAPON_SHIFT = 5;
/** How far a flinch takes the body from what it is doing, at its height. */
const FLINCH_WEIGHT = 0.8;

/** The units of one type in a studio's model. baked.vert.glsl says what each copy consists of. */
export class BakedUnits {
  /** By LOD. */
  readonly levels: readonly Instances[];

  constructor(
    readonly model: BakedModel,
    private readonly setup: Setup,
    group: Group,
  ) {
    this.levels = model.shapes.map((shape) => {
      const instances = new Instances(shape, [
        "origin",
        "goal",
        "tint",
        "stretch",
        "play",
        "flinch",
      ]);
      // three.js passes over a group that has no material.
      const bodies: Mesh = instances.mesh(model.shadow, Layer.Figures);
      bodies.material = [...model.bodies];
      const shadows: Mesh = instances.mesh(model.shadow, Layer.Shadows);
      shadows.material = [];
      shadows.material[model.bodies.length] = model.shadow;
      bodies.geometry.groups = shape.groups;
      group.add(bodies, shadows);
      return instances;
    });
  }

  put({ batch, legs, poseSinceS }: AgentTracks, slot: number, lod: number): void {
    const instances = this.levels[Math.min(lod, this.levels.length - 1)];
    const { clips } = this.model;
    const { heightCm } = this.setup.agentStyles[batch.style[slot]];
    const { from, to } = legs;
    const { scale } = batch.transforms;
    const at = 4 * slot;
    const flash = batch.dynamicParameters[at] / 255;
    const fade = MathUtils.smoothstep(batch.dynamicParameters[at + 2], 150, 255);
    const status = batch.dynamicParameters[at + 3];
    const pose = poseOf(status);
    const { rgb } = this.setup.teams[teamOf(status)];
    instances.put(from[at], from[at + 1], from[at + 2], from[at + 3]);
    instances.put(to[at], to[at + 1], to[at + 2], to[at + 3]);
    instances.put(rgb[0], rgb[1], rgb[2], flash);
    instances.put(
      heightCm * scale[3 * slot],
      heightCm * scale[3 * slot + 1],
      heightCm * scale[3 * slot + 2],
      fade,
    );

    // The attack's track covers the body's. A unit with no wind-up goes from recovery to recovery.
    const weapon = (status >> WEAPON_SHIFT) & 7;
    const ownAttack =
      weapon > 0 ? clips[HIT_CLIP + 2 * weapon - 1 + pose - Pose.WindingUp] : undefined;
    const attack = batch.trackDurationS(slot, 1) > 0 ? (ownAttack ?? clips[pose]) : undefined;
    const attacks = attack !== undefined;
    const track = attacks ? 1 : 0;
    const clip = attack ?? clips[pose] ?? (pose === Pose.Dead ? undefined : clips[Pose.Idle]);
    const lengthS = clip?.ownLengthS ?? (batch.trackDurationS(slot, track) || 1);
    const loops =
      ((batch.animationB[at] >> (FIRST_LOOP_BIT + track)) & 1) === 1 || pose === Pose.Recovering;
    instances.put(clip?.firstFrame ?? 0, clip?.frames ?? 1, poseSinceS[slot], lengthS);

    // The flinch's track plays for as long as the flash fades. It does not break an attack.
    const hit = batch.animationA[at + 2] !== 0 && !attacks ? clips[HIT_CLIP] : undefined;
    const hitFrame = hit === undefined ? 0 : hit.firstFrame + (1 - flash) * (hit.frames - 1);
    const weight = hit === undefined ? 0 : FLINCH_WEIGHT * Math.sin(Math.PI * flash);
    const topples = pose === Pose.Dead && clip === undefined;
    instances.put(hitFrame, weight, Number(loops), Number(topples));
  }
}
