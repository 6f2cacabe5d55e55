import type { Rgb } from "phalanx-client";
import { type Group, MathUtils } from "three";

import { Instances, quad } from "./instances";
import { Layer, type Materials } from "./materials";
import type { Triple } from "./models/pieces";

const MAX_PARTICLES = 24_000;
const WIDEST_SOURCE_CM = 800;
const PART_RADIUS_CM = 250;
const MAX_PARTS = 96;
/** It spreads points evenly over a disc. */
const GOLDEN_ANGLE_RAD = 2.39996;

/** A handful of like particles. Lengths are in radii of the effect, and times in its durations. */
export interface Spray {
  readonly count: number;
  /** In place of the effect's own colour. */
  readonly rgb?: Rgb;
  readonly opacity: number;
  /** 1 only adds light, and 0 only covers. */
  readonly glow: number;
  readonly radius: readonly [first: number, last: number];
  /** However large the effect, no particle starts larger than this. */
  readonly maxCm?: number;
  readonly life: number;
  /** How far one travels outward and upward in its life, and how far it then has fallen. */
  readonly outward: number;
  readonly upward: number;
  readonly fall?: number;
}

export interface Source {
  readonly at: Triple;
  readonly bornS: number;
  readonly rgb: Rgb;
  readonly radiusCm: number;
  readonly durationS: number;
}

/** The GPU moves each particle from its birth, so it is written only once. */
export class Particles {
  private readonly instances = new Instances(quad(), ["source", "drift", "tint", "manner"]);
  /** Oldest first: how many each frame added, and when the last of them dies. */
  private generations: { count: number; endS: number }[] = [];
  private newest = { count: 0, endS: 0 };

  constructor(materials: Materials, group: Group) {
    group.add(this.instances.mesh(materials.particle, Layer.Particles));
  }

  /** A wide source, such as a war cry, would be one glare over the whole screen. It is many small ones. */
  emit(spray: Spray, source: Source): void {
    const { at, radiusCm } = source;
    if (radiusCm <= WIDEST_SOURCE_CM) {
      this.emitWhole(spray, source);
      return;
    }
    const parts = Math.min(Math.round((radiusCm / PART_RADIUS_CM) ** 2), MAX_PARTS);
    for (let part = 0; part < parts; part++) {
      const [outCm, rad] = [radiusCm * Math.sqrt(part / parts), part * GOLDEN_ANGLE_RAD];
      const spot = [at[0] + outCm * Math.cos(rad), at[1] + outCm * Math.sin(rad), at[2]] as const;
      this.emitWhole(spray, { ...source, at: spot, radiusCm: PART_RADIUS_CM });
    }
  }

  private emitWhole(spray: Spray, { at, bornS, rgb, radiusCm, durationS }: Source): void {
    const { instances, newest } = this;
    const sizeCm = Math.min(radiusCm, (spray.maxCm ?? Infinity) / spray.radius[0]);
    for (let left = spray.count; left > 0 && newest.count < MAX_PARTICLES; left--) {
      const lifeS = spray.life * durationS * MathUtils.randFloat(0.7, 1.1);
      const bearingRad = MathUtils.randFloat(0, 2 * Math.PI);
      const outward = (spray.outward * radiusCm * MathUtils.randFloat(0.3, 1)) / lifeS;
      const upward = (spray.upward * radiusCm * MathUtils.randFloat(0.5, 1)) / lifeS;
      const gravity = (2 * (spray.fall ?? 0) * radiusCm) / lifeS ** 2;
      instances.put(...at, bornS);
      instances.put(outward * Math.cos(bearingRad), outward * Math.sin(bearingRad), upward, lifeS);
      instances.put(...(spray.rgb ?? rgb), spray.opacity);
      instances.put(spray.radius[0] * sizeCm, spray.radius[1] * sizeCm, gravity, spray.glow);
      newest.count++;
      newest.endS = Math.max(newest.endS, bornS + lifeS);
    }
  }

  /** Shows what was emitted since the last call, and forgets what is dead at `shownS`. */
  flush(shownS: number): void {
    if (this.newest.count > 0) this.generations.push(this.newest);
    this.newest = { count: 0, endS: 0 };
    while (this.generations.length > 0 && this.generations[0].endS < shownS) {
      this.generations.shift();
    }
    const alive = this.generations.reduce((sum, { count }) => sum + count, 0);
    this.instances.keepLast(Math.min(alive, MAX_PARTICLES));
    this.instances.upload();
  }

  clear(): void {
    this.generations = [];
  }
}
