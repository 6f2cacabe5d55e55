// What stands on the field. A solid that is stretched to an obstacle's size spans -1 to 1, and is 1 high.
import { type Point, scatter } from "phalanx-client";
import { type BufferGeometry, ExtrudeGeometry, IcosahedronGeometry, Shape, Vector2 } from "three";
import { TessellateModifier } from "three/addons/modifiers/TessellateModifier.js";

import { box, LEATHER, type Piece, rod, TEAM, type Triple } from "./pieces";

const MOST_HALVINGS = 12;

/** A ball with dents. */
function lump(size: Triple, centre: Triple, detail: number): BufferGeometry {
  const ball = new IcosahedronGeometry(1, detail);
  const position = ball.getAttribute("position");
  for (let vertex = 0; vertex < position.count; vertex++) {
    const [x, y, z] = [position.getX(vertex), position.getY(vertex), position.getZ(vertex)];
    const swell = 0.88 + 0.24 * scatter(Math.round(50 * x), Math.round(50 * y), Math.round(50 * z));
    position.setXYZ(vertex, swell * x, swell * y, swell * z);
  }
  return ball.scale(...size).translate(...centre);
}

export const CONIFER = (): Piece[] => [
  [rod([0, 0, -60], [0, 0, 150], 20), LEATHER],
  [rod([0, 0, 120], [0, 0, 440], 165, 0, 6), TEAM],
  [rod([0, 0, 300], [0, 0, 620], 115, 0, 5), TEAM],
];

export const BROADLEAF = (): Piece[] => [
  [rod([0, 0, -60], [0, 0, 240], 24, 16), LEATHER],
  [lump([200, 190, 170], [0, 0, 350], 0), TEAM],
];

export const BLOCK = (): Piece[] => [[box([2, 2, 1], [0, 0, 0.5]), TEAM]];
export const COLUMN = (): Piece[] => [[rod([0, 0, 0], [0, 0, 1], 1, 1, 14), TEAM]];
export const BOULDER = (): Piece[] => [[lump([1.04, 1.04, 0.85], [0, 0, 0.2], 1), TEAM]];
export const STAKE = (): Piece[] => [
  [rod([0, 0, 0], [0, 0, 0.85], 1, 1, 5), TEAM],
  [rod([0, 0, 0.85], [0, 0, 1], 1, 0, 5), TEAM],
];

/** A polygon, in centimetres, made 1 high. Its faces are small enough to bend over the hills. */
export function prism(corners: readonly Point[], longestEdgeCm: number): Piece[] {
  const polygon = new Shape(corners.map(({ x, y }) => new Vector2(x, y)));
  const solid = new ExtrudeGeometry(polygon, { depth: 1, bevelEnabled: false });
  return [[new TessellateModifier(longestEdgeCm, MOST_HALVINGS).modify(solid), TEAM]];
}
