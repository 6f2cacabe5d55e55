import {
  contains,
  covers,
  distance,
  type Obstacle,
  type Point,
  type Rect,
  type SeenRegiment,
  type Unit,
} from "phalanx-client";

import type { Battlefield } from "../scene/battlefield";
import type { Camera } from "../scene/camera";

/** A click this near to a unit's middle picks it, however small it is on screen. */
const LEAST_PICK_RADIUS_PX = { mouse: 6, touch: 14 };
const FLAG_PICK_RADIUS_PX = 14;
const FLAG_ABOVE_PX = 24;
/** Squads of one type that stand together would be a heap of flags. */
const LEAST_FLAG_GAP_PX = 18;
const LEAST_UNITS_FOR_FLAG = 12;
/** More would hide the battle. */
const MAX_FLAGS = 80;

export interface Flag {
  readonly regiment: SeenRegiment;
  /** The middle of the cloth, and the foot of the pole. */
  readonly px: Point;
  readonly footPx: Point;
}

/** Finds what is under a pixel of the screen. */
export class Picker {
  constructor(
    private readonly field: Battlefield,
    private readonly camera: Camera,
  ) {}

  /** They go with the panels. */
  flags(): Flag[] {
    const { battle, units } = this.field;
    const flagged = [...battle.enemies, ...battle.regiments].filter((regiment) => {
      const size = regiment.lastUid - regiment.firstUid + 1;
      const { abilities, isBuilding } = battle.setup.catalogue.types[regiment.type];
      const isHero = size === 1 && abilities.length > 0 && !isBuilding;
      return size >= LEAST_UNITS_FOR_FLAG || isHero;
    });
    if (flagged.length > MAX_FLAGS || document.body.classList.contains("bare")) return [];
    const flags: Flag[] = [];
    for (const regiment of flagged) {
      const { x, y, type } = regiment;
      const footPx = this.camera.pixelOf(
        x,
        y,
        battle.terrain.heightAt(x, y) + units.heightCm(type),
      );
      if (footPx === undefined) continue;
      const px = { x: footPx.x, y: footPx.y - FLAG_ABOVE_PX };
      const isCovered = flags.some(
        (it) =>
          it.regiment.team === regiment.team &&
          it.regiment.type === type &&
          distance(it.px, px) < LEAST_FLAG_GAP_PX,
      );
      if (!isCovered) flags.push({ regiment, footPx, px });
    }
    return flags;
  }

  flagAt(px: Point): SeenRegiment | undefined {
    const near = this.flags().filter((flag) => distance(flag.px, px) <= FLAG_PICK_RADIUS_PX);
    return near.sort((a, b) => distance(a.px, px) - distance(b.px, px)).at(0)?.regiment;
  }

  unitsIn(boxPx: Rect): Unit[] {
    return [...this.unitsOnScreen()].filter(([, px]) => contains(boxPx, px)).map(([unit]) => unit);
  }

  unitAt(px: Point, wanted: (unit: Unit) => boolean = () => true): Unit | undefined {
    const pxPerCm = this.camera.focalLengthPx / this.camera.distanceCm;
    const leastPx =
      LEAST_PICK_RADIUS_PX[document.body.classList.contains("touch") ? "touch" : "mouse"];
    let nearest: { unit: Unit; offPx: number } | undefined;
    for (const [unit, middlePx, reachCm] of this.unitsOnScreen()) {
      const offPx = distance(px, middlePx);
      const isNear = offPx <= Math.max(pxPerCm * reachCm, leastPx);
      if (isNear && offPx < (nearest?.offPx ?? Infinity) && wanted(unit)) nearest = { unit, offPx };
    }
    return nearest?.unit;
  }

  /** It may be under the pixel at its foot, its top, or some heights between. */
  obstacleAt(px: Point, wanted: (obstacle: Obstacle) => boolean): Obstacle | undefined {
    return this.field.battle.obstacles.find(
      (it) =>
        wanted(it) &&
        [0, 0.25, 0.5, 0.75, 1].some((share) =>
          covers(it, this.camera.groundAt(px, share * it.heightCm)),
        ),
    );
  }

  /** Each living unit, the pixel of its middle, and how far it reaches from there. */
  private *unitsOnScreen(): Generator<readonly [Unit, Point, number]> {
    const { battle, units } = this.field;
    for (const unit of battle.livingUnits()) {
      const halfCm = units.heightCm(unit.style) / 2;
      const px = this.camera.pixelOf(unit.x, unit.y, unit.z + halfCm);
      if (px) yield [unit, px, Math.max(halfCm, battle.setup.agentStyles[unit.style].radiusCm)];
    }
  }
}
