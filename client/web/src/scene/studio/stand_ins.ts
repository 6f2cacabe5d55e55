// A stand-in has fewer triangles over the same vertices, so it plays the same baked frames.
import type { Parts } from "./parts";

/** For each LOD after the first: the share of the triangles to keep, and the most that the outline
 * may move for it, in heights. */
const STAND_INS = [
  { share: 1 / 4, error: 0.02 },
  { share: 1 / 16, error: 0.06 },
  { share: 1 / 48, error: 0.12 },
] as const;
/** How much a change in a vertex's place in its picture, or in its paint, counts beside its place. */
const LOOK_WEIGHTS = [0.3, 0.3, 0.1, 0.1, 0.1, 0.3];

/** By LOD and then by surface, the corners of the triangles. */
export async function levelsOf(model: Parts, standing: Float32Array): Promise<Uint32Array[][]> {
  const { MeshoptSimplifier: simplifier } = await import("meshoptimizer/simplifier");
  await simplifier.ready;
  const stride = LOOK_WEIGHTS.length;
  const looks = Float32Array.from({ length: stride * model.vertices }, (_, at) => {
    const [vertex, component] = [Math.floor(at / stride), at % stride];
    return component < 2
      ? model.uv.getComponent(vertex, component)
      : model.paint.getComponent(vertex, component - 2);
  });
  const whole = model.surfaces.map(({ indices }) => Uint32Array.from(indices));
  const simpler = STAND_INS.map(({ share, error }) =>
    whole.map((indices) => {
      const corners = 3 * Math.ceil((share * indices.length) / 3);
      const [kept] = simplifier.simplifyWithAttributes(
        indices,
        standing,
        3,
        looks,
        stride,
        LOOK_WEIGHTS,
        null,
        corners,
        error,
        ["Permissive", "ErrorAbsolute"],
      );
      return kept;
    }),
  );
  return [whole, ...simpler];
}
