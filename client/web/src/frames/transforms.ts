import { Quaternion, Vector3 } from "three";

import { Arrays, type InterpolationT } from "#schema/frames";

import type { Placement } from "./setup";

export const RELATIVE_ARRAYS =
  Arrays.RelativeLocation | Arrays.RelativeRotation | Arrays.RelativeScale;

/** How many numbers an array holds: none unless it is among `arrays`. */
export function lengthIf(arrays: number, array: Arrays, length: number): number {
  return arrays & array ? length : 0;
}

export function set3(
  array: Float32Array | Float64Array,
  row: number,
  x: number,
  y: number,
  z: number,
): void {
  if (array.length === 0) return;
  array[3 * row] = x;
  array[3 * row + 1] = y;
  array[3 * row + 2] = z;
}

export function set4(
  array: Float32Array | Uint32Array,
  row: number,
  x: number,
  y: number,
  z: number,
  w: number,
): void {
  if (array.length === 0) return;
  array[4 * row] = x;
  array[4 * row + 1] = y;
  array[4 * row + 2] = z;
  array[4 * row + 3] = w;
}

const orientation = new Quaternion();
const relativeRotation = new Quaternion();
const offset = new Vector3();

/** The schema's Transforms table. An array that is not among `arrays` is empty. */
export class Transforms {
  /** Always in double precision, whichever the subscription asks for. */
  readonly location: Float64Array;
  readonly orientation: Float32Array;
  readonly scale: Float32Array;
  readonly velocity: Float32Array;
  readonly angularVelocity: Float32Array;
  readonly interpolation: Float32Array;
  readonly relativeLocation: Float32Array;
  readonly relativeRotation: Float32Array;
  readonly relativeScale: Float32Array;
  private readonly ownWorld: boolean;

  constructor(arrays: number, rows: number) {
    const floats = (array: Arrays, width: number): Float32Array =>
      new Float32Array(lengthIf(arrays, array, width * rows));
    const anyLocation = Arrays.Location | Arrays.DoubleLocation;
    this.location = new Float64Array(arrays & anyLocation ? 3 * rows : 0);
    this.orientation = floats(Arrays.Orientation, 4);
    this.scale = floats(Arrays.Scale, 3);
    this.velocity = floats(Arrays.Velocity, 3);
    this.angularVelocity = floats(Arrays.AngularVelocity, 3);
    this.interpolation = floats(Arrays.Interpolation, 4);
    this.relativeLocation = floats(Arrays.RelativeLocation, 3);
    this.relativeRotation = floats(Arrays.RelativeRotation, 4);
    this.relativeScale = floats(Arrays.RelativeScale, 3);
    this.ownWorld = (arrays & RELATIVE_ARRAYS) === 0;
  }

  /** Sets a row's location, orientation, scale and relative transform from its parent's pose. */
  place(row: number, style: Placement, at: Vector3, yawRad: number, pitchRad: number): void {
    const [sy, cy] = [Math.sin(yawRad / 2), Math.cos(yawRad / 2)];
    const [sp, cp] = [Math.sin(pitchRad / 2), Math.cos(pitchRad / 2)];
    orientation.set(sy * sp, -cy * sp, sy * cp, cy * cp);
    const { parentScale } = style;
    const { location, rotation, scale } = style.relative;
    if (this.ownWorld) {
      offset.multiplyVectors(parentScale, location).applyQuaternion(orientation).add(at);
      orientation.multiply(relativeRotation.set(rotation.x, rotation.y, rotation.z, rotation.w));
      set3(this.location, row, offset.x, offset.y, offset.z);
      offset.multiplyVectors(parentScale, scale);
      set3(this.scale, row, offset.x, offset.y, offset.z);
    } else {
      set3(this.location, row, at.x, at.y, at.z);
      set3(this.scale, row, parentScale.x, parentScale.y, parentScale.z);
      set3(this.relativeLocation, row, location.x, location.y, location.z);
      set4(this.relativeRotation, row, rotation.x, rotation.y, rotation.z, rotation.w);
      set3(this.relativeScale, row, scale.x, scale.y, scale.z);
    }
    set4(this.orientation, row, orientation.x, orientation.y, orientation.z, orientation.w);
  }

  setInterpolation(row: number, style: InterpolationT, allowed: boolean): void {
    const enabled = style.enabled && allowed ? 1 : 0;
    set4(this.interpolation, row, style.speed, style.predictionS, style.snapCm, enabled);
  }

  /** Where a row's +x points, seen from above. */
  yawRad(row: number): number {
    const q = this.orientation;
    const [x, y, z, w] = [q[4 * row], q[4 * row + 1], q[4 * row + 2], q[4 * row + 3]];
    return Math.atan2(2 * (x * y + w * z), 1 - 2 * (y * y + z * z));
  }

  /** How far a row's +x points upward. */
  pitchRad(row: number): number {
    const q = this.orientation;
    const sine = 2 * (q[4 * row] * q[4 * row + 2] - q[4 * row + 3] * q[4 * row + 1]);
    return Math.asin(Math.max(-1, Math.min(1, sine)));
  }
}
