import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  DataTexture,
  DoubleSide,
  NoColorSpace,
  RGBAIntegerFormat,
  ShaderMaterial,
  ShortType,
  type Texture,
} from "three";

import { Layer, type Materials } from "../materials";
import bakedFragment from "../shaders/baked.frag.glsl";
import bakedVertex from "../shaders/baked.vert.glsl";
import prelude from "../shaders/prelude.glsl";
import { bake, type Bake, STEPS_PER_HEIGHT, TEXTURE_WIDTH } from "./bake";
import { downloadGltf } from "./gltf";
import type { ListedModel } from "./listing";
import { type Parts, partsOf } from "./parts";
import { levelsOf } from "./stand_ins";

/** A studio's model, ready for the GPU. */
export class BakedModel {
  readonly clips: Bake["clips"];
  /** From its origin, as it stands. */
  readonly reachInHeights: number;
  /** By LOD. Each has a group for every one of `bodies`, and then one for `shadow`. */
  readonly shapes: readonly BufferGeometry[];
  readonly bodies: readonly ShaderMaterial[];
  readonly shadow: ShaderMaterial;
  private readonly textures: readonly Texture[];

  static async load(listed: ListedModel, materials: Materials): Promise<BakedModel> {
    const gltf = await downloadGltf(listed);
    const parts = partsOf(gltf.scene, listed);
    const baked = await bake(gltf, parts, listed);
    return new BakedModel(parts, baked, await levelsOf(parts, baked.standing), materials);
  }

  private constructor(parts: Parts, baked: Bake, levels: Uint32Array[][], materials: Materials) {
    const rows = baked.texels.length / 4 / TEXTURE_WIDTH;
    const frames = new DataTexture(baked.texels, TEXTURE_WIDTH, rows, RGBAIntegerFormat, ShortType);
    frames.needsUpdate = true;
    const pictures = parts.surfaces.flatMap(({ picture }) => picture ?? []);
    for (const picture of pictures) picture.colorSpace = NoColorSpace;
    this.textures = [frames, ...pictures];
    this.clips = baked.clips;
    const { min, max } = new Box3().setFromArray(baked.standing);
    this.reachInHeights = Math.max(max.max(min.negate()).length(), 1);

    // Blending and the shadows' stencil are those of the built-in figures.
    const like = (figure: ShaderMaterial, picture: Texture | null, defines: object) => {
      const { transparent, depthWrite, visible } = figure;
      const { stencilWrite, stencilRef, stencilFunc, stencilZPass } = figure;
      return new ShaderMaterial({
        ...{
          transparent,
          depthWrite,
          visible,
          stencilWrite,
          stencilRef,
          stencilFunc,
          stencilZPass,
        },
        vertexShader: prelude + bakedVertex,
        fragmentShader: prelude + bakedFragment,
        side: DoubleSide,
        defines: { TEXTURE_WIDTH, STEPS_PER_HEIGHT, ...defines },
        uniforms: {
          ...materials.uniforms,
          frames: { value: frames },
          vertices: { value: parts.vertices },
          picture: { value: picture },
        },
      });
    };
    const { body, shadow } = materials.solids[Layer.Figures];
    this.bodies = parts.surfaces.map(({ picture, cutOut }) =>
      like(body, picture, { PICTURE: picture !== null, CUT_OUT: cutOut }),
    );
    this.shadow = like(shadow, null, { SHADOW: true });
    this.shapes = levels.map((level, lod) =>
      shapeOf(parts, baked, level, levels[lod + 1] ?? level),
    );
  }

  dispose(): void {
    for (const owned of [...this.textures, ...this.bodies, this.shadow]) owned.dispose();
  }
}

/** A shadow shows only an outline, so the next LOD casts it. */
function shapeOf(
  { paint, uv }: Parts,
  { standing }: Bake,
  surfaces: readonly Uint32Array[],
  casters: readonly Uint32Array[],
): BufferGeometry {
  const shape = new BufferGeometry();
  shape.attributes = { position: new BufferAttribute(standing, 3), paint, uv };
  const groups = [...surfaces.map((indices) => [...indices]), casters.flatMap((part) => [...part])];
  let start = 0;
  groups.forEach(({ length }, material) => {
    if (length > 0) shape.addGroup(start, length, material);
    start += length;
  });
  return shape.setIndex(groups.flat());
}
