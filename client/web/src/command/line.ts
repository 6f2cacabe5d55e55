import { between, distance, type Point } from "phalanx-client";

import type { Preview } from "./tool";

/** The simulation's default: a quarter more than a body's width. */
const SPACING_RADII = 2.5;
const MAX_DOTS = 1_500;

export interface Troop {
  readonly count: number;
  readonly radiusCm: number;
}

export interface Line {
  /** The middle of the front rank. */
  readonly middle: Point;
  readonly facingRad: number;
  readonly frontageCm: number;
  readonly preview: Preview;
}

/** The line whose front rank runs from its left end to its right. With no troops, only a facing. */
export function layLine(left: Point, right: Point, troops: readonly Troop[]): Line {
  const frontageCm = distance(left, right);
  const alongRad = Math.atan2(right.y - left.y, right.x - left.x);
  const middle = between(left, right, 0.5);
  const place = (rightCm: number, backCm: number): Point => ({
    x: middle.x + rightCm * Math.cos(alongRad) + backCm * Math.sin(alongRad),
    y: middle.y + rightCm * Math.sin(alongRad) - backCm * Math.cos(alongRad),
  });
  const line = { middle, frontageCm, facingRad: alongRad + Math.PI / 2 };
  const arrow = [middle, place(0, -Math.max(0.2 * frontageCm, 200))] as const;
  const count = troops.reduce((sum, troop) => sum + troop.count, 0);
  if (count === 0) return { ...line, preview: { outlines: [], arrow } };

  const spacingCm =
    troops.reduce((sum, it) => sum + it.count * it.radiusCm, 0) * (SPACING_RADII / count);
  const files = Math.min(Math.max(Math.round(frontageCm / spacingCm), 1), count);
  const ranks = Math.ceil(count / files);
  const [halfCm, frontCm, backCm] = [files / 2, -0.5, ranks - 0.5].map((it) => it * spacingCm);
  const corners = [
    place(-halfCm, frontCm),
    place(halfCm, frontCm),
    place(halfCm, backCm),
    place(-halfCm, backCm),
  ];
  const dots = Array.from({ length: count > MAX_DOTS ? 0 : count }, (_, unit) =>
    place(((unit % files) - (files - 1) / 2) * spacingCm, Math.floor(unit / files) * spacingCm),
  );
  const label = `${Math.round(halfCm / 50)} m wide, ${ranks} deep`;
  return { ...line, preview: { outlines: [{ corners, kind: "good" }], dots, arrow, label } };
}
