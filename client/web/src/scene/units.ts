import {
  type AgentTracks,
  type Battle,
  type Legs,
  Pose,
  poseOf,
  type Setup,
  teamOf,
  type Terrain,
} from "phalanx-client";
import { type Group, MathUtils } from "three";

import type { Camera } from "./camera";
import { Figures } from "./figures";
import { Instances, quad } from "./instances";
import { Layer, type Materials } from "./materials";
import { type Model, modelFor } from "./models/catalogue";
import { StudioModels } from "./studio/studio_models";

/** A unit with a smaller radius on screen is a dot. The limit rises with the size of the crowd. */
const MODEL_RADIUS_PX = { few: 1.6, many: 4 };
const CROWD = { few: 12_000, many: 40_000 };
const HEALTH_BAR_RADIUS_PX = 4.5;
const RING_RGB = [1, 0.95, 0.55] as const;

export interface Highlight {
  has(uid: number): boolean;
}

function putPath(instances: Instances, { from, to }: Legs, slot: number): void {
  instances.put(from[4 * slot], from[4 * slot + 1], to[4 * slot], to[4 * slot + 1]);
}

/** Every unit in view, as a model or a dot, with its health bar and its ring when selected. */
export class Units {
  /** The living ones, as of the last `refill`. */
  count = 0;
  readonly studio: StudioModels;
  private readonly models: readonly Model[];
  private readonly figures: readonly Figures[];
  private readonly dots = new Instances(quad(), ["path", "tint"]);
  private readonly rings = new Instances(quad(), ["path", "tint"]);
  private readonly bars = new Instances(quad(), ["path", "health"]);

  constructor(
    private readonly setup: Setup,
    materials: Materials,
    group: Group,
  ) {
    this.studio = new StudioModels(setup, materials, group);
    this.models = setup.agentStyles.map(modelFor);
    this.figures = this.models.map(({ shape }) => new Figures(shape, materials, group));
    group.add(
      this.dots.mesh(materials.dot, Layer.Dots),
      this.rings.mesh(materials.ring, Layer.Rings),
      this.bars.mesh(materials.healthBar, Layer.HealthBars),
    );
  }

  heightCm(style: number): number {
    return (this.studio.has(style) ? this.setup.agentStyles : this.models)[style].heightCm;
  }

  refill(battle: Battle, camera: Camera, selected: Highlight): void {
    const everything = [...this.figures, this.studio, this.dots, this.rings, this.bars];
    const crowding = MathUtils.smoothstep(this.count, CROWD.few, CROWD.many);
    const modelRadiusPx = MathUtils.lerp(MODEL_RADIUS_PX.few, MODEL_RADIUS_PX.many, crowding);
    const { focalLengthPx } = camera;
    const eye = camera.lens.position;

    for (const instances of everything) instances.clear();
    this.studio.lookThrough(camera.lens);
    this.count = 0;
    for (const tracks of battle.agents.values()) {
      const { batch, legs, uid } = tracks;
      for (let slot = 0; slot < batch.slotCount; slot++) {
        if (uid[slot] === 0) continue;
        const { radiusCm } = this.setup.agentStyles[batch.style[slot]];
        const dx = legs.to[4 * slot] - eye.x;
        const dy = legs.to[4 * slot + 1] - eye.y;
        const dz = legs.to[4 * slot + 2] - eye.z;
        const distanceCm = Math.sqrt(dx * dx + dy * dy + dz * dz);
        const radiusPx = (radiusCm * focalLengthPx) / distanceCm;
        if (radiusPx >= modelRadiusPx && !this.studio.put(tracks, slot, distanceCm)) {
          this.putFigure(tracks, slot);
        }

        if (poseOf(batch.dynamicParameters[4 * slot + 3]) === Pose.Dead) continue;
        this.count++;
        const isSelected = selected.has(uid[slot]);
        if (radiusPx < modelRadiusPx) this.putDot(tracks, slot, radiusCm, isSelected);
        else if (isSelected) this.putRing(legs, slot, radiusCm);
        if (radiusPx >= HEALTH_BAR_RADIUS_PX) this.putHealthBar(tracks, slot, battle.terrain);
      }
    }
    for (const instances of everything) instances.upload();
  }

  private putFigure({ batch, legs, poseSinceS }: AgentTracks, slot: number): void {
    const figures = this.figures[batch.style[slot]];
    const { across, up } = this.models[batch.style[slot]];
    const { scale } = batch.transforms;
    // Something is always hitting a giant, which would otherwise never show its colours.
    const flash = batch.dynamicParameters[4 * slot] / 255 / Math.max(across, 1);
    const fade = MathUtils.smoothstep(batch.dynamicParameters[4 * slot + 2], 150, 255);
    const status = batch.dynamicParameters[4 * slot + 3];
    const { rgb } = this.setup.teams[teamOf(status)];
    const clipS = batch.trackDurationS(slot, 1) || batch.trackDurationS(slot, 0) || 1;
    figures.putLeg(legs, slot);
    figures.put(rgb[0], rgb[1], rgb[2], flash);
    figures.put(
      across * scale[3 * slot],
      across * scale[3 * slot + 1],
      up * scale[3 * slot + 2],
      fade,
    );
    figures.put(poseOf(status), poseSinceS[slot], clipS, 0);
  }

  private putDot(tracks: AgentTracks, slot: number, radiusCm: number, selected: boolean): void {
    const { dynamicParameters } = tracks.batch;
    const { rgb } = this.setup.teams[teamOf(dynamicParameters[4 * slot + 3])];
    const light = selected ? 0.5 : dynamicParameters[4 * slot] / 400;
    putPath(this.dots, tracks.legs, slot);
    this.dots.put(rgb[0] + light, rgb[1] + light, rgb[2] + light, 1.2 * radiusCm);
  }

  private putRing(legs: Legs, slot: number, radiusCm: number): void {
    putPath(this.rings, legs, slot);
    this.rings.put(...RING_RGB, 1.3 * radiusCm);
  }

  private putHealthBar({ batch, legs }: AgentTracks, slot: number, terrain: Terrain): void {
    const bar = batch.healthBar;
    if (bar[3 * slot] === 0) return;
    const groundCm = terrain.heightAt(legs.to[4 * slot], legs.to[4 * slot + 1]);
    const aboveCm = legs.to[4 * slot + 2] - groundCm + 1.1 * this.heightCm(batch.style[slot]);
    putPath(this.bars, legs, slot);
    this.bars.put(bar[3 * slot + 1], bar[3 * slot + 2], bar[3 * slot], aboveCm);
  }
}
