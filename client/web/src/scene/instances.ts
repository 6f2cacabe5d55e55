import {
  type BufferGeometry,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  Mesh,
  PlaneGeometry,
} from "three";

const FIRST_CAPACITY = 64;

/** A square from -1 to 1. */
export function quad(): BufferGeometry {
  return new PlaneGeometry(2, 2);
}

/**
 * Copies of one shape, drawn in one call. Each has a 4-vector for every name in `attributes`:
 * call `clear`, then `put` them in that order for each copy, then `upload`.
 */
export class Instances {
  private readonly geometry = new InstancedBufferGeometry();
  private readonly stride: number;
  private buffer: InstancedInterleavedBuffer;
  private values: Float32Array;
  private used = 0;

  constructor(
    shape: BufferGeometry,
    private readonly attributes: readonly string[],
  ) {
    this.geometry.index = shape.index;
    this.geometry.attributes = { ...shape.attributes };
    this.geometry.instanceCount = 0;
    this.stride = 4 * attributes.length;
    this.values = new Float32Array(FIRST_CAPACITY * this.stride);
    this.buffer = this.bind();
  }

  get count(): number {
    return this.used / this.stride;
  }

  /** Meshes are drawn in rising `order`. */
  mesh(material: Material, order: number): Mesh {
    const mesh = new Mesh(this.geometry, material);
    mesh.frustumCulled = false;
    mesh.renderOrder = order;
    return mesh;
  }

  clear(): void {
    this.used = 0;
  }

  put(x: number, y: number, z: number, w: number): void {
    if (this.used === this.values.length) this.grow();
    const { values, used } = this;
    values[used] = x;
    values[used + 1] = y;
    values[used + 2] = z;
    values[used + 3] = w;
    this.used = used + 4;
  }

  /** Forgets the oldest copies, so that no more than `count` stay. */
  keepLast(count: number): void {
    const excess = Math.max(this.used - count * this.stride, 0);
    this.values.copyWithin(0, excess, this.used);
    this.used -= excess;
  }

  upload(): void {
    this.geometry.instanceCount = this.count;
    if (this.used === 0) return;
    this.buffer.clearUpdateRanges();
    this.buffer.addUpdateRange(0, this.used);
    this.buffer.needsUpdate = true;
  }

  private grow(): void {
    const values = new Float32Array(2 * this.values.length);
    values.set(this.values);
    this.values = values;
    // three.js keeps a geometry's buffers, and their sizes, until it is disposed of.
    this.geometry.dispose();
    this.buffer = this.bind();
  }

  private bind(): InstancedInterleavedBuffer {
    const buffer = new InstancedInterleavedBuffer(this.values, this.stride);
    buffer.setUsage(DynamicDrawUsage);
    this.attributes.forEach((name, index) => {
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, 4, 4 * index));
    });
    return buffer;
  }
}
