import { type Legs, Pose, type Rgb } from "phalanx-client";
import type { BufferGeometry, Group } from "three";

import { Instances } from "./instances";
import { Layer, type Materials } from "./materials";
import type { Triple } from "./models/pieces";

/** Copies of one model, and their shadows. figure.vert.glsl says what each copy consists of. */
export class Figures extends Instances {
  constructor(
    shape: BufferGeometry,
    materials: Materials,
    group: Group,
    layer: keyof Materials["solids"] = Layer.Figures,
  ) {
    super(shape, ["origin", "goal", "tint", "stretch", "pose"]);
    const { body, shadow } = materials.solids[layer];
    group.add(this.mesh(body, layer), this.mesh(shadow, Layer.Shadows));
  }

  /** Puts `origin` and `goal`. */
  putLeg({ from, to }: Legs, slot: number): void {
    const at = 4 * slot;
    this.put(from[at], from[at + 1], from[at + 2], from[at + 3]);
    this.put(to[at], to[at + 1], to[at + 2], to[at + 3]);
  }

  /** Puts the whole of a copy that does not move. */
  putStill(
    place: readonly [...Triple, headingRad: number],
    rgb: Rgb,
    size: Triple,
    fade = 0,
  ): void {
    this.put(...place);
    this.put(...place);
    this.put(...rgb, 0);
    this.put(...size, fade);
    this.put(Pose.Idle, 0, 1, 0);
  }
}
