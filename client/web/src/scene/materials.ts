import {
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  NotEqualStencilFunc,
  RepeatWrapping,
  ReplaceStencilOp,
  ShaderMaterial,
  type ShaderMaterialParameters,
} from "three";
import { ImprovedNoise } from "three/addons/math/ImprovedNoise.js";

import discFragment from "./shaders/disc.frag.glsl";
import discVertex from "./shaders/disc.vert.glsl";
import figureFragment from "./shaders/figure.frag.glsl";
import figureVertex from "./shaders/figure.vert.glsl";
import groundFragment from "./shaders/ground.frag.glsl";
import groundVertex from "./shaders/ground.vert.glsl";
import healthBarFragment from "./shaders/health_bar.frag.glsl";
import healthBarVertex from "./shaders/health_bar.vert.glsl";
import particleFragment from "./shaders/particle.frag.glsl";
import particleVertex from "./shaders/particle.vert.glsl";
import prelude from "./shaders/prelude.glsl";

/** The order of drawing. The flat layers lie in one plane, so they are painted, not depth-tested. */
export enum Layer {
  Ground,
  Terrain,
  Shadows,
  Rings,
  Dots,
  Figures,
  Particles,
  HealthBars,
}

const NOISE_SIDE = 256;
const PAINTED_OVER = { depthTest: false, depthWrite: false };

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

/** Every material of the scene, and the uniforms that they share. */
export class Materials {
  readonly uniforms = {
    nowS: { value: 0 },
    blend: { value: 0 },
    cameraDistanceCm: { value: 1 },
    focalLengthPx: { value: 1 },
    cellSizeCm: { value: 0 },
    noise: { value: noiseTexture() },
  };

  readonly ground = this.make(groundVertex, groundFragment, {
    ...PAINTED_OVER,
    transparent: false,
  });
  readonly terrain = this.make(groundVertex, groundFragment, {
    ...PAINTED_OVER,
    defines: { PATCH: 1 },
  });
  readonly figure = this.make(figureVertex, figureFragment, {});
  /** A figure flattened along the sun's rays. The stencil darkens each pixel once. */
  readonly shadow = this.make(figureVertex, figureFragment, {
    ...PAINTED_OVER,
    defines: { SHADOW: 1 },
    stencilWrite: true,
    stencilRef: 1,
    stencilFunc: NotEqualStencilFunc,
    stencilZPass: ReplaceStencilOp,
  });
  readonly dot = this.make(discVertex, discFragment, PAINTED_OVER);
  readonly ring = this.make(discVertex, discFragment, { ...PAINTED_OVER, defines: { RING: 1 } });
  readonly healthBar = this.make(healthBarVertex, healthBarFragment, { depthWrite: false });
  readonly particle = this.make(particleVertex, particleFragment, {
    depthWrite: false,
    premultipliedAlpha: true,
  });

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
