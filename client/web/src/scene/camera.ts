import { MathUtils, PerspectiveCamera, Vector3 } from "three";

import type { Point, Rect } from "../geometry";

const FIELD_OF_VIEW_DEG = 32;
const NEAREST_CM = 900;
/** Close up the camera looks across the field, and from far away down on it, like a map. */
const PITCH_NEAR = { distanceCm: 2_000, rad: 0.62 };
const PITCH_FAR = { distanceCm: 60_000, rad: 1.25 };

/** A strategy game's camera: it looks at a point on the ground from some distance and bearing. */
export class Camera {
  readonly lens = new PerspectiveCamera(FIELD_OF_VIEW_DEG);
  focus: Point = { x: 0, y: 0 };
  distanceCm = 10_000;
  bearingRad = 0;
  /** Changes whenever the picture would. */
  version = 0;
  private widthPx = 1;
  private heightPx = 1;
  private limits: Rect = { minX: -1e4, minY: -1e4, maxX: 1e4, maxY: 1e4 };
  private readonly scratch = new Vector3();

  constructor() {
    this.lens.up.set(0, 0, 1);
    this.place();
  }

  /** The size on screen of one centimetre that is one centimetre away. */
  get focalLengthPx(): number {
    return this.heightPx / 2 / Math.tan(MathUtils.degToRad(FIELD_OF_VIEW_DEG / 2));
  }

  resize(widthPx: number, heightPx: number): void {
    this.widthPx = Math.max(widthPx, 1);
    this.heightPx = Math.max(heightPx, 1);
    this.place();
  }

  /** Keeps the focus inside `limits` from now on. */
  confine(limits: Rect): void {
    this.limits = limits;
    this.place();
  }

  lookAt(focus: Point, distanceCm = this.distanceCm): void {
    this.focus = focus;
    this.distanceCm = distanceCm;
    this.place();
  }

  frame(area: Rect): void {
    this.bearingRad = 0;
    const centre = { x: (area.minX + area.maxX) / 2, y: (area.minY + area.maxY) / 2 };
    this.lookAt(centre, this.distanceToSee(area));
  }

  turn(rad: number): void {
    this.bearingRad += rad;
    this.place();
  }

  /** Moves so that the ground which was under one pixel comes under another. */
  drag(fromPx: Point, toPx: Point): void {
    this.pin(this.groundAt(fromPx), toPx);
  }

  /** Pans toward the right and the bottom of the screen. */
  slide(rightPx: number, downPx: number): void {
    const centre = { x: this.widthPx / 2, y: this.heightPx / 2 };
    this.drag({ x: centre.x + rightPx, y: centre.y + downPx }, centre);
  }

  /** Multiplies the distance, keeping the ground under a pixel where it is. */
  zoom(factor: number, atPx: Point): void {
    const ground = this.groundAt(atPx);
    this.lookAt(this.focus, this.distanceCm * factor);
    this.pin(ground, atPx);
  }

  /** Where the line of sight through a pixel comes down to a height. */
  groundAt(px: Point, heightCm = 0): Point {
    const eye = this.lens.position;
    const ray = this.scratch
      .set((2 * px.x) / this.widthPx - 1, 1 - (2 * px.y) / this.heightPx, 0)
      .unproject(this.lens)
      .sub(eye);
    // A drag can leave the window and pass the horizon.
    const reach = (eye.z - heightCm) / Math.max(-ray.z, 0.05 * ray.length());
    return { x: eye.x + ray.x * reach, y: eye.y + ray.y * reach };
  }

  /** Undefined for a place behind the camera. */
  pixelOf(x: number, y: number, z: number): Point | undefined {
    const clip = this.scratch.set(x, y, z).project(this.lens);
    if (clip.z > 1) return undefined;
    return { x: ((clip.x + 1) * this.widthPx) / 2, y: ((1 - clip.y) * this.heightPx) / 2 };
  }

  /** The ground under the four corners of the screen. */
  footprint(): Point[] {
    const [right, bottom] = [this.widthPx, this.heightPx];
    return [
      { x: 0, y: 0 },
      { x: right, y: 0 },
      { x: right, y: bottom },
      { x: 0, y: bottom },
    ].map((corner) => this.groundAt(corner));
  }

  private pin(ground: Point, px: Point): void {
    const now = this.groundAt(px);
    this.lookAt({ x: this.focus.x + ground.x - now.x, y: this.focus.y + ground.y - now.y });
  }

  private distanceToSee(area: Rect): number {
    const cmPerPx = Math.max(
      (area.maxX - area.minX) / this.widthPx,
      (area.maxY - area.minY) / this.heightPx,
    );
    return 1.15 * cmPerPx * this.focalLengthPx;
  }

  private place(): void {
    const { limits, lens } = this;
    const farthestCm = Math.max(2 * this.distanceToSee(limits), 10 * NEAREST_CM);
    this.distanceCm = MathUtils.clamp(this.distanceCm, NEAREST_CM, farthestCm);
    this.focus = {
      x: MathUtils.clamp(this.focus.x, limits.minX, limits.maxX),
      y: MathUtils.clamp(this.focus.y, limits.minY, limits.maxY),
    };
    const height = MathUtils.smoothstep(
      Math.log(this.distanceCm),
      Math.log(PITCH_NEAR.distanceCm),
      Math.log(PITCH_FAR.distanceCm),
    );
    const pitchRad = MathUtils.lerp(PITCH_NEAR.rad, PITCH_FAR.rad, height);
    const backCm = this.distanceCm * Math.cos(pitchRad);
    lens.position.set(
      this.focus.x + backCm * Math.sin(this.bearingRad),
      this.focus.y - backCm * Math.cos(this.bearingRad),
      this.distanceCm * Math.sin(pitchRad),
    );
    lens.lookAt(this.focus.x, this.focus.y, 0);
    lens.aspect = this.widthPx / this.heightPx;
    lens.near = this.distanceCm / 10;
    lens.far = this.distanceCm * 6;
    lens.updateProjectionMatrix();
    lens.updateMatrixWorld();
    this.version++;
  }
}
