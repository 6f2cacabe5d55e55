import type { AgentTracks, Setup } from "phalanx-client";
import { Frustum, type Group, Matrix4, type PerspectiveCamera, Sphere } from "three";

import type { Materials } from "../materials";
import { BakedModel } from "./baked_model";
import { downloadListing, type ListedModel } from "./listing";
import { BakedUnits } from "./baked_units";

/** How much farther than a standing unit its weapon, its shadow and its last step may reach. */
const REACH_MARGIN = 1.5;

/** Types that are dressed alike share a model, and it outlasts a reconnection or a restart. */
const wardrobe = new Map<string, Promise<BakedModel>>();

function keyOf(listed: ListedModel): string {
  return JSON.stringify(listed);
}

function modelFor(listed: ListedModel, materials: Materials): Promise<BakedModel> {
  const key = keyOf(listed);
  let model = wardrobe.get(key);
  if (model === undefined) {
    wardrobe.set(key, (model = BakedModel.load(listed, materials)));
    model.catch(() => wardrobe.delete(key));
  }
  return model;
}

function keepOnly(wanted: readonly ListedModel[]): void {
  const keys = new Set(wanted.map(keyOf));
  for (const [key, model] of wardrobe) {
    if (keys.has(key)) continue;
    wardrobe.delete(key);
    model.then((baked) => {
      baked.dispose();
    }, console.warn);
  }
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The units whose types have a studio's own model. Until one is baked, the built-in one stands in. */
export class StudioModels {
  /** By style. */
  private readonly bakedUnitsByType = new Map<number, BakedUnits>();
  private readonly sight = new Frustum();
  private readonly reach = new Sphere();
  private lodDistancesCm: readonly number[] = [];
  private isDisposed = false;

  constructor(
    private readonly setup: Setup,
    private readonly materials: Materials,
    private readonly group: Group,
  ) {}

  /** Calls `onBaked` as each model is ready, and gives the warnings once all have been tried. */
  async load(onBaked: () => void): Promise<string[]> {
    const listing = await downloadListing().catch(messageOf);
    if (this.isOver()) return [];
    if (typeof listing === "string") return [`The list of models is out of reach: ${listing}`];
    const types = new Map(Object.entries(listing.types));
    const warnings = [...listing.warnings];
    this.lodDistancesCm = listing.lod_distances_cm;
    keepOnly([...types.values()]);
    for (const [style, { name }] of this.setup.agentStyles.entries()) {
      const listed = types.get(name);
      if (listed === undefined) continue;
      const model = await modelFor(listed, this.materials).catch(messageOf);
      if (this.isOver()) return [];
      if (typeof model === "string") {
        warnings.push(`${name} has its built-in model, because its own cannot be drawn: ${model}`);
      } else {
        this.bakedUnitsByType.set(style, new BakedUnits(model, this.setup, this.group));
        onBaked();
      }
    }
    return warnings;
  }

  has(style: number): boolean {
    return this.bakedUnitsByType.has(style);
  }

  /** Units are streamed from beyond the screen too, and these are too dear to draw unseen. */
  lookThrough(lens: PerspectiveCamera): void {
    const { projectionMatrix, matrixWorldInverse } = lens;
    this.sight.setFromProjectionMatrix(
      new Matrix4().multiplyMatrices(projectionMatrix, matrixWorldInverse),
    );
  }

  clear(): void {
    for (const { levels } of this.bakedUnitsByType.values())
      for (const level of levels) level.clear();
  }

  /** False if the unit's type has no such model. */
  put(tracks: AgentTracks, slot: number, distanceCm: number): boolean {
    const bakedUnits = this.bakedUnitsByType.get(tracks.batch.style[slot]);
    if (bakedUnits === undefined) return false;
    const { batch, legs } = tracks;
    const { heightCm } = this.setup.agentStyles[batch.style[slot]];
    const { scale } = batch.transforms;
    const size = Math.max(scale[3 * slot], scale[3 * slot + 1], scale[3 * slot + 2]);
    this.reach.center.fromArray(legs.to, 4 * slot);
    this.reach.radius = REACH_MARGIN * bakedUnits.model.reachInHeights * heightCm * size;
    if (!this.sight.intersectsSphere(this.reach)) return true;
    let lod = 0;
    while (lod < this.lodDistancesCm.length && distanceCm >= this.lodDistancesCm[lod]) lod++;
    bakedUnits.put(tracks, slot, lod);
    return true;
  }

  upload(): void {
    for (const { levels } of this.bakedUnitsByType.values())
      for (const level of levels) level.upload();
  }

  dispose(): void {
    this.isDisposed = true;
  }

  private isOver(): boolean {
    return this.isDisposed;
  }
}
