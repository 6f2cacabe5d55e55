import {
  type AnimationClip,
  AnimationMixer,
  LoopOnce,
  Matrix3,
  Matrix4,
  Mesh,
  type Object3D,
  SkinnedMesh,
  Vector3,
} from "three";

import type { Part, Parts } from "./parts";

/** A glTF model faces +z with +y up. Ours face +x with +z up. */
const TO_OUR_AXES = new Matrix4().set(0, 0, 1, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1);

/** Works out where a model's vertices are at a moment of an animation. */
export class Poser {
  /** Three numbers a vertex, in our axes and the file's units, as of the last `pose`. */
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  private readonly mixer: AnimationMixer;

  constructor(
    private readonly scene: Object3D,
    private readonly model: Parts,
  ) {
    this.positions = new Float32Array(3 * model.vertices);
    this.normals = new Float32Array(3 * model.vertices);
    this.mixer = new AnimationMixer(scene);
  }

  /** Without an animation, the model stands as the file has it. */
  pose(animation: AnimationClip | undefined, share: number): void {
    this.mixer.stopAllAction();
    if (animation !== undefined) {
      const action = this.mixer.clipAction(animation).setLoop(LoopOnce, 1);
      action.clampWhenFinished = true;
      action.play().time = share * animation.duration;
      this.mixer.update(0);
    }
    this.scene.updateMatrixWorld(true);
    for (const part of this.model.parts) this.posePart(part);
  }

  private posePart({ mesh, firstVertex, vertices }: Part): void {
    const { attributes } = mesh.geometry;
    const joints = mesh instanceof SkinnedMesh ? jointMatricesOf(mesh as SkinnedMesh) : undefined;
    const matrix = new Matrix4().multiplyMatrices(TO_OUR_AXES, mesh.matrixWorld);
    const turn = new Matrix3().getNormalMatrix(matrix);
    // It applies the morph targets. The skin is several times faster here, from whole matrices.
    const unskinned = new Mesh(mesh.geometry, mesh.material);
    unskinned.morphTargetInfluences = mesh.morphTargetInfluences;
    const vector = new Vector3();
    for (let vertex = 0; vertex < vertices; vertex++) {
      if (joints !== undefined) {
        matrix.elements.fill(0);
        for (let influence = 0; influence < 4; influence++) {
          const weight = attributes.skinWeight.getComponent(vertex, influence);
          if (weight === 0) continue;
          const joint = joints.at(attributes.skinIndex.getComponent(vertex, influence));
          if (joint === undefined) throw new Error("a vertex names a joint that is not there");
          for (let at = 0; at < 16; at++) matrix.elements[at] += weight * joint.elements[at];
        }
        turn.getNormalMatrix(matrix);
      }
      const at = 3 * (firstVertex + vertex);
      unskinned.getVertexPosition(vertex, vector);
      vector.applyMatrix4(matrix).toArray(this.positions, at);
      vector.fromBufferAttribute(attributes.normal, vertex);
      vector.applyNormalMatrix(turn).toArray(this.normals, at);
    }
  }
}

function jointMatricesOf({ skeleton, bindMatrix }: SkinnedMesh): Matrix4[] {
  return skeleton.bones.map((bone, index) =>
    TO_OUR_AXES.clone()
      .multiply(bone.matrixWorld)
      .multiply(skeleton.boneInverses[index])
      .multiply(bindMatrix),
  );
}
