// A small skinned glTF model, 2 high: a ball for a body, and a sign above it for each animation.
// A sign has its own joint, which is shrunk to nothing but while that animation plays.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { BoxGeometry, type BufferGeometry, SphereGeometry } from "three";

/** The animations, and their signs' hues in degrees. */
export const SIGN_HUES = { Walk: 300, Attack: 180, Death: 270 } as const;
const SIGN_COLOURS = { Walk: [1, 0, 1], Attack: [0, 1, 1], Death: [0.21, 0, 1] };
/** One magenta pixel. */
const WALK_SIGN_PNG =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z/AfAAQAAf8iCjrwAAAAAElFTkSuQmCC";
const FLOAT = 5126;
const UNSIGNED_SHORT = 5123;

class Accessors {
  readonly chunks: Uint8Array[] = [];
  readonly views: object[] = [];
  readonly list: object[] = [];
  byteLength = 0;

  add(values: Float32Array | Uint16Array, type: string, width: number, more = {}): number {
    const chunk = new Uint8Array(4 * Math.ceil(values.byteLength / 4));
    chunk.set(new Uint8Array(values.buffer));
    this.chunks.push(chunk);
    this.views.push({ buffer: 0, byteOffset: this.byteLength, byteLength: values.byteLength });
    this.byteLength += chunk.length;
    const componentType = values instanceof Float32Array ? FLOAT : UNSIGNED_SHORT;
    const bufferView = this.views.length - 1;
    const count = values.length / width;
    return this.list.push({ bufferView, componentType, type, count, ...more }) - 1;
  }

  /** Skinned to one joint, or else rigid. */
  mesh(solid: BufferGeometry, material: number, joint?: number): object {
    const { position, uv } = solid.attributes;
    const each = (values: number[]): number[] =>
      Array<number[]>(position.count).fill(values).flat();
    solid.computeBoundingBox();
    const bounds = { min: solid.boundingBox?.min.toArray(), max: solid.boundingBox?.max.toArray() };
    const attributes = {
      POSITION: this.add(Float32Array.from(position.array), "VEC3", 3, bounds),
      TEXCOORD_0: this.add(Float32Array.from(uv.array), "VEC2", 2),
      ...(joint !== undefined && {
        JOINTS_0: this.add(Uint16Array.from(each([joint, 0, 0, 0])), "VEC4", 4),
        WEIGHTS_0: this.add(Float32Array.from(each([1, 0, 0, 0])), "VEC4", 4),
      }),
    };
    const indices = this.add(Uint16Array.from(solid.index?.array ?? []), "SCALAR", 1);
    return { primitives: [{ attributes, indices, material }] };
  }

  /** For a second, shows a sign and moves the root joint. */
  animation(name: string, sign: number, rootGoal: number[]): object {
    const input = this.add(Float32Array.of(0, 1), "SCALAR", 1, { min: [0], max: [1] });
    const outputs = [Array<number>(6).fill(1), [0, 0, 0, ...rootGoal]];
    return {
      name,
      samplers: outputs.map((values) => {
        return { input, output: this.add(Float32Array.from(values), "VEC3", 3) };
      }),
      channels: [
        { sampler: 0, target: { node: sign, path: "scale" } },
        { sampler: 1, target: { node: 0, path: "translation" } },
      ],
    };
  }
}

/** Its Walk carries it 3 forward, its Attack 1 forward, and its Death 1 to its left. */
export function puppet(bufferUri?: string, pictureUri?: string): { json: string; bin: Buffer } {
  const data = new Accessors();
  const names = ["Walk", "Attack", "Death"] as const;
  const rootGoals = [
    [0, 0, 3],
    [0, 0, 1],
    [1, 0, 0],
  ];
  const sign = (): BufferGeometry => new BoxGeometry(1.6, 1, 1.6).translate(0, 2.6, 0);
  const meshes = [
    data.mesh(new SphereGeometry(1, 24, 16).translate(0, 1, 0), 0, 0),
    ...names.map((_, index) => data.mesh(sign(), 1 + index, 1 + index)),
    data.mesh(new BoxGeometry(4, 4, 4).translate(0, 2, 0), 0),
  ];
  const animations = names.map((name, index) => data.animation(name, 1 + index, rootGoals[index]));
  const bin = Buffer.concat(data.chunks);
  const uri = bufferUri ?? `data:application/octet-stream;base64,${bin.toString("base64")}`;
  const gltf = {
    asset: { version: "2.0" },
    scene: 0,
    scenes: [{ nodes: [0, 4, 5, 6, 7] }],
    nodes: [
      { name: "root", children: [1, 2, 3, 8] },
      ...names.map(() => ({ scale: [0, 0, 0] })),
      ...["body", ...names].map((name, mesh) => ({ name, mesh, skin: 0 })),
      { name: "crate.001", mesh: 4 },
    ],
    skins: [{ joints: [0, 1, 2, 3] }],
    materials: [
      { name: "TeamCloth" },
      ...names.map((name) => ({
        pbrMetallicRoughness:
          name === "Walk" && pictureUri !== undefined
            ? { baseColorTexture: { index: 0 } }
            : { baseColorFactor: [...SIGN_COLOURS[name], 1] },
      })),
    ],
    ...(pictureUri !== undefined && { textures: [{ source: 0 }], images: [{ uri: pictureUri }] }),
    meshes,
    animations,
    accessors: data.list,
    bufferViews: data.views,
    buffers: [{ uri, byteLength: bin.length }],
  };
  return { json: JSON.stringify(gltf), bin };
}

/** As art/puppet.gltf, with a buffer and a picture beside it. */
export function writePuppet(folder: string): void {
  const { json, bin } = puppet("the%20puppet.bin", "signs/walk.png");
  mkdirSync(join(folder, "art/signs"), { recursive: true });
  writeFileSync(join(folder, "art/puppet.gltf"), json);
  writeFileSync(join(folder, "art/the puppet.bin"), bin);
  writeFileSync(join(folder, "art/signs/walk.png"), WALK_SIGN_PNG, "base64");
}
