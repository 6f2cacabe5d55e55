import type { Vec3T } from "#schema/frames";

import type { BattleMap } from "./map.js";
import type { Setup } from "./setup.js";

/** What one frame's integers count, and what else their expansion depends on. */
export interface Context {
  readonly setup: Setup;
  readonly map: BattleMap | undefined;
  readonly tick: number;
  readonly arrays: number;
  readonly positionStepCm: number;
  readonly velocityStepCmS: number;
  readonly angleStepRad: number;
  readonly spinStepRadS: number;
  readonly healthStep: number;
}

/** Sets `at` from columns, whose z is counted from the ground. */
export function locate(at: Vec3T, x: number, y: number, z: number, context: Context): void {
  at.x = x * context.positionStepCm;
  at.y = y * context.positionStepCm;
  at.z = z * context.positionStepCm + (context.map?.heightAt(at.x, at.y) ?? 0);
}

/** How fast something that moves along the ground rises, over the next tick. */
export function climbCmS(at: Vec3T, vxCmS: number, vyCmS: number, context: Context): number {
  const { map, setup } = context;
  if (map === undefined) return 0;
  const rateHz = setup.tickRateHz;
  return (map.heightAt(at.x + vxCmS / rateHz, at.y + vyCmS / rateHz) - at.z) * rateHz;
}

/** An entry of one of Setup's lists. */
export function entry<T>(list: readonly T[], index: number, what: string): T {
  if (index < 0 || index >= list.length) throw new Error(`a frame names ${what} ${index}`);
  return list[index];
}
