import { between, type Place, type Point, type Rect, Terrain } from "phalanx-client";
import { MathUtils, PerspectiveCamera, Ray, Vector3 } from "three";

const FIELD_OF_VIEW_DEG = 32;
const NEAREST_CM = 900;
/** Close up the camera looks across the field, and from far away down on it, like a map. */
const PITCH_NEAR = { distanceCm: 2_000, rad: 0.62 };
const PITCH_FAR = { distanceCm: 60_000, rad: 1.25 };
/** The eye stays this share of its distance above the ground. */
const CLEARANCE_SHARE = 0.25;
/** The focus is as high as the ground round it, within this share of the distance. */
const SMOOTHING_SHARE = 0.1;
/** A drag can leave the window and pass the horizon, so a line of sight falls at least by this. */
const LEAST_FALL = 0.05;
const POINTS_ON_EDGE = 6;
const PINNING_ROUNDS = 6;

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
  private terrain = new Terrain();
  private edge: readonly Point[] | undefined;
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

  follow(terrain: Terrain): void {
    this.terrain = terrain;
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

  /** Shows an area between the panels that cover the screen's top and its bottom. */
  frame(area: Rect, topPx = 0, bottomPx = 0): void {
    this.bearingRad = 0;
    const centre = { x: (area.minX + area.maxX) / 2, y: (area.minY + area.maxY) / 2 };
    const freePx = Math.max(this.heightPx - topPx - bottomPx, this.heightPx / 2);
    this.lookAt(centre, this.distanceToSee(area, freePx));
    if (topPx !== bottomPx) this.slide(0, (bottomPx - topPx) / 2);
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

  /** Multiplies the distance and turns, keeping the ground under a pixel where it is. */
  zoom(factor: number, atPx: Point, turnRad = 0): void {
    const ground = this.groundAt(atPx);
    this.bearingRad += turnRad;
    this.lookAt(this.focus, this.distanceCm * factor);
    this.pin(ground, atPx);
  }

  /** Where the line of sight through a pixel meets the ground, or comes within a height of it. */
  groundAt(px: Point, aboveCm = 0): Place {
    return this.terrain.hitBy(this.rayThrough(px), aboveCm);
  }

  pixelOfGround({ x, y }: Point): Point | undefined {
    return this.pixelOf(x, y, this.terrain.heightAt(x, y));
  }

  /** Undefined for a place behind the camera. */
  pixelOf(x: number, y: number, z: number): Point | undefined {
    const clip = this.scratch.set(x, y, z).project(this.lens);
    if (clip.z > 1) return undefined;
    return { x: ((clip.x + 1) * this.widthPx) / 2, y: ((1 - clip.y) * this.heightPx) / 2 };
  }

  /** The ground under the screen's edge, all the way round. */
  footprint(): readonly Point[] {
    const [right, bottom] = [this.widthPx, this.heightPx];
    const corners = [
      { x: 0, y: 0 },
      { x: right, y: 0 },
      { x: right, y: bottom },
      { x: 0, y: bottom },
    ];
    return (this.edge ??= corners.flatMap((from, side) =>
      Array.from({ length: POINTS_ON_EDGE }, (_, step) =>
        this.groundAt(between(from, corners[(side + 1) % 4], step / POINTS_ON_EDGE)),
      ),
    ));
  }

  private rayThrough(px: Point): Ray {
    const eye = this.lens.position;
    const direction = new Vector3((2 * px.x) / this.widthPx - 1, 1 - (2 * px.y) / this.heightPx, 0)
      .unproject(this.lens)
      .sub(eye)
      .normalize();
    direction.z = Math.min(direction.z, -LEAST_FALL);
    return new Ray(eye, direction);
  }

  /** Each move changes the camera's height too, and so has to be corrected. */
  private pin(ground: Place, px: Point): void {
    for (let round = 0; round < PINNING_ROUNDS; round++) {
      const ray = this.rayThrough(px);
      const now = ray.at(Math.max((ground.z - ray.origin.z) / ray.direction.z, 0), this.scratch);
      // On a steep slope whole corrections would swing ever wider.
      const share = round === 0 ? 1 : 0.6;
      const { x, y } = this.focus;
      this.lookAt({ x: x + share * (ground.x - now.x), y: y + share * (ground.y - now.y) });
    }
  }

  private focusHeightCm(): number {
    const offsets = [-1, 0, 1].map((side) => side * SMOOTHING_SHARE * this.distanceCm);
    const { x, y } = this.focus;
    const heights = offsets.flatMap((dx) =>
      offsets.map((dy) => this.terrain.heightAt(x + dx, y + dy)),
    );
    return heights.reduce((sum, height) => sum + height) / heights.length;
  }

  /** Raises the eye over the ground beneath it, and until it sees the focus over that before it. */
  private clearGround(eye: Vector3): void {
    const { terrain } = this;
    const focusZ = terrain.heightAt(this.focus.x, this.focus.y);
    const clearanceCm = CLEARANCE_SHARE * this.distanceCm + terrain.greatestLiftCm;
    for (const share of [0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.6, 0.8, 1]) {
      const { x, y } = between(this.focus, eye, share);
      eye.z = Math.max(eye.z, focusZ + (terrain.heightAt(x, y) - focusZ) / share + clearanceCm);
    }
  }

  private distanceToSee(area: Rect, heightPx = this.heightPx): number {
    const cmPerPx = Math.max(
      (area.maxX - area.minX) / this.widthPx,
      (area.maxY - area.minY) / heightPx,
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
    const focusZ = this.focusHeightCm();
    lens.position.set(
      this.focus.x + backCm * Math.sin(this.bearingRad),
      this.focus.y - backCm * Math.cos(this.bearingRad),
      focusZ + this.distanceCm * Math.sin(pitchRad),
    );
    this.clearGround(lens.position);
    lens.lookAt(this.focus.x, this.focus.y, focusZ);
    lens.aspect = this.widthPx / this.heightPx;
    lens.near = this.distanceCm / 20;
    lens.far = this.distanceCm * 4 + (lens.position.z - this.terrain.lowestCm) * 4;
    lens.updateProjectionMatrix();
    lens.updateMatrixWorld();
    this.edge = undefined;
    this.version++;
  }
}
