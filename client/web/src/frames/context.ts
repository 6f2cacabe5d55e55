import type { Vector3 } from "three";

import type { BattleMap } from "./map";
import type { Setup } from "./setup";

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
export function locate(at: Vector3, x: number, y: number, z: number, context: Context): void {
  at.set(x, y, z).multiplyScalar(context.positionStepCm);
  at.z += context.map?.heightAt(at.x, at.y) ?? 0;
}

/** How fast something that moves along the ground rises, over the next tick. */
export function climbCmS(at: Vector3, vxCmS: number, vyCmS: number, context: Context): number {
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
