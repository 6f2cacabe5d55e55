import type { BattleMap } from "../frames/map.js";
import type { Ground } from "../frames/setup.js";
import { clamp, type Place } from "../geometry.js";

const MOST_RAY_STEPS = 1_024;
const BISECTIONS = 20;

export interface Ray {
  readonly origin: Place;
  readonly direction: Place;
}

/** How far a kind of ground is drawn above its surroundings. Woods have trees instead. */
export function liftCm(ground: Ground | undefined): number {
  return ground === undefined || ground.style === "woods" ? 0 : ground.heightCm;
}

/** The shape of the ground. Without a map it is flat, at height 0. */
export class Terrain {
  readonly lowestCm: number = 0;
  readonly highestCm: number = 0;
  /** The most that rock rises above the ground. */
  readonly greatestLiftCm: number;
  /** The distance over which the ground can change its slope. */
  readonly detailCm: number = Infinity;

  constructor(readonly map?: BattleMap) {
    this.greatestLiftCm = Math.max(0, ...(map?.layout.grounds.map(liftCm) ?? []));
    if (map === undefined) return;
    const { lowestCm, highestCm, tileCm } = map.layout;
    this.detailCm = tileCm;
    if (map.levels.length === 0) return;
    this.lowestCm = Math.min(lowestCm, highestCm);
    this.highestCm = Math.max(lowestCm, highestCm);
  }

  get isFlat(): boolean {
    return this.lowestCm === this.highestCm;
  }

  /** Where a unit's feet would be. */
  heightAt(x: number, y: number): number {
    return this.map?.heightAt(x, y) ?? 0;
  }

  /** Where a ray that points downward first comes within `aboveCm` of the ground, or meets rock. */
  hitBy(ray: Ray, aboveCm = 0): Place {
    const { origin, direction } = ray;
    const at = (reachCm: number): Place => ({
      x: origin.x + reachCm * direction.x,
      y: origin.y + reachCm * direction.y,
      z: origin.z + reachCm * direction.z,
    });
    const isUnder = (reachCm: number): boolean => {
      const { x, y, z } = at(reachCm);
      return z <= this.heightAt(x, y) + Math.max(liftCm(this.map?.groundAt(x, y)), aboveCm);
    };
    const reachTo = (z: number): number => Math.max((z + aboveCm - origin.z) / direction.z, 0);
    const first = reachTo(this.highestCm + this.greatestLiftCm);
    const last = reachTo(this.lowestCm);
    const steps = clamp(Math.ceil((2 * (last - first)) / this.detailCm), 1, MOST_RAY_STEPS);
    const stepCm = (last - first) / steps;

    let step = 1;
    while (step < steps && !isUnder(first + step * stepCm)) step++;
    let under = first + step * stepCm;
    for (let halving = 1; halving <= BISECTIONS; halving++) {
      const nearer = under - stepCm / 2 ** halving;
      if (isUnder(nearer)) under = nearer;
    }
    return at(under);
  }
}
