import { AreaT, Arrays, Encoding, SubscriptionT } from "#schema/frames";

import type { Rect } from "../geometry.js";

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

const DEFAULT_RATE_HZ = 20;

export interface Interest {
  /** By default, the whole field. */
  readonly view?: Rect;
  readonly rateHz?: number;
  /** With more in view, frames hold the overview alone. */
  readonly maxUnits?: number;
  /** The overview's longer side, from 8 to 512. By default there is none beside the units. */
  readonly overviewCells?: number;
  /** Whether frames also say which ground the seat's side sees. */
  readonly fog?: boolean;
}

export function subscriptionFor(interest: Interest): SubscriptionT {
  const { view, rateHz, maxUnits, overviewCells, fog } = interest;
  const subscription = new SubscriptionT(ARRAYS, Encoding.Packed, rateHz ?? DEFAULT_RATE_HZ);
  if (view !== undefined) subscription.view = new AreaT(view.minX, view.minY, view.maxX, view.maxY);
  subscription.overviewCells = overviewCells ?? 0;
  subscription.maxUnits = maxUnits ?? subscription.maxUnits;
  subscription.fog = fog ?? false;
  subscription.map = subscription.outlines = subscription.game = true;
  subscription.wholeLastFrame = true;
  return subscription;
}
