// Pictures of a whole map that are made once: what it looks like from afar, and how it is lit.
import { type BattleMap, liftCm } from "phalanx-client";
import { MathUtils } from "three";

import { canvasContext } from "../../ui/dom";
import { surfaceOf } from "./surfaces";

const MAX_SIDE = 1_536;
const MINIMAP_SIDE_PX = 384;
/** As in prelude.glsl. */
const TO_SUN = { x: -0.5, y: -0.42, z: 0.757 };
/** Hills are lit as if they were this much steeper, or gentle ones would not show from above. */
const EXAGGERATION = 2.6;
const HOLLOW_CM = 1_500;
const SHALLOWS_CM = 250;

/** Each has four bytes a texel, in rows from the lowest y. */
export interface Relief {
  readonly columns: number;
  readonly rows: number;
  readonly colours: Uint8ClampedArray;
  /** How much is water, grass and stone; and how much of the surroundings is water. */
  readonly surfaces: Uint8ClampedArray;
  /** The sun's light, with 128 for level ground; the slope; the height above the surroundings; that in the map. */
  readonly light: Uint8ClampedArray;
}

/** The mean of each square of texels, in two passes that each turn the picture on its side. */
function blurred(
  values: Float32Array,
  columns: number,
  rows: number,
  radius: number,
): Float32Array {
  const pass = (from: Float32Array, width: number, height: number): Float32Array => {
    const to = new Float32Array(from.length);
    for (let row = 0; row < height; row++) {
      const first = row * width;
      const last = first + width - 1;
      let sum = 0;
      for (let at = first - radius; at <= first + radius; at++)
        sum += from[MathUtils.clamp(at, first, last)];
      for (let at = first; at <= last; at++) {
        to[(at - first) * height + row] = sum / (2 * radius + 1);
        sum += from[Math.min(at + radius + 1, last)] - from[Math.max(at - radius, first)];
      }
    }
    return to;
  };
  return pass(pass(values, columns, rows), rows, columns);
}

/** `heights` and `lifts` are in texels. */
function lightOf(
  heights: Float32Array,
  lifts: Float32Array,
  columns: number,
  texelCm: number,
): Uint8ClampedArray {
  const rows = heights.length / columns;
  // A picture of eight bits has steps, which would show as stripes.
  const smooth = blurred(heights, columns, rows, 1);
  const hollowRadius = Math.ceil(HOLLOW_CM / texelCm);
  const around = blurred(heights, columns, rows, hollowRadius);
  const rockAround = blurred(lifts, columns, rows, 1);
  const lowest = heights.reduce((a, b) => Math.min(a, b));
  const span = Math.max(heights.reduce((a, b) => Math.max(a, b)) - lowest, HOLLOW_CM / texelCm);
  const light = new Uint8ClampedArray(4 * heights.length);
  for (let row = 0, at = 0; row < rows; row++) {
    const down = row > 0 ? columns : 0;
    const up = row < rows - 1 ? columns : 0;
    for (let column = 0; column < columns; column++, at++) {
      const left = column > 0 ? 1 : 0;
      const right = column < columns - 1 ? 1 : 0;
      const dx = (smooth[at + right] - smooth[at - left]) / 2;
      const dy = (smooth[at + up] - smooth[at - down]) / 2;
      const slope = Math.sqrt(dx * dx + dy * dy);
      const toward = TO_SUN.z - EXAGGERATION * (dx * TO_SUN.x + dy * TO_SUN.y);
      const facing = toward / Math.sqrt(1 + (EXAGGERATION * slope) ** 2);
      // Rock shades the ground on its far side from the sun.
      const shade = lifts[at] > 0 ? 0 : Math.min(rockAround[at - left - down], 0.8);
      light[4 * at] = (128 * facing * (1 - shade)) / TO_SUN.z;
      light[4 * at + 1] = 128 * slope;
      light[4 * at + 2] = 128 + (1_000 * (smooth[at] - around[at])) / hollowRadius;
      light[4 * at + 3] = (255 * (smooth[at] - lowest)) / span;
    }
  }
  return light;
}

export function reliefOf(map: BattleMap): Relief {
  const { layout, tiles } = map;
  const { area, grounds } = layout;
  const finest = Math.max(1, Math.min(layout.heightColumns / layout.columns, 4));
  const scale = Math.min(finest, MAX_SIDE / Math.max(layout.columns, layout.rows));
  const [columns, rows] = [Math.ceil(scale * layout.columns), Math.ceil(scale * layout.rows)];
  const texelCm = layout.tileCm / scale;
  const kinds = grounds.map((ground) => {
    const { water, grass, stone } = surfaceOf(ground);
    const packed = (...channels: number[]): number =>
      new Uint32Array(Uint8ClampedArray.from(channels, (channel) => 255 * channel).buffer)[0];
    const [colour, surface] = [packed(...ground.rgb, 1), packed(water, grass, stone, 0)];
    return { colour, surface, water, lift: liftCm(ground) / texelCm };
  });

  const [colours, surfaces] = [new Uint32Array(columns * rows), new Uint32Array(columns * rows)];
  const [heights, lifts, waters] = [0, 1, 2].map(() => new Float32Array(columns * rows));
  for (let row = 0, at = 0; row < rows; row++) {
    const v = (row + 0.5) / rows;
    for (let column = 0; column < columns; column++, at++) {
      const u = (column + 0.5) / columns;
      const kind =
        kinds[tiles[Math.floor(v * layout.rows) * layout.columns + Math.floor(u * layout.columns)]];
      colours[at] = kind.colour;
      surfaces[at] = kind.surface;
      waters[at] = kind.water;
      lifts[at] = kind.lift;
      const heightCm = map.heightAt(
        MathUtils.lerp(area.minX, area.maxX, u),
        MathUtils.lerp(area.minY, area.maxY, v),
      );
      heights[at] = heightCm / texelCm;
    }
  }
  const surfaceBytes = new Uint8ClampedArray(surfaces.buffer);
  blurred(waters, columns, rows, Math.ceil(SHALLOWS_CM / texelCm)).forEach((share, at) => {
    surfaceBytes[4 * at + 3] = 255 * share;
  });
  const light = lightOf(heights, lifts, columns, texelCm);
  return {
    columns,
    rows,
    colours: new Uint8ClampedArray(colours.buffer),
    surfaces: surfaceBytes,
    light,
  };
}

/** The lit map, for the minimap. Its first row is the one with the least y. */
export function smallPictureOf({ columns, rows, colours, light }: Relief): HTMLCanvasElement {
  const step = Math.max(Math.max(columns, rows) / MINIMAP_SIDE_PX, 1);
  const image = new ImageData(Math.ceil(columns / step), Math.ceil(rows / step));
  for (let pixel = 0; pixel < image.width * image.height; pixel++) {
    const [x, y] = [pixel % image.width, Math.floor(pixel / image.width)];
    const at = 4 * (Math.floor(y * step) * columns + Math.floor(x * step));
    const brightness = 0.4 + (0.5 * light[at]) / 128 + (0.3 * light[at + 3]) / 255;
    for (const channel of [0, 1, 2])
      image.data[4 * pixel + channel] = brightness * colours[at + channel];
    image.data[4 * pixel + 3] = 255;
  }
  const canvas = Object.assign(document.createElement("canvas"), {
    width: image.width,
    height: image.height,
  });
  canvasContext(canvas).putImageData(image, 0, 0);
  return canvas;
}
