import { boundsOf, grown, type Interest, type Point, type Rect } from "phalanx-client";

import type { Settings } from "./settings";

const MINIMAP_CELLS = 128;
const GROUND_OVERVIEW_CELLS = 512;
/** Units are asked for beyond the screen by this share of its size, so that a pan finds them. */
const MARGIN_SHARE = 0.1;
/** A tall unit or a missile shows although the ground under it does not. */
const MARGIN_CM = 800;

function viewAround(footprint: readonly Point[]): Rect {
  const seen = boundsOf(footprint);
  const sideCm = Math.min(seen.maxX - seen.minX, seen.maxY - seen.minY);
  return grown(seen, MARGIN_CM + MARGIN_SHARE * sideCm);
}

/** What to stream, given the ground under the screen's edge, once that is known. */
export function interestIn(
  footprint: readonly Point[] | undefined,
  overviewOnly: boolean,
  { rateHz, maxUnits }: Settings,
): Interest {
  const overviewCells = overviewOnly ? GROUND_OVERVIEW_CELLS : MINIMAP_CELLS;
  return { view: footprint && viewAround(footprint), rateHz, maxUnits, overviewCells, fog: true };
}
