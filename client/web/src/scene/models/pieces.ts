// Models are built from a few painted solids, in centimetres, facing +x with +z up.
import {
  BoxGeometry,
  BufferAttribute,
  type BufferGeometry,
  CylinderGeometry,
  OctahedronGeometry,
  Quaternion,
  Vector3,
} from "three";
import { mergeGeometries, mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";

export type Triple = readonly [number, number, number];

/** Red, green, blue, and how far the team's colour stains them. */
export type Paint = readonly [number, number, number, number];

export const TEAM: Paint = [1, 1, 1, 1];
export const TEAM_DARK: Paint = [0.62, 0.62, 0.62, 1];
export const STEEL: Paint = [0.8, 0.83, 0.87, 0];
export const IRON: Paint = [0.3, 0.31, 0.34, 0];
export const GOLD: Paint = [0.95, 0.78, 0.35, 0];
export const SKIN: Paint = [0.9, 0.7, 0.54, 0];
export const LEATHER: Paint = [0.3, 0.22, 0.16, 0];
export const WOOD: Paint = [0.55, 0.39, 0.22, 0];
export const STONE: Paint = [0.68, 0.66, 0.61, 0];

/** A hinge across the model, and how the walk and the blow move what hangs on it. */
export interface Joint {
  readonly atX: number;
  readonly atZ: number;
  readonly walkRad?: number;
  readonly strikeRad?: number;
  readonly thrustCm?: number;
}

export type Piece = readonly [solid: BufferGeometry, paint: Paint, joint?: Joint];

export function shaded([red, green, blue]: Triple, light: number): Triple {
  return [red * light, green * light, blue * light];
}

export function box(size: Triple, centre: Triple): BufferGeometry {
  return new BoxGeometry(...size).translate(...centre);
}

export function gem(radius: number, centre: Triple): BufferGeometry {
  return new OctahedronGeometry(radius).translate(...centre);
}

/** A cylinder, cone or prism between two points. */
export function rod(
  from: Triple,
  to: Triple,
  fromRadius: number,
  toRadius = fromRadius,
  sides = 3,
): BufferGeometry {
  const axis = new Vector3(...to).sub(new Vector3(...from));
  const length = axis.length();
  return new CylinderGeometry(toRadius, fromRadius, length, sides)
    .translate(0, length / 2, 0)
    .applyQuaternion(new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), axis.normalize()))
    .translate(...from);
}

/** The pieces of the left side (+1) and of the right (-1). */
export function bothSides(side: (sign: number) => Piece[]): Piece[] {
  return [...side(1), ...side(-1)];
}

function setEverywhere(solid: BufferGeometry, name: string, value: readonly number[]): void {
  const values = new Float32Array(solid.getAttribute("position").count * value.length);
  for (let at = 0; at < values.length; at += value.length) values.set(value, at);
  solid.setAttribute(name, new BufferAttribute(values, value.length));
}

function paintedSolid([solid, paint, joint]: Piece): BufferGeometry {
  // The shader finds each face's normal itself, so faces can share their corners.
  const shared = mergeVertices(solid.deleteAttribute("normal").deleteAttribute("uv"));
  setEverywhere(shared, "paint", paint);
  setEverywhere(shared, "hinge", [joint?.atX ?? 0, joint?.atZ ?? 0]);
  setEverywhere(shared, "swing", [
    joint?.walkRad ?? 0,
    joint?.strikeRad ?? 0,
    joint?.thrustCm ?? 0,
  ]);
  return shared;
}

export function assemble(pieces: readonly Piece[]): BufferGeometry {
  return mergeGeometries(pieces.map(paintedSolid));
}
