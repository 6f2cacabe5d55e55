import {
  type Battle,
  type Bursts,
  type Changes,
  type EffectTracks,
  Pose,
  type Setup,
} from "phalanx-client";
import type { Group } from "three";

import { attachedSpray, burstSprays, MISSILES } from "./effect_looks";
import { Figures } from "./figures";
import type { Materials } from "./materials";
import { assemble } from "./models/pieces";
import { Particles } from "./particles";

const ATTACHED_PARTICLE_LIFE_S = 0.5;
const MAX_BEAM_PARTICLES = 64;

/** Attached effects and bursts: missiles as models, and the rest as particles. */
export class Effects {
  private readonly particles: Particles;
  /** By effect style; undefined for one that is not a missile. */
  private readonly missiles: readonly ({ figures: Figures; transparency: number } | undefined)[];
  private lastFrameS = 0;

  constructor(
    private readonly setup: Setup,
    materials: Materials,
    group: Group,
  ) {
    this.particles = new Particles(materials, group);
    this.missiles = setup.effectStyles.map(({ name }) => {
      const missile = MISSILES.get(name);
      if (missile === undefined) return undefined;
      return { ...missile, figures: new Figures(assemble(missile.pieces()), materials, group) };
    });
  }

  /** Call it once for every frame, drawn or not. */
  emit(battle: Battle, bursts: Iterable<Bursts>, { jumped, shownS, frameS }: Changes): void {
    if (jumped) this.particles.clear();
    for (const batch of bursts) {
      for (let row = 0; row < batch.count; row++) this.emitBurst(batch, row, frameS);
    }
    // Frames come while a recording is paused, too.
    if (frameS !== this.lastFrameS) {
      for (const tracks of battle.effects.values()) this.emitAttached(tracks, frameS);
    }
    this.lastFrameS = frameS;
    this.particles.flush(shownS);
  }

  refill(battle: Battle): void {
    for (const missile of this.missiles) missile?.figures.clear();
    for (const { batch, legs } of battle.effects.values()) {
      for (let slot = 0; slot < batch.slotCount; slot++) {
        const missile = this.missiles[batch.style[slot]];
        if (batch.hidden[slot] === 1 || missile === undefined) continue;
        const radiusCm = batch.transforms.scale[3 * slot + 1];
        missile.figures.putLeg(legs, slot);
        missile.figures.put(...this.setup.effectStyles[batch.style[slot]].rgb, 0);
        missile.figures.put(radiusCm, radiusCm, radiusCm, missile.transparency);
        missile.figures.put(Pose.Idle, 0, 1, batch.transforms.pitchRad(slot));
      }
    }
    for (const missile of this.missiles) missile?.figures.upload();
  }

  private emitAttached({ batch }: EffectTracks, bornS: number): void {
    const { location, scale } = batch.transforms;
    for (let slot = 0; slot < batch.slotCount; slot++) {
      if (batch.hidden[slot] === 1 || this.missiles[batch.style[slot]] !== undefined) continue;
      const { name, rgb } = this.setup.effectStyles[batch.style[slot]];
      this.particles.emit(attachedSpray(name), {
        at: [location[3 * slot], location[3 * slot + 1], location[3 * slot + 2]],
        bornS,
        rgb,
        radiusCm: scale[3 * slot + 1],
        durationS: ATTACHED_PARTICLE_LIFE_S,
      });
    }
  }

  private emitBurst({ transforms, style }: Bursts, row: number, bornS: number): void {
    const { name, rgb, durationS } = this.setup.effectStyles[style[row]];
    const [x, y, z] = transforms.location.subarray(3 * row);
    const [lengthCm, radiusCm] = transforms.scale.subarray(3 * row);
    const [yawRad, pitchRad] = [transforms.yawRad(row), transforms.pitchRad(row)];
    // A burst that is longer than it is wide, such as a beam, is repeated along its length.
    const repeats = Math.min(Math.round(lengthCm / radiusCm), MAX_BEAM_PARTICLES);
    for (let repeat = 0; repeat < Math.max(repeats, 1); repeat++) {
      const alongCm = repeat === 0 ? 0 : (repeat * lengthCm) / repeats;
      const [runCm, riseCm] = [alongCm * Math.cos(pitchRad), alongCm * Math.sin(pitchRad)];
      const at = [x + runCm * Math.cos(yawRad), y + runCm * Math.sin(yawRad), z + riseCm] as const;
      for (const spray of burstSprays(name)) {
        this.particles.emit(spray, { at, bornS, rgb, radiusCm, durationS });
      }
    }
  }
}
