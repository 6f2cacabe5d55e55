import {
  boundsOf,
  contains,
  covers,
  distance,
  type Obstacle,
  type Point,
  type Rect,
  type Unit,
  wallClockS,
} from "phalanx-client";
import type { HudRegimentT } from "phalanx-client/frames";
import { OrderKind, OrderT } from "phalanx-client/wire";

import type { Battlefield } from "../scene/battlefield";
import type { Camera } from "../scene/camera";
import { Selection, worldPoint } from "./selection";

/** A click this near to a unit's middle picks it, however small it is on screen. */
const LEAST_PICK_RADIUS_PX = 6;

export interface OrderMark extends Point {
  readonly sinceS: number;
  readonly hostile: boolean;
}

/** The seated player's selection and orders, given in pixels of the screen. */
export class Commander {
  /** Undefined for a spectator. */
  team: number | undefined;
  selection = new Selection();
  lastOrder: OrderMark | undefined;
  private field: Battlefield | undefined;

  constructor(
    private readonly camera: Camera,
    private readonly submit: (order: OrderT) => void,
  ) {}

  enter(field: Battlefield, team: number | undefined): void {
    this.field = field;
    this.team = team;
    this.deselect();
  }

  deselect(): void {
    this.selection = new Selection();
  }

  selectRegiment(regiment: HudRegimentT): void {
    this.selection = new Selection({ regiment });
  }

  selectAt(px: Point, add: boolean): void {
    const unit = this.unitAt(px, ({ team }) => team === this.team);
    this.select(unit === undefined ? [] : [unit.uid], add);
  }

  selectIn(boxPx: Rect, add: boolean): void {
    if (this.field?.battle.overviewOnly === true) {
      const corners = [boxPx.minX, boxPx.maxX].flatMap((x) =>
        [boxPx.minY, boxPx.maxY].map((y) => this.camera.groundAt({ x, y })),
      );
      this.selection = new Selection({ area: boundsOf(corners) });
      return;
    }
    const uids: number[] = [];
    for (const [unit, px] of this.unitsOnScreen()) {
      if (unit.team === this.team && contains(boxPx, px)) uids.push(unit.uid);
    }
    this.select(uids, add);
  }

  /** An attack-move onto an enemy, or onto an obstacle that can be broken, attacks that. */
  orderAt(px: Point, kind: OrderKind.Move | OrderKind.AttackMove, queued: boolean): void {
    if (this.selection.isEmpty) return;
    const ground = this.camera.groundAt(px);
    const order = Object.assign(new OrderT(kind), { queued, toSubcm: worldPoint(ground) });
    if (kind === OrderKind.AttackMove) {
      const enemy = this.unitAt(px, ({ team }) => !this.isAllied(team));
      const obstacle = this.field?.battle.obstacles.find(
        (it) => it.destructible && !it.open && !this.isAllied(it.owner) && this.isUnder(px, it),
      );
      if (enemy !== undefined) {
        Object.assign(order, { kind: OrderKind.AttackUnit, target: enemy.uid });
      } else if (obstacle !== undefined) {
        Object.assign(order, { kind: OrderKind.AttackObstacle, obstacle: obstacle.id });
      }
    }
    this.lastOrder = { ...ground, sinceS: wallClockS(), hostile: order.kind !== kind };
    this.give(order);
  }

  halt(kind: OrderKind.Stop | OrderKind.Hold): void {
    if (!this.selection.isEmpty) this.give(new OrderT(kind));
  }

  private give(order: OrderT): void {
    this.selection.address(order);
    this.submit(order);
  }

  private select(uids: readonly number[], add: boolean): void {
    this.selection = (add ? this.selection : new Selection()).with(uids);
  }

  private isAllied(team: number): boolean {
    const teams = this.field?.battle.setup.teams;
    if (teams === undefined || this.team === undefined || team < 0) return false;
    return teams[team].alliance === teams[this.team].alliance;
  }

  /** Each living unit, the pixel of its middle, and its height. */
  private *unitsOnScreen(): Generator<readonly [Unit, Point, number]> {
    if (this.field === undefined) return;
    for (const unit of this.field.battle.livingUnits()) {
      const heightCm = this.field.units.heightCm(unit.style);
      const px = this.camera.pixelOf(unit.x, unit.y, unit.z + heightCm / 2);
      if (px !== undefined) yield [unit, px, heightCm];
    }
  }

  private unitAt(px: Point, wanted: (unit: Unit) => boolean): Unit | undefined {
    const pxPerCm = this.camera.focalLengthPx / this.camera.distanceCm;
    let nearest: { unit: Unit; offPx: number } | undefined;
    for (const [unit, middlePx, heightCm] of this.unitsOnScreen()) {
      const offPx = distance(px, middlePx);
      const reachPx = Math.max((pxPerCm * heightCm) / 2, LEAST_PICK_RADIUS_PX);
      if (offPx <= reachPx && offPx < (nearest?.offPx ?? Infinity) && wanted(unit)) {
        nearest = { unit, offPx };
      }
    }
    return nearest?.unit;
  }

  /** Whether an obstacle is under a pixel, at its foot, its top, or some heights between. */
  private isUnder(px: Point, obstacle: Obstacle): boolean {
    return [0, 0.25, 0.5, 0.75, 1].some((share) =>
      covers(obstacle, this.camera.groundAt(px, share * obstacle.heightCm)),
    );
  }
}
