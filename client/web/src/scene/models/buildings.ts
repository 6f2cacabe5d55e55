// Each fills a circle of radius 100.
import {
  bothSides,
  box,
  gem,
  GOLD,
  IRON,
  LEATHER,
  type Paint,
  type Piece,
  rod,
  STONE,
  TEAM,
  TEAM_DARK,
  WOOD,
} from "./pieces";

const PLASTER: Paint = [0.87, 0.8, 0.66, 0];
const CRAG: Paint = [0.5, 0.47, 0.43, 0];
const SHADOW: Paint = [0.08, 0.07, 0.07, 0];
const MIRE: Paint = [0.3, 0.26, 0.3, 0];
const BONE: Paint = [0.86, 0.83, 0.72, 0];

function flag(x: number, y: number, footZ: number): Piece[] {
  return [
    [rod([x, y, footZ], [x, y, footZ + 44], 1.5), IRON],
    [box([26, 1.5, 15], [x - 13, y, footZ + 35]), TEAM],
  ];
}

/** A prism that lies along x, with its ridge on top. */
function roof(length: number, halfWidth: number, height: number, eavesZ: number): Piece[0] {
  return rod([0, -0.5, 0], [0, 0.5, 0], 1)
    .translate(0, 0, 0.5)
    .rotateZ(Math.PI / 2)
    .scale(length, halfWidth / Math.sin(Math.PI / 3), height / 1.5)
    .translate(0, 0, eavesZ);
}

export function keep(): Piece[] {
  const turret = (x: number, y: number): Piece[] => [
    [rod([x, y, -20], [x, y, 96], 22, 19, 8), STONE],
    [rod([x, y, 96], [x, y, 130], 25, 0, 8), TEAM],
  ];
  return [
    [box([112, 112, 90], [0, 0, 25]), STONE],
    [box([96, 96, 2], [0, 0, 70]), LEATHER],
    [box([58, 58, 70], [0, 0, 105]), PLASTER],
    [rod([0, 0, 140], [0, 0, 182], 48, 0, 4).rotateZ(Math.PI / 4), TEAM_DARK],
    [box([116, 28, 42], [0, 0, 21]), LEATHER],
    [box([28, 116, 16], [0, 0, 48]), TEAM_DARK],
    ...bothSides((side) => [...turret(55, 55 * side), ...turret(-55, 55 * side)]),
    ...flag(0, 0, 176),
  ];
}

export function barracks(): Piece[] {
  return [
    [box([150, 104, 30], [0, 0, -3]), STONE],
    [box([144, 96, 46], [0, 0, 35]), PLASTER],
    ...[-70, -24, 24, 70].map((x): Piece => [box([7, 100, 46], [x, 0, 35]), WOOD]),
    [box([148, 30, 40], [0, 0, 28]), LEATHER],
    [box([22, 99, 34], [0, 0, 27]), LEATHER],
    [roof(162, 62, 52, 56), TEAM_DARK],
    [box([166, 7, 6], [0, 0, 107]), WOOD],
    ...flag(70, 0, 104),
  ];
}

export function mine(): Piece[] {
  return [
    [rod([-18, 0, -20], [-26, 0, 62], 88, 34, 7), CRAG],
    [rod([-26, 0, 62], [-32, 6, 84], 34, 6, 7), STONE],
    [box([56, 40, 46], [34, 0, 23]), SHADOW],
    ...bothSides((side) => [[box([9, 9, 50], [62, 24 * side, 25]), WOOD]]),
    [box([50, 62, 9], [44, 0, 53]), TEAM_DARK],
    ...bothSides((side) => [
      [gem(15, [48, 56 * side, 9]), GOLD],
      [gem(11, [-20, 52 * side, 38]), GOLD],
    ]),
    ...flag(-30, 4, 80),
  ];
}

export function nest(): Piece[] {
  const spikes = Array.from({ length: 7 }, (_, index): Piece => {
    const [x, y] = [Math.cos(0.9 * index), Math.sin(0.9 * index)];
    return [rod([80 * x, 80 * y, 0], [52 * x, 52 * y, 100 + 14 * (index % 3)], 13, 0, 4), BONE];
  });
  return [
    [rod([0, 0, -20], [0, 0, 46], 108, 46, 9), MIRE],
    [rod([0, 0, 46], [0, 0, 48], 38, 38, 9), SHADOW],
    [gem(30, [0, 0, 68]), TEAM],
    ...spikes,
  ];
}
