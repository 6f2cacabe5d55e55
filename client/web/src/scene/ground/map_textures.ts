import { type BattleMap, liftCm } from "phalanx-client";
import {
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  RedIntegerFormat,
  type Texture,
  UnsignedByteType,
  UnsignedShortType,
} from "three";

import type { Materials } from "../materials";
import { setArea } from "./ground_picture";
import type { Relief } from "./relief";
import { nearRgb, surfaceOf } from "./surfaces";

/** Every GPU in use takes a texture of this size. A finer picture of heights is thinned. */
const MAX_HEIGHTS_SIDE = 4_096;

export function wholeNumberTexture(
  values: Uint8Array | Uint16Array,
  columns: number,
  rows: number,
): Texture {
  const type = values instanceof Uint8Array ? UnsignedByteType : UnsignedShortType;
  const texture = new DataTexture(values, columns, rows, RedIntegerFormat, type);
  texture.needsUpdate = true;
  return texture;
}

function smoothTexture(texels: Uint8ClampedArray, { columns, rows }: Relief): Texture {
  return Object.assign(new DataTexture(new Uint8Array(texels.buffer), columns, rows), {
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  });
}

function levelsTexture({ levels, layout }: BattleMap): Texture {
  const { heightColumns, heightRows } = layout;
  if (levels.length === 0) return wholeNumberTexture(new Uint16Array(1), 1, 1);
  const [columns, rows] = [heightColumns, heightRows].map((side) =>
    Math.min(side, MAX_HEIGHTS_SIDE),
  );
  if (columns * rows === levels.length) return wholeNumberTexture(levels, columns, rows);
  const thinned = new Uint16Array(columns * rows).map((_, at) => {
    const column = Math.floor((((at % columns) + 0.5) * heightColumns) / columns);
    const row = Math.floor(((Math.floor(at / columns) + 0.5) * heightRows) / rows);
    return levels[row * heightColumns + column];
  });
  return wholeNumberTexture(thinned, columns, rows);
}

/** Hands a map to the shaders. The result takes it away again. */
export function loadMap(map: BattleMap, relief: Relief, { uniforms }: Materials): () => void {
  const { area, columns, rows, grounds, lowestCm, highestCm } = map.layout;
  const loaded = [
    [uniforms.levels, levelsTexture(map)],
    [uniforms.tiles, wholeNumberTexture(map.tiles, columns, rows)],
    [uniforms.farColours, smoothTexture(relief.colours, relief)],
    [uniforms.farSurfaces, smoothTexture(relief.surfaces, relief)],
    [uniforms.relief, smoothTexture(relief.light, relief)],
  ] as const;
  const blanks = loaded.map(([uniform]) => uniform.value);
  for (const [uniform, texture] of loaded) uniform.value = texture;
  setArea(uniforms.mapArea.value, area);
  if (map.levels.length > 0) uniforms.heightRangeCm.value.set(lowestCm, highestCm - lowestCm);
  grounds.forEach((ground, index) => {
    const { water, grass, stone } = surfaceOf(ground);
    uniforms.groundColours.value.set(nearRgb(ground), 3 * index);
    uniforms.groundSurfaces.value.set([water, grass, stone, liftCm(ground)], 4 * index);
  });
  return () => {
    loaded.forEach(([uniform, texture], index) => {
      texture.dispose();
      uniform.value = blanks[index];
    });
    setArea(uniforms.mapArea.value, undefined);
    uniforms.heightRangeCm.value.set(0, 0);
  };
}
