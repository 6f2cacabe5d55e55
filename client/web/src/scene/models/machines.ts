import {
  bothSides,
  box,
  gem,
  IRON,
  type Joint,
  LEATHER,
  type Piece,
  rod,
  STEEL,
  STONE,
  TEAM,
  TEAM_DARK,
  WOOD,
} from "./pieces";

function carriage(axleX: number, trackY: number): Piece[] {
  return bothSides((side) => [
    [box([2.6 * axleX, 16, 18], [0, (trackY - 14) * side, 42]), WOOD],
    ...[axleX, -axleX].map((x): Piece => {
      return [rod([x, trackY * side, 36], [x, (trackY + 12) * side, 36], 36, 36, 8), LEATHER];
    }),
  ]);
}

export function ram(): Piece[] {
  const swing: Joint = { atX: 0, atZ: 0, thrustCm: 75 };
  return [
    ...carriage(115, 78),
    [rod([-150, 0, 105], [130, 0, 105], 95), TEAM_DARK],
    [rod([-160, 0, 200], [140, 0, 200], 10), WOOD],
    [rod([-120, 0, 85], [185, 0, 85], 22, 22, 6), WOOD, swing],
    [rod([185, 0, 85], [228, 0, 85], 30, 12, 6), IRON, swing],
  ];
}

export function catapult(): Piece[] {
  const arm: Joint = { atX: 0, atZ: 55, strikeRad: 1.0 };
  return [
    ...carriage(85, 76),
    [box([150, 110, 10], [0, 0, 46]), TEAM_DARK],
    ...bothSides((side) => [[rod([70, 60 * side, 45], [30, 50 * side, 165], 11), WOOD]]),
    [box([24, 124, 24], [30, 0, 165]), TEAM],
    [rod([0, 0, 55], [-135, 0, 165], 12, 8, 4), WOOD, arm],
    [gem(30, [-135, 0, 182]), STONE, arm],
  ];
}

export function tower(): Piece[] {
  return [
    [rod([0, 0, 0], [0, 0, 380], 100, 82, 8), STONE],
    [rod([0, 0, 380], [0, 0, 440], 108, 108, 8), STONE],
    [rod([0, 0, 440], [0, 0, 490], 76, 76, 8), LEATHER],
    [rod([0, 0, 490], [0, 0, 620], 118, 0, 8), TEAM],
    [rod([0, 0, 610], [0, 0, 710], 4), IRON],
    [box([70, 3, 36], [-35, 0, 688]), TEAM],
  ];
}

/** For a style that names no model: a pawn with a nose that shows its facing. */
export function pawn(): Piece[] {
  return [
    [rod([0, 0, 0], [0, 0, 105], 38, 20, 8), TEAM],
    [gem(26, [0, 0, 128]), STEEL],
    [rod([10, 0, 75], [62, 0, 75], 14, 0), STEEL, { atX: 0, atZ: 0, thrustCm: 30 }],
  ];
}
