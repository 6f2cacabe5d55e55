import { Arrays, type InterpolationT } from "#schema/frames";

import type { Place } from "../geometry.js";
import type { Placement } from "./setup.js";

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
  place(row: number, style: Placement, at: Place, yawRad: number, pitchRad: number): void {
    const [sy, cy] = [Math.sin(yawRad / 2), Math.cos(yawRad / 2)];
    const [sp, cp] = [Math.sin(pitchRad / 2), Math.cos(pitchRad / 2)];
    const [x, y, z, w] = [sy * sp, -cy * sp, sy * cp, cy * cp];
    const { parentScale: size } = style;
    const { location, rotation: r, scale } = style.relative;
    if (!this.ownWorld) {
      set3(this.location, row, at.x, at.y, at.z);
      set3(this.scale, row, size.x, size.y, size.z);
      set4(this.orientation, row, x, y, z, w);
      set3(this.relativeLocation, row, location.x, location.y, location.z);
      set4(this.relativeRotation, row, r.x, r.y, r.z, r.w);
      set3(this.relativeScale, row, scale.x, scale.y, scale.z);
      return;
    }
    // The offset v, turned by the quaternion (q, w), is v + w t + q × t, where t = 2 q × v.
    const [vx, vy, vz] = [size.x * location.x, size.y * location.y, size.z * location.z];
    const [tx, ty, tz] = [2 * (y * vz - z * vy), 2 * (z * vx - x * vz), 2 * (x * vy - y * vx)];
    set3(
      this.location,
      row,
      at.x + vx + w * tx + y * tz - z * ty,
      at.y + vy + w * ty + z * tx - x * tz,
      at.z + vz + w * tz + x * ty - y * tx,
    );
    set3(this.scale, row, size.x * scale.x, size.y * scale.y, size.z * scale.z);
    set4(
      this.orientation,
      row,
      x * r.w + w * r.x + y * r.z - z * r.y,
      y * r.w + w * r.y + z * r.x - x * r.z,
      z * r.w + w * r.z + x * r.y - y * r.x,
      w * r.w - x * r.x - y * r.y - z * r.z,
    );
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
