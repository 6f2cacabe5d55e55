import { type Group, Mesh } from "three";

import type { Rgb, Setup, TerrainPatch } from "../frames/setup";
import { Instances, quad } from "./instances";
import { Layer, type Materials } from "./materials";

const WATER_RGB: Rgb = [0.22, 0.45, 0.55];
const WOODS_RGB: Rgb = [0.19, 0.33, 0.18];
const MUD_RGB: Rgb = [0.42, 0.35, 0.24];

/** The rules know only a patch's cost, so its name says what it looks like. */
export function terrainRgb({ name }: TerrainPatch): Rgb {
  if (/water|river|ford|lake|pond|stream|moat/i.test(name)) return WATER_RGB;
  return /wood|forest|grove|thicket/i.test(name) ? WOODS_RGB : MUD_RGB;
}

export function addGround(setup: Setup, materials: Materials, group: Group): void {
  const grass = new Mesh(quad(), materials.ground);
  grass.frustumCulled = false;
  grass.renderOrder = Layer.Ground;

  const patches = new Instances(quad(), ["place", "extent", "tint"]);
  for (const patch of setup.terrain) {
    const { xCm, yCm, halfXCm, halfYCm, angleRad, circle } = patch.footprint;
    const rgb = terrainRgb(patch);
    patches.put(xCm, yCm, angleRad, Number(circle));
    patches.put(halfXCm, circle ? halfXCm : halfYCm, 0, 0);
    patches.put(...rgb, Number(rgb === WATER_RGB));
  }
  patches.upload();
  group.add(grass, patches.mesh(materials.terrain, Layer.Terrain));
}
