// A glTF scene's meshes as one list of vertices, with all that is the same in every frame.
import {
  BufferAttribute,
  type BufferGeometry,
  Color,
  Mesh,
  type MeshStandardMaterial,
  type Object3D,
  type Texture,
  Vector2,
} from "three";

import type { ListedModel } from "./listing";

const MAX_VERTICES = 200_000;
/** How far the team's colour dyes a model that has no part for it. */
const WHOLE_MODEL_DYE = 0.6;

export interface Part {
  readonly mesh: Mesh<BufferGeometry, MeshStandardMaterial>;
  readonly firstVertex: number;
  readonly vertices: number;
}

/** The triangles that share a picture, and so are drawn in one call. */
export interface Surface {
  readonly picture: Texture | null;
  /** Whether the picture's clear texels are holes. */
  readonly cutOut: boolean;
  readonly indices: number[];
}

export interface Parts {
  readonly parts: readonly Part[];
  readonly vertices: number;
  readonly surfaces: readonly Surface[];
  /** Red, green, blue, and how far the team's colour dyes them. */
  readonly paint: BufferAttribute;
  readonly uv: BufferAttribute;
}

/** Of its material, and of its node and those above, as the file spells them. */
function namesOf(mesh: Part["mesh"]): string[] {
  const names = [mesh.material.name];
  for (let node: Object3D | null = mesh; node !== null; node = node.parent) {
    if (typeof node.userData.name === "string") names.push(node.userData.name);
  }
  return names;
}

function visibleParts(scene: Object3D, hidden: readonly string[]): Part[] {
  const parts: Part[] = [];
  let firstVertex = 0;
  scene.traverse((node) => {
    if (!(node instanceof Mesh)) return;
    const mesh = node as Part["mesh"];
    if (namesOf(mesh).some((name) => hidden.includes(name))) return;
    if (!mesh.geometry.hasAttribute("normal")) mesh.geometry.computeVertexNormals();
    const vertices = mesh.geometry.getAttribute("position").count;
    parts.push({ mesh, firstVertex, vertices });
    firstVertex += vertices;
  });
  return parts;
}

function dyesOf(parts: readonly Part[], teamParts: readonly string[]): number[] {
  const isTeams = (name: string): boolean =>
    teamParts.length > 0 ? teamParts.includes(name) : /(^|[^a-z])team|Team/.test(name);
  const dyed = parts.map(({ mesh }) => namesOf(mesh).some(isTeams));
  return dyed.includes(true) ? dyed.map(Number) : dyed.map(() => WHOLE_MODEL_DYE);
}

function paintPart(part: Part, dye: number, paint: BufferAttribute, uv: BufferAttribute): void {
  const { geometry, material } = part.mesh;
  const { map } = material;
  map?.updateMatrix();
  const uvName = map === null || map.channel === 0 ? "uv" : `uv${map.channel}`;
  const colour = new Color();
  const place = new Vector2();
  for (let vertex = 0; vertex < part.vertices; vertex++) {
    if (material.vertexColors) colour.fromBufferAttribute(geometry.getAttribute("color"), vertex);
    else colour.setScalar(1);
    // The viewer's colours are in the screen's own space.
    colour.multiply(material.color).convertLinearToSRGB();
    paint.setXYZW(part.firstVertex + vertex, colour.r, colour.g, colour.b, dye);
    if (map === null || !geometry.hasAttribute(uvName)) continue;
    const given = geometry.getAttribute(uvName);
    place.set(given.getX(vertex), given.getY(vertex)).applyMatrix3(map.matrix);
    uv.setXY(part.firstVertex + vertex, place.x, place.y);
  }
}

function surfacesOf(parts: readonly Part[]): Surface[] {
  const surfaces = new Map<string, Surface>();
  for (const { mesh, firstVertex, vertices } of parts) {
    const { map: picture, transparent, alphaTest } = mesh.material;
    const cutOut = picture !== null && (transparent || alphaTest > 0);
    const key = [picture?.source.uuid, picture?.wrapS, picture?.wrapT, cutOut].join();
    const surface = surfaces.get(key) ?? { picture, cutOut, indices: [] };
    surfaces.set(key, surface);
    const { index } = mesh.geometry;
    const corners = index?.count ?? vertices;
    for (let corner = 0; corner < corners - (corners % 3); corner++) {
      const vertex = index?.getX(corner) ?? corner;
      if (vertex >= vertices) throw new Error("a triangle names a vertex that is not there");
      surface.indices.push(firstVertex + vertex);
    }
  }
  return [...surfaces.values()];
}

export function partsOf(scene: Object3D, listed: ListedModel): Parts {
  const parts = visibleParts(scene, listed.hidden_parts);
  const vertices = parts.reduce((sum, part) => sum + part.vertices, 0);
  if (vertices === 0) throw new Error("it has no mesh to show");
  if (vertices > MAX_VERTICES) {
    throw new Error(`it has ${vertices} vertices, and the limit is ${MAX_VERTICES}`);
  }
  const paint = new BufferAttribute(new Float32Array(4 * vertices), 4);
  const uv = new BufferAttribute(new Float32Array(2 * vertices), 2);
  dyesOf(parts, listed.team_parts).forEach((dye, index) => {
    paintPart(parts[index], dye, paint, uv);
  });
  return { parts, vertices, surfaces: surfacesOf(parts), paint, uv };
}
