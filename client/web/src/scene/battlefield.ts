import {
  type Battle,
  boundsOf,
  type Changes,
  type DecodedFrame,
  type Obstacle,
} from "phalanx-client";
import { Group, Mesh } from "three";

import { addBridges } from "./bridges";
import type { Camera } from "./camera";
import { Effects } from "./effects";
import { GroundPicture } from "./ground/ground_picture";
import { Hills } from "./ground/hills";
import { loadMap } from "./ground/map_textures";
import { Patches } from "./ground/patches";
import { reliefOf, smallPictureOf } from "./ground/relief";
import { paintFog, paintOverview } from "./ground/reports";
import { liesFlat } from "./ground/surfaces";
import { quad } from "./instances";
import { Layer, type Materials } from "./materials";
import { Obstacles } from "./obstacles";
import { Trees } from "./trees";
import { type Highlight, Units } from "./units";

/** All that is drawn in three dimensions of one battle. */
export class Battlefield {
  readonly group = new Group();
  readonly units: Units;
  readonly overview: GroundPicture;
  readonly fog: GroundPicture;
  /** Of the whole map, if there is one. */
  readonly mapPicture: HTMLCanvasElement | undefined;
  private readonly effects: Effects;
  private readonly obstacles: Obstacles;
  private readonly patches: Patches;
  private readonly trees: Trees;
  private readonly hills: Hills | undefined;
  private readonly unloadMap: (() => void) | undefined;
  private flatObstacleIds: string | undefined;

  constructor(
    readonly battle: Battle,
    materials: Materials,
  ) {
    const { setup, terrain } = battle;
    const { group } = this;
    if (terrain.map === undefined) {
      const plain = new Mesh(quad(), materials.plain);
      group.add(Object.assign(plain, { frustumCulled: false, renderOrder: Layer.Ground }));
    } else {
      const relief = reliefOf(terrain.map);
      this.unloadMap = loadMap(terrain.map, relief, materials);
      this.mapPicture = smallPictureOf(relief);
      this.hills = new Hills(terrain, terrain.map.layout.area, materials, group);
      addBridges(terrain.map, materials, group);
    }
    this.patches = new Patches(materials);
    this.trees = new Trees(terrain, materials, group);
    this.obstacles = new Obstacles(battle, materials, group);
    this.units = new Units(setup, materials, group);
    this.effects = new Effects(setup, materials, group);
    this.overview = new GroundPicture(materials.pictures.overview);
    this.fog = new GroundPicture(materials.pictures.fog);
    materials.uniforms.fogged.value = setup.fog;
    this.placeObstacles([]);
  }

  /** Takes what a frame says only once. */
  absorb(frame: DecodedFrame, changes: Changes): void {
    const { battle, overview, fog } = this;
    this.effects.emit(battle, frame.bursts.values(), changes);
    if (changes.obstacles) this.placeObstacles(battle.obstacles);
    if (changes.overview !== null) paintOverview(overview, changes.overview, battle.setup.teams);
    overview.show(battle.overviewOnly);
    if (changes.fog !== null) paintFog(fog, changes.fog);
    fog.show(true);
  }

  /** Writes the instances that move. Between two calls the GPU moves them by itself. */
  refill(camera: Camera, selected: Highlight): void {
    const view = boundsOf(camera.footprint());
    this.hills?.refill(camera);
    this.patches.cover(view);
    this.trees.refill(this.battle, view);
    this.units.refill(this.battle, camera, selected);
    this.effects.refill(this.battle);
  }

  dispose(): void {
    this.unloadMap?.();
    this.units.studio.dispose();
    for (const painted of [this.overview, this.fog, this.patches]) painted.dispose();
    for (const child of this.group.children) {
      if (child instanceof Mesh) (child as Mesh).geometry.dispose();
    }
  }

  private placeObstacles(obstacles: readonly Obstacle[]): void {
    this.obstacles.refill(obstacles.filter(({ look }) => !liesFlat(look)));
    // An obstacle never moves, so the ground is painted again only when one comes or goes.
    const flat = obstacles.filter(({ look, open }) => liesFlat(look) && !open);
    const ids = flat.map(({ id }) => id).join();
    if (ids === this.flatObstacleIds) return;
    this.flatObstacleIds = ids;
    const shapes = [...this.battle.setup.terrain, ...flat];
    this.patches.setShapes(shapes);
    this.trees.setShapes(shapes);
  }
}
