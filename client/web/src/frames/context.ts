import type { Setup } from "./setup";

/** What one frame's integers count, and what else their expansion depends on. */
export interface Context {
  readonly setup: Setup;
  readonly tick: number;
  readonly arrays: number;
  readonly positionStepCm: number;
  readonly velocityStepCmS: number;
  readonly angleStepRad: number;
  readonly spinStepRadS: number;
  readonly healthStep: number;
}

/** An entry of one of Setup's lists. */
export function entry<T>(list: readonly T[], index: number, what: string): T {
  if (index < 0 || index >= list.length) throw new Error(`a frame names ${what} ${index}`);
  return list[index];
}
