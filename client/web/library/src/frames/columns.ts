// The integer columns of the packed encoding; docs/frames.md defines them and their order.

// prettier-ignore
export const AGENT_COLUMNS = [
  "uid", "reused", "style", "team", "status", "lod", "vx", "vy", "x", "y", "yaw", "spin",
  "health", "healthBefore", "hitTick",
] as const;
// prettier-ignore
export const EFFECT_COLUMNS = [
  "state", "counter", "style", "vx", "vy", "vz", "x", "y", "z", "yaw", "pitch", "spin",
] as const;
export const POPUP_COLUMNS = ["x", "y", "style", "valueMilli", "offsetCm"] as const;
export const BURST_COLUMNS = ["x", "y", "style", "yaw", "length"] as const;

export type Columns<Names extends readonly string[]> = Record<Names[number], Int32Array>;

const VELOCITY_OF = new Map([
  ["x", "vx"],
  ["y", "vy"],
  ["z", "vz"],
]);

/** Reads one frame's columns, in order, from its two streams of bytes. */
export class ColumnReader {
  private maskAt = 0;
  private residualAt = 0;

  constructor(
    private readonly masks: Uint8Array,
    private readonly residuals: Uint8Array,
    private readonly leadQ8: number,
  ) {}

  /** The columns that follow from the last frame's, which it may change and reuse. */
  slots<Names extends readonly string[]>(
    names: Names,
    rows: number,
    last: Columns<Names> | undefined,
  ): Columns<Names> {
    const columns: Record<string, Int32Array> = {};
    for (const name of names) {
      const values = resized(last?.[name as Names[number]], rows);
      const velocity = VELOCITY_OF.get(name);
      if (velocity !== undefined) this.lead(values, columns[velocity]);
      this.addResiduals(values);
      columns[name] = values;
    }
    return columns as Columns<Names>;
  }

  /** The columns of popups or bursts, where each row follows from the one above. */
  oneShots<Names extends readonly string[]>(names: Names, rows: number): Columns<Names> {
    const columns: Record<string, Int32Array> = {};
    for (const name of names) {
      const values = new Int32Array(rows);
      this.addResiduals(values);
      for (let row = 1; row < rows; row++) values[row] += values[row - 1];
      columns[name] = values;
    }
    return columns as Columns<Names>;
  }

  finish(): void {
    if (this.maskAt !== this.masks.length || this.residualAt !== this.residuals.length) {
      throw new Error("a frame's columns do not fill its masks and residuals exactly");
    }
  }

  private lead(positions: Int32Array, velocities: Int32Array): void {
    for (let row = 0; row < positions.length; row++) {
      positions[row] += (Math.imul(velocities[row], this.leadQ8) + 128) >> 8;
    }
  }

  private addResiduals(values: Int32Array): void {
    if (values.length === 0) return;
    const [mode] = this.takeMasks(1);
    if (mode === 0) return;
    if (mode !== 1) throw new Error(`a frame's column has the unknown mode ${mode}`);
    const mask = this.takeMasks(Math.ceil(values.length / 8));
    for (let row = 0; row < values.length; row++) {
      if ((mask[row >> 3] >> (row & 7)) & 1) values[row] += this.takeResidual();
    }
  }

  private takeMasks(count: number): Uint8Array {
    if (this.maskAt + count > this.masks.length) throw new Error("a frame's masks end early");
    this.maskAt += count;
    return this.masks.subarray(this.maskAt - count, this.maskAt);
  }

  private takeResidual(): number {
    let zigzag = 0;
    for (let shift = 0; shift < 32 && this.residualAt < this.residuals.length; shift += 7) {
      const byte = this.residuals[this.residualAt++];
      zigzag |= (byte & 127) << shift;
      if (byte < 128) return (zigzag >>> 1) ^ -(zigzag & 1);
    }
    throw new Error("a frame's residual does not end");
  }
}

function resized(values: Int32Array | undefined, rows: number): Int32Array {
  if (values?.length === rows) return values;
  const grown = new Int32Array(rows);
  if (values !== undefined) grown.set(values.subarray(0, rows));
  return grown;
}
