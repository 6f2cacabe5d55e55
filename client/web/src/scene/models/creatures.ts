import {
  bothSides,
  box,
  gem,
  GOLD,
  IRON,
  type Joint,
  LEATHER,
  type Paint,
  type Piece,
  rod,
  SKIN,
  STEEL,
  TEAM,
  TEAM_DARK,
  WOOD,
} from "./pieces";

const HORSE: Paint = [0.42, 0.28, 0.19, 0];
const LINEN: Paint = [0.96, 0.94, 0.88, 0];
const EMBER: Paint = [1.4, 0.7, 0.2, 0];
const GIANT_HIDE: Paint = [0.62, 0.6, 0.48, 0];
const GHOUL_HIDE: Paint = [0.66, 0.74, 0.62, 0];

const SWORD_ARM: Joint = { atX: 0, atZ: 122, walkRad: 0.2, strikeRad: 1.25 };

function legs(paint: Paint): Piece[] {
  return bothSides((side) => [
    [rod([0, 11 * side, 0], [0, 11 * side, 70], 10, 13), paint, hip(0, 68, side)],
  ]);
}

function hip(atX: number, atZ: number, phase: number): Joint {
  return { atX, atZ, walkRad: 0.65 * phase };
}

function soldier(): Piece[] {
  return [
    ...legs(LEATHER),
    [rod([0, 0, 55], [0, 0, 132], 22, 29, 6), TEAM],
    [box([22, 22, 20], [2, 0, 142]), SKIN],
  ];
}

export function footman(): Piece[] {
  return [
    ...soldier(),
    [rod([0, 0, 146], [0, 0, 172], 19, 6, 5), STEEL],
    [rod([24, 20, 98], [30, 23, 100], 33, 31, 8), TEAM_DARK],
    [gem(11, [31, 23, 100]), GOLD],
    [rod([0, -28, 122], [24, -30, 100], 9), SKIN, SWORD_ARM],
    [rod([24, -30, 96], [48, -30, 180], 7, 2), STEEL, SWORD_ARM],
  ];
}

export function spearman(): Piece[] {
  const lunge: Joint = { atX: 10, atZ: 100, walkRad: 0.04, strikeRad: 0.35, thrustCm: 55 };
  return [
    ...soldier(),
    [rod([0, 0, 146], [0, 0, 166], 18, 11, 5), GOLD],
    [box([36, 6, 15], [-3, 0, 173]), TEAM],
    [box([7, 42, 88], [29, 14, 88]), TEAM_DARK],
    [rod([-55, -29, 68], [150, -29, 185], 4), WOOD, lunge],
    [rod([150, -29, 185], [184, -29, 204], 8, 0), STEEL, lunge],
  ];
}

export function archer(): Piece[] {
  const aim: Joint = { atX: 0, atZ: 122, walkRad: 0.15, strikeRad: -0.7 };
  return [
    ...soldier(),
    [rod([-3, 0, 144], [-12, 0, 182], 21, 0, 5), TEAM_DARK],
    [rod([-28, -10, 85], [-30, 12, 150], 9), LEATHER],
    [rod([0, 24, 122], [48, 16, 112], 8), SKIN, aim],
    [rod([50, 16, 112], [28, 16, 178], 5, 3), GOLD, aim],
    [rod([50, 16, 112], [28, 16, 46], 5, 3), GOLD, aim],
  ];
}

export function cavalry(): Piece[] {
  const lance: Joint = { atX: 0, atZ: 170, walkRad: 0.03, strikeRad: 0.3, thrustCm: 50 };
  return [
    ...bothSides((side) => [
      [rod([52, 17 * side, 0], [52, 17 * side, 90], 8, 13), HORSE, hip(52, 88, side)],
      [rod([-58, 17 * side, 0], [-58, 17 * side, 90], 8, 15), HORSE, hip(-58, 88, -side)],
    ]),
    [rod([-82, 0, 108], [72, 0, 110], 30, 31, 6), HORSE],
    [box([92, 66, 58], [-8, 0, 112]), TEAM_DARK],
    [rod([56, 0, 116], [92, 0, 178], 23, 13, 4), HORSE],
    [rod([82, 0, 180], [128, 0, 152], 16, 9, 4), IRON],
    [rod([-80, 0, 125], [-108, 0, 65], 9, 4), LEATHER],
    [rod([-4, 0, 135], [0, 0, 198], 20, 27, 6), TEAM],
    [rod([0, 0, 198], [0, 0, 232], 16, 10, 5), STEEL],
    [rod([-50, -32, 155], [200, -24, 215], 5, 2), STEEL, lance],
    [box([42, 2, 20], [150, -26, 192]), TEAM, lance],
  ];
}

