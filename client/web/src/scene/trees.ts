import {
  areaOf,
  type Battle,
  covers,
  encloses,
  grown,
  intersection,
  longerSide,
  type Look,
  type Rect,
  type Rgb,
  scatter,
  type Shape,
  type Terrain,
} from "phalanx-client";
import type { Group } from "three";

import { Figures } from "./figures";
import { Layer, type Materials } from "./materials";
import { BROADLEAF, CONIFER } from "./models/scenery";
import { assemble } from "./models/pieces";

const SPACING_CM = 380;
/** From further away there are fewer and larger trees, and at last only the woods' colour. */
const MAX_TREES = 5_000;
const MAX_SITES = 150_000;
const GREATEST_SPACING_CM = 4 * SPACING_CM;
/** A tree near a unit is this transparent. */
const FADE = 0.7;

interface Tree {
  readonly column: number;
  readonly row: number;
  readonly place: readonly [x: number, y: number, z: number, headingRad: number];
  readonly rgb: Rgb;
  readonly size: number;
  readonly isConifer: boolean;
}

function isWoods(look: Look | undefined): look is Look {
  return look?.style === "woods";
}

function keyOf(column: number, row: number): number {
  return column * 2 ** 16 + row;
}

/** The trees of the woods in view. They are only scenery, and let the units among them show. */
export class Trees {
  private readonly conifers: Figures;
  private readonly broadleaves: Figures;
  private shapes: readonly Shape[] = [];
  private trees: readonly Tree[] = [];
  private spacingCm = SPACING_CM;
  private plantedFor: Rect | undefined;

  constructor(
    private readonly terrain: Terrain,
    materials: Materials,
    group: Group,
  ) {
    [this.conifers, this.broadleaves] = [CONIFER, BROADLEAF].map(
      (pieces) => new Figures(assemble(pieces()), materials, group, Layer.Trees),
    );
  }

  setShapes(shapes: readonly Shape[]): void {
    this.shapes = shapes.filter(({ look }) => isWoods(look));
    this.plantedFor = undefined;
  }

  refill(battle: Battle, view: Rect): void {
    const { plantedFor } = this;
    const fits = plantedFor !== undefined && longerSide(plantedFor) < 2 * longerSide(view);
    if (!fits || !encloses(plantedFor, view)) this.plant(grown(view, 0.15 * longerSide(view)));

    const taken = new Set<number>();
    if (this.trees.length > 0) {
      for (const { x, y } of battle.livingUnits()) {
        taken.add(keyOf(Math.floor(x / this.spacingCm), Math.floor(y / this.spacingCm)));
      }
    }
    const isNearUnit = ({ column, row }: Tree): boolean =>
      [-1, 0, 1].some((dx) => [-1, 0, 1].some((dy) => taken.has(keyOf(column + dx, row + dy))));

    this.conifers.clear();
    this.broadleaves.clear();
    for (const tree of this.trees) {
      const { place, rgb, size, isConifer } = tree;
      const figures = isConifer ? this.conifers : this.broadleaves;
      figures.putStill(place, rgb, [size, size, size], isNearUnit(tree) ? FADE : 0);
    }
    this.conifers.upload();
    this.broadleaves.upload();
  }

  private plant(area: Rect): void {
    this.plantedFor = area;
    const { map } = this.terrain;
    const woods = this.shapes.map((shape) => ({
      area: intersection(area, areaOf(shape)),
      lookAt: (x: number, y: number): Look | undefined =>
        covers(shape, { x, y }) ? shape.look : undefined,
    }));
    if (map?.layout.grounds.some(isWoods) === true) {
      woods.push({ area: intersection(area, map.layout.area), lookAt: map.groundAt.bind(map) });
    }
    const areaCm2 = woods.reduce(
      (sum, { area: { minX, minY, maxX, maxY } }) =>
        sum + Math.max(maxX - minX, 0) * Math.max(maxY - minY, 0),
      0,
    );
    for (
      this.spacingCm = SPACING_CM;
      this.spacingCm <= GREATEST_SPACING_CM;
      this.spacingCm *= Math.SQRT2
    ) {
      if (areaCm2 > MAX_SITES * this.spacingCm ** 2) continue;
      this.trees = woods.flatMap((wood) => this.treesIn(wood.area, wood.lookAt));
      if (this.trees.length <= MAX_TREES) return;
    }
    this.trees = [];
  }

  private treesIn(area: Rect, lookAt: (x: number, y: number) => Look | undefined): Tree[] {
    const { spacingCm } = this;
    const trees: Tree[] = [];
    for (let row = Math.floor(area.minY / spacingCm); row * spacingCm < area.maxY; row++) {
      for (
        let column = Math.floor(area.minX / spacingCm);
        column * spacingCm < area.maxX;
        column++
      ) {
        const x = (column + 0.1 + 0.8 * scatter(column, row, 0)) * spacingCm;
        const y = (row + 0.1 + 0.8 * scatter(column, row, 1)) * spacingCm;
        const look = lookAt(x, y);
        if (!isWoods(look)) continue;
        const [heading, size, light, warmth, kind] = [2, 3, 4, 5, 6].map((salt) =>
          scatter(column, row, salt),
        );
        // Each kind has stretches of the woods where it is the commoner.
        const isConifer = kind < 0.5 + 0.45 * Math.sin(x / 2_900) * Math.cos(y / 2_300);
        const [red, green, blue] = look.rgb.map(
          (it) => it * ((isConifer ? 0.95 : 1.3) + 0.35 * light),
        );
        trees.push({
          column,
          row,
          place: [x, y, this.terrain.heightAt(x, y), 2 * Math.PI * heading],
          rgb: [
            red * (isConifer ? 0.9 : 1.05 + 0.45 * warmth ** 2),
            green,
            blue * (isConifer ? 1.1 : 0.85),
          ],
          size: ((0.75 + 0.5 * size) * spacingCm) / SPACING_CM,
          isConifer,
        });
      }
    }
    return trees;
  }
}
