import {
  DataTexture,
  DoubleSide,
  LinearFilter,
  LinearMipmapLinearFilter,
  NotEqualStencilFunc,
  RepeatWrapping,
  ReplaceStencilOp,
  ShaderMaterial,
  type ShaderMaterialParameters,
  type Texture,
  Uniform,
  Vector2,
  Vector4,
} from "three";
import { ImprovedNoise } from "three/addons/math/ImprovedNoise.js";

import type { PictureUniform } from "./ground/ground_picture";
import { wholeNumberTexture } from "./ground/map_textures";
import discFragment from "./shaders/disc.frag.glsl";
import discVertex from "./shaders/disc.vert.glsl";
import figureFragment from "./shaders/figure.frag.glsl";
import figureVertex from "./shaders/figure.vert.glsl";
import groundFragment from "./shaders/ground.frag.glsl";
import groundVertex from "./shaders/ground.vert.glsl";
import healthBarFragment from "./shaders/health_bar.frag.glsl";
import healthBarVertex from "./shaders/health_bar.vert.glsl";
import mapTiles from "./shaders/map_tiles.glsl";
import particleFragment from "./shaders/particle.frag.glsl";
import particleVertex from "./shaders/particle.vert.glsl";
import prelude from "./shaders/prelude.glsl";

/** The order of drawing. Up to the dots, each layer is painted over the ones before. */
export enum Layer {
  Ground,
  Bridges,
  Shadows,
  Rings,
  Dots,
  Obstacles,
  Figures,
  Trees,
  Particles,
  HealthBars,
}

const NOISE_SIDE = 256;
const PAINTED_OVER = { depthWrite: false };
const MAX_GROUNDS = 64;

/** Three unrelated kinds of cloud, in red, green and blue. */
function noiseTexture(): DataTexture {
  const perlin = new ImprovedNoise();
  const cloud = (u: number, v: number, z: number): number =>
    [4, 9, 21, 47, 101].reduce(
      (sum, waves) => sum + perlin.noise(u * waves, v * waves, z + waves) / Math.sqrt(waves),
      0,
    );
  // Four shifted copies, each fading out toward the seam it would make, tile without one.
  const tiled = (u: number, v: number, z: number): number =>
    (cloud(u, v, z) * (1 - u) * (1 - v) +
      cloud(u - 1, v, z) * u * (1 - v) +
      cloud(u, v - 1, z) * (1 - u) * v +
      cloud(u - 1, v - 1, z) * u * v) /
    (Math.hypot(u, 1 - u) * Math.hypot(v, 1 - v));
  const texels = Uint8ClampedArray.from({ length: 4 * NOISE_SIDE ** 2 }, (_, index) => {
    const [texel, channel] = [index >> 2, index & 3];
    if (channel === 3) return 255;
    const [u, v] = [(texel % NOISE_SIDE) / NOISE_SIDE, Math.floor(texel / NOISE_SIDE) / NOISE_SIDE];
    return 128 + 180 * tiled(u, v, 17.3 * channel + 0.4);
  });
  const texture = new DataTexture(new Uint8Array(texels.buffer), NOISE_SIDE, NOISE_SIDE);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}

function pictureUniform(): PictureUniform {
  return { texture: { value: null }, area: { value: new Vector4() } };
}

/** Every material of the scene, and the uniforms that they share. */
export class Materials {
  readonly pictures = {
    patchColours: pictureUniform(),
    patchSurfaces: pictureUniform(),
    overview: pictureUniform(),
    fog: pictureUniform(),
  };
  readonly uniforms = {
    nowS: { value: 0 },
    blend: { value: 0 },
    cameraDistanceCm: { value: 1 },
    focalLengthPx: { value: 1 },
    cellSizeCm: { value: 0 },
    noise: { value: noiseTexture() },

    mapArea: { value: new Vector4() },
    heightRangeCm: { value: new Vector2() },
    levels: { value: wholeNumberTexture(new Uint16Array(1), 1, 1) },
    tiles: new Uniform<Texture | null>(null),
    farColours: new Uniform<Texture | null>(null),
    farSurfaces: new Uniform<Texture | null>(null),
    relief: new Uniform<Texture | null>(null),
    groundColours: { value: new Float32Array(3 * MAX_GROUNDS) },
    groundSurfaces: { value: new Float32Array(4 * MAX_GROUNDS) },

    patchColours: this.pictures.patchColours.texture,
    patchSurfaces: this.pictures.patchSurfaces.texture,
    patchArea: this.pictures.patchColours.area,
    overview: this.pictures.overview.texture,
    overviewArea: this.pictures.overview.area,
    fog: this.pictures.fog.texture,
    fogArea: this.pictures.fog.area,
    fogged: { value: false },
  };

  /** The ground without a map, and with one. */
  readonly plain = this.make(groundVertex, groundFragment, {
    transparent: false,
    depthWrite: false,
  });
  readonly hills = this.make(mapTiles + groundVertex, mapTiles + groundFragment, {
    transparent: false,
    side: DoubleSide,
    defines: { MAP: 1, MAX_GROUNDS },
  });
  readonly solids = {
    [Layer.Figures]: this.makeSolid({}),
    [Layer.Bridges]: this.makeSolid({ SCENERY: 1, BENDS: 1 }),
    [Layer.Obstacles]: this.makeSolid({ SCENERY: 1, BENDS: 1 }),
    [Layer.Trees]: this.makeSolid({ SCENERY: 1 }),
  };
  readonly dot = this.make(discVertex, discFragment, PAINTED_OVER);
  readonly ring = this.make(discVertex, discFragment, { ...PAINTED_OVER, defines: { RING: 1 } });
  readonly healthBar = this.make(healthBarVertex, healthBarFragment, { depthWrite: false });
  readonly particle = this.make(particleVertex, particleFragment, {
    depthWrite: false,
    premultipliedAlpha: true,
  });

  /** The shadow is the solid flattened along the sun's rays. The stencil darkens each pixel once. */
  private makeSolid(defines: object): { body: ShaderMaterial; shadow: ShaderMaterial } {
    return {
      body: this.make(figureVertex, figureFragment, { defines: { ...defines } }),
      shadow: this.make(figureVertex, figureFragment, {
        ...PAINTED_OVER,
        defines: { ...defines, SHADOW: 1 },
        stencilWrite: true,
        stencilRef: 1,
        stencilFunc: NotEqualStencilFunc,
        stencilZPass: ReplaceStencilOp,
      }),
    };
  }

  private make(vertex: string, fragment: string, more: ShaderMaterialParameters): ShaderMaterial {
    return new ShaderMaterial({
      uniforms: this.uniforms,
      vertexShader: prelude + vertex,
      fragmentShader: prelude + fragment,
      transparent: true,
      ...more,
    });
  }
}
