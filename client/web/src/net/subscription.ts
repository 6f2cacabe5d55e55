import { AreaT, Arrays, Encoding, SubscriptionT } from "#schema/frames";

import { boundsOf, grown, type Point, type Rect } from "../geometry";

const ARRAYS =
  Arrays.Identity |
  Arrays.Hidden |
  Arrays.Location |
  Arrays.Orientation |
  Arrays.Scale |
  Arrays.Velocity |
  Arrays.Interpolation |
  Arrays.HealthBar |
  Arrays.Style |
  Arrays.DynamicParameters |
  Arrays.AnimationA |
  Arrays.AnimationB |
  Arrays.Popups |
  Arrays.AttachedEffects |
  Arrays.Bursts |
  Arrays.Hud;

const MINIMAP_CELLS = 128;
const GROUND_OVERVIEW_CELLS = 512;
/** Units are asked for beyond the screen by this share of its size, so that a pan finds them. */
const MARGIN_SHARE = 0.1;
/** A tall unit or a missile shows although the ground under it does not. */
const MARGIN_CM = 800;

export interface Interest {
  /** The ground under the screen's edge; undefined until the field's extent is known. */
  readonly footprint: readonly Point[] | undefined;
  readonly overviewOnly: boolean;
  readonly rateHz: number;
  readonly maxUnits: number;
}

function viewAround(footprint: readonly Point[]): Rect {
  const seen = boundsOf(footprint);
  const sideCm = Math.min(seen.maxX - seen.minX, seen.maxY - seen.minY);
  return grown(seen, MARGIN_CM + MARGIN_SHARE * sideCm);
}

export function subscriptionFor(interest: Interest): SubscriptionT {
  const subscription = new SubscriptionT(ARRAYS, Encoding.Packed, interest.rateHz);
  if (interest.footprint !== undefined) {
    const { minX, minY, maxX, maxY } = viewAround(interest.footprint);
    subscription.view = new AreaT(minX, minY, maxX, maxY);
  }
  subscription.overviewCells = interest.overviewOnly ? GROUND_OVERVIEW_CELLS : MINIMAP_CELLS;
  subscription.maxUnits = interest.maxUnits;
  return Object.assign(subscription, { fog: true, map: true, outlines: true });
}