/** A rider with a crown and a standard. */
export function general(): Piece[] {
  return [
    ...cavalry(),
    [rod([0, 0, 226], [0, 0, 246], 15, 20, 5), GOLD],
    [rod([-14, 0, 196], [-72, 0, 128], 18, 38, 4), GOLD],
    [rod([-24, 26, 130], [-24, 26, 340], 4), WOOD],
    [box([84, 3, 58], [-66, 26, 306]), TEAM],
    [gem(11, [-24, 26, 348]), GOLD],
  ];
}

export function worker(): Piece[] {
  return [
    ...legs(LEATHER),
    [rod([0, 0, 55], [0, 0, 128], 21, 25, 6), TEAM],
    [box([22, 22, 20], [2, 0, 138]), SKIN],
    [rod([0, 0, 146], [0, 0, 164], 32, 0, 6), GOLD],
    [gem(24, [-28, 0, 108]), WOOD],
    [rod([0, -26, 120], [24, -28, 100], 8), SKIN, SWORD_ARM],
    [rod([22, -28, 90], [42, -28, 166], 4), WOOD, SWORD_ARM],
    [rod([24, -28, 170], [70, -28, 152], 7, 1), IRON, SWORD_ARM],
  ];
}

function robed(robe: Paint, jewel: Paint): Piece[] {
  const raise: Joint = { atX: 0, atZ: 122, walkRad: 0.12, strikeRad: 0.5 };
  return [
    [rod([0, 0, 0], [0, 0, 132], 35, 20, 7), robe],
    [box([22, 22, 20], [2, 0, 142]), SKIN],
    [rod([0, -22, 122], [28, -32, 106], 9), robe, raise],
    [rod([30, -32, 10], [30, -32, 186], 4), WOOD, raise],
    [gem(16, [30, -32, 198]), jewel, raise],
  ];
}

export function priest(): Piece[] {
  return [
    ...robed(LINEN, GOLD),
    [rod([0, 0, 104], [0, 0, 134], 31, 21, 7), TEAM],
    [rod([0, 0, 150], [0, 0, 182], 15, 5, 4), LINEN],
  ];
}

export function mage(): Piece[] {
  return [...robed(TEAM, EMBER), [rod([0, 0, 150], [-8, 0, 212], 31, 0, 7), TEAM_DARK]];
}

export function giant(): Piece[] {
  return [
    ...legs(GIANT_HIDE),
    [rod([0, 0, 48], [0, 0, 82], 30, 25, 6), TEAM],
    [rod([0, 0, 80], [8, 0, 134], 25, 34, 6), GIANT_HIDE],
    [box([20, 20, 22], [18, 0, 143]), GIANT_HIDE],
    ...bothSides((side) => [[gem(20, [6, 31 * side, 130]), TEAM]]),
    [rod([6, 36, 125], [14, 42, 62], 12, 9), GIANT_HIDE, { atX: 6, atZ: 125, walkRad: -0.4 }],
    [rod([6, -36, 125], [34, -38, 92], 12, 9), GIANT_HIDE, SWORD_ARM],
    [rod([30, -38, 84], [62, -38, 178], 5, 14, 5), WOOD, SWORD_ARM],
  ];
}

export function ghoul(): Piece[] {
  return [
    ...legs(GHOUL_HIDE),
    [rod([-4, 0, 56], [24, 0, 112], 17, 28, 5), TEAM_DARK],
    [gem(20, [44, 0, 122]), GHOUL_HIDE],
    ...bothSides((side) => [
      [
        rod([24, 26 * side, 106], [74, 30 * side, 70], 9, 4),
        GHOUL_HIDE,
        { atX: 24, atZ: 106, walkRad: -0.4 * side, strikeRad: -1.1 },
      ],
    ]),
  ];
}

export function flyer(): Piece[] {
  const beat: Joint = { atX: 20, atZ: 30, walkRad: 0.35, strikeRad: 0.5 };
  return [
    [rod([-70, 0, 30], [30, 0, 30], 3, 22, 5), LEATHER],
    [rod([30, 0, 30], [75, 0, 38], 18, 0, 4), GOLD],
    ...bothSides((side) => [[rod([5, 0, 35], [-35, 110 * side, 65], 30, 0), TEAM, beat]]),
  ];
}
