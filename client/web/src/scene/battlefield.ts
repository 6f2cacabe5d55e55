import { Group, Mesh } from "three";

import type { Battle, Changes } from "../battle/battle";
import type { DecodedFrame } from "../frames/decoder";
import type { Camera } from "./camera";
import { Effects } from "./effects";
import { addGround } from "./ground";
import type { Materials } from "./materials";
import { Obstacles } from "./obstacles";
import { Overview } from "./overview";
import { type Highlight, Units } from "./units";

/** All that is drawn in three dimensions of one battle. */
export class Battlefield {
  readonly group = new Group();
  readonly units: Units;
  readonly overview: Overview;
  private readonly effects: Effects;
  private readonly obstacles: Obstacles;

  constructor(
    readonly battle: Battle,
    materials: Materials,
  ) {
    const { setup } = battle;
    addGround(setup, materials, this.group);
    this.obstacles = new Obstacles(setup, materials, this.group);
    this.units = new Units(setup, materials, this.group);
    this.effects = new Effects(setup, materials, this.group);
    this.overview = new Overview(setup, this.group);
  }

  /** Takes what a frame says only once. */
  absorb(frame: DecodedFrame, changes: Changes): void {
    this.effects.emit(this.battle, frame.bursts.values(), changes);
    if (changes.obstacles) this.obstacles.refill(this.battle.obstacles);
    if (changes.overview !== null) this.overview.update(changes.overview);
    this.overview.onGround = this.battle.overviewOnly;
  }

  /** Writes the instances that move. Between two calls the GPU moves them by itself. */
  refill(camera: Camera, selected: Highlight): void {
    this.units.refill(this.battle, camera, selected);
    this.effects.refill(this.battle);
  }

  dispose(): void {
    this.overview.dispose();
    for (const child of this.group.children) {
      if (child instanceof Mesh) (child as Mesh).geometry.dispose();
    }
  }
}
