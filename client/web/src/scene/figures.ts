import type { BufferGeometry, Group } from "three";

import type { Legs } from "../battle/tracks";
import { Instances } from "./instances";
import { Layer, type Materials } from "./materials";

/** Copies of one model, and their shadows. figure.vert.glsl says what each copy consists of. */
export class Figures extends Instances {
  constructor(shape: BufferGeometry, materials: Materials, group: Group) {
    super(shape, ["origin", "goal", "tint", "stretch", "pose"]);
    group.add(
      this.mesh(materials.figure, Layer.Figures),
      this.mesh(materials.shadow, Layer.Shadows),
    );
  }

  /** Puts `origin` and `goal`. */
  putLeg({ from, to }: Legs, slot: number): void {
    const at = 4 * slot;
    this.put(from[at], from[at + 1], from[at + 2], from[at + 3]);
    this.put(to[at], to[at + 1], to[at + 2], to[at + 3]);
  }
}
