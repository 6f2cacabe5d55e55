import { distance, type Point } from "phalanx-client";

const MAX_IN_ROW = 40;
/** Narrower than any soldier. */
const NUDGE_CM = 20;

export interface Piece {
  readonly lengthCm: number;
  readonly thicknessCm: number;
}

/**
 * The middles of pieces laid end to end along a line, wherever they fit. A stretch between two
 * cliffs is seldom a whole number of pieces long, so one that laps over its neighbour closes it.
 */
export function layRow(
  from: Point,
  to: Point,
  { lengthCm, thicknessCm }: Piece,
  fits: (middle: Point) => boolean,
): Point[] {
  const rad = Math.atan2(to.y - from.y, to.x - from.x);
  const place = (alongCm: number, asideCm = 0): Point => ({
    x: from.x + alongCm * Math.cos(rad) - asideCm * Math.sin(rad),
    y: from.y + alongCm * Math.sin(rad) + asideCm * Math.cos(rad),
  });
  const lapping = (blockedCm: number): Point[] => {
    for (let backCm = NUDGE_CM; backCm < lengthCm - NUDGE_CM; backCm += NUDGE_CM) {
      const found = [thicknessCm, -thicknessCm]
        .map((it) => place(blockedCm - backCm, it))
        .find(fits);
      if (found !== undefined) return [found];
    }
    return [];
  };

  const row: Point[] = [];
  const endCm = Math.min(Math.max(distance(from, to), lengthCm / 2), MAX_IN_ROW * lengthCm);
  let followsPiece = false;
  for (let alongCm = lengthCm / 2; alongCm <= endCm + (followsPiece ? lengthCm / 2 : 0);) {
    const isFree = fits(place(alongCm));
    if (isFree && alongCm > endCm) break;
    if (isFree) row.push(place(alongCm));
    else if (followsPiece) row.push(...lapping(alongCm));
    // The next stretch starts beyond whatever ended this one.
    alongCm += isFree || followsPiece ? lengthCm : NUDGE_CM;
    followsPiece = isFree;
  }
  return row.slice(0, MAX_IN_ROW);
}
