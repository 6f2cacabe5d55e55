// Places buildings, walls and reinforcements, with a ghost that says beforehand what is in the way.
import {
  areaOf,
  contains,
  cornersOf,
  cornersOfRect,
  covers,
  distance,
  grown,
  intersection,
  inWorld,
  orders,
  type Point,
  type Rect,
  type Shape,
} from "phalanx-client";
import { FootprintT } from "phalanx-client/frames";
import type { OrderT } from "phalanx-client/wire";

import { capitalised, spelt } from "../words";
import type { Commander } from "./commander";
import { describePrice, type Priced, shortfall } from "./prices";
import { layRow } from "./row";
import { type Aim, circleRound, type Outline, type Preview, type Tool } from "./tool";

/** The simulation lets footprints overlap by 10 cm. It has the last word, so this errs toward yes. */
const FORGIVEN_CM = 15;
const PROBES_A_SIDE = 9;

export interface Blueprint extends Priced {
  readonly id: string;
  readonly name: string;
  /** At 0, 0. */
  readonly shape: Shape;
  readonly heightCm: number;
  /** Of its weapon or its aura; 0 if it has neither. */
  readonly reachCm: number;
  /** Troops may be put anywhere in the seat's area. */
  readonly needsRoom: boolean;
  /** The unit type, unless it is an obstacle. */
  readonly type?: number;
  order(at: Point, facingRad: number | undefined): OrderT;
}

interface Site {
  readonly at: Point;
  readonly facingRad: number | undefined;
  readonly shape: Shape;
  readonly objection: string | undefined;
}

/** All that the seat may add to the world. */
export function blueprintsFor({ battle, team }: Commander): Blueprint[] {
  const { catalogue, agentStyles, obstacleStyles } = battle.setup;
  const allowance = catalogue.allowances.at(team);
  const units = (allowance?.types ?? []).map((type): Blueprint => {
    const { radiusCm, halfLengthCm, weapons, auras, price, cost, isBuilding } =
      catalogue.types[type];
    const { name, heightCm } = agentStyles[type];
    const footprint = new FootprintT(
      0,
      0,
      radiusCm + halfLengthCm,
      radiusCm,
      0,
      halfLengthCm === 0,
    );
    const look = { name, style: "", rgb: [0, 0, 0] as const, outline: [], lineWidthCm: 0 };
    const reaches = [
      ...weapons.map((it) => it.rangeCm + radiusCm),
      ...auras.map((it) => it.radiusCm),
    ];
    return {
      ...{ id: `spawn-${name}`, name, type, price, cost, heightCm, needsRoom: isBuilding },
      shape: { footprint, look },
      reachCm: isBuilding ? Math.max(0, ...reaches) : 0,
      order: (at, facingRad) => orders.spawn(type, at, 1, facingRad),
    };
  });
  const obstacles = catalogue.placeables
    .filter(({ obstacle }) => allowance?.obstacles.includes(obstacle))
    .map(({ obstacle, name, footprint, heightCm, price, cost }): Blueprint => ({
      ...{ id: `place-${name ?? obstacle}`, name: name ?? "", price, cost, heightCm },
      shape: { footprint: footprint ?? new FootprintT(), look: obstacleStyles[obstacle - 1] },
      reachCm: 0,
      needsRoom: true,
      order: (at, facingRad) => orders.placeObstacle(obstacle, at, facingRad),
    }));
  return [...units, ...obstacles];
}

function overlap(a: Rect, b: Rect): boolean {
  const { minX, minY, maxX, maxY } = intersection(a, b);
  return minX <= maxX && minY <= maxY;
}

/** Points spread over a shape, a little inside its edge. */
function probesOf(shape: Shape): Point[] {
  const { halfXCm, halfYCm, circle } = shape.footprint;
  const along = (index: number, halfCm: number): number =>
    ((2 * index) / (PROBES_A_SIDE - 1) - 1) * Math.max(halfCm - FORGIVEN_CM, 0);
  const grid = Array.from({ length: PROBES_A_SIDE ** 2 }, (_, index) => ({
    x: along(index % PROBES_A_SIDE, halfXCm),
    y: along(Math.floor(index / PROBES_A_SIDE), circle ? halfXCm : halfYCm),
  }));
  const centre = { x: 0, y: 0 };
  const radiusCm = Math.max(halfXCm - FORGIVEN_CM, 0);
  const disc = [
    ...circleRound(centre, radiusCm),
    ...grid.filter((it) => distance(it, centre) <= radiusCm),
  ];
  return (circle ? disc : grid).map((it) => inWorld(shape, it)).filter((it) => covers(shape, it));
}

function cornersOnGround(shape: Shape): Point[] {
  const { circle, xCm, yCm, halfXCm } = shape.footprint;
  if (circle) return circleRound({ x: xCm, y: yCm }, halfXCm);
  return cornersOf(shape).map((corner) => inWorld(shape, corner));
}

export class BuildTool implements Tool {
  readonly id: string;
  readonly hint: string;

  constructor(
    private readonly blueprint: Blueprint,
    private readonly commander: Commander,
  ) {
    this.id = blueprint.id;
    this.hint = `Pick a place for the ${spelt(blueprint.name)}${this.formsRows ? ", or drag out a row" : ""}`;
  }

  preview(aim: Aim): Preview {
    const { blueprint, commander, allowedArea } = this;
    const sites = this.sitesFor(aim);
    const outlines = sites.map((site) => this.outlineOf(site));
    if (blueprint.reachCm > 0)
      outlines.push({ corners: circleRound(aim.at, blueprint.reachCm), kind: "reach" });
    if (allowedArea !== undefined)
      outlines.push({ corners: cornersOfRect(allowedArea), kind: "reach" });
    const good = sites.filter(({ objection }) => objection === undefined).length;
    const label = good > 0 ? describePrice(blueprint, good, commander) : sites[0].objection;
    return { outlines, label: capitalised(label ?? "") };
  }

  use(aim: Aim): string | undefined {
    const sites = this.sitesFor(aim);
    const good = sites.filter(({ objection }) => objection === undefined);
    for (const site of good) {
      const intent = { preview: { outlines: [this.outlineOf(site)] }, action: this.id };
      this.commander.give(this.blueprint.order(site.at, site.facingRad), intent);
    }
    return good.length > 0 ? undefined : sites[0].objection;
  }

  /** A tower is put where the drag ends, since nobody wants a row of them by accident. */
  private get formsRows(): boolean {
    return this.blueprint.type === undefined || !this.blueprint.needsRoom;
  }

  private get allowedArea(): Rect | undefined {
    const { battle, team } = this.commander;
    return battle.setup.catalogue.allowances[team].area ?? undefined;
  }

  private outlineOf({ shape, objection }: Site): Outline {
    const kind = objection === undefined ? "good" : "bad";
    return { corners: cornersOnGround(shape), heightCm: this.blueprint.heightCm, kind };
  }

  private sitesFor(aim: Aim): Site[] {
    const { blueprint, commander } = this;
    const bodies = this.bodiesInTheWay();
    let paidFor = 0;
    return this.placesFor(aim, bodies).map(({ at, facingRad }) => {
      const shape = this.shapeAt(at, facingRad);
      const objection =
        this.objectionTo(shape, bodies) ?? shortfall(blueprint, ++paidFor, commander);
      return { at, facingRad, shape, objection };
    });
  }

  private placesFor({ from, at }: Aim, bodies: readonly Body[]): Pick<Site, "at" | "facingRad">[] {
    if (from === undefined || !this.formsRows) return [{ at, facingRad: undefined }];
    const { halfXCm, halfYCm } = this.blueprint.shape.footprint;
    const rad = Math.atan2(at.y - from.y, at.x - from.x);
    const facingRad = halfXCm > halfYCm ? rad : rad + Math.PI / 2;
    const piece = {
      lengthCm: 2 * Math.max(halfXCm, halfYCm),
      thicknessCm: 2 * Math.min(halfXCm, halfYCm),
    };
    // These pieces touch what is beside them, so here nothing is forgiven.
    const fits = (middle: Point): boolean =>
      this.objectionTo(this.shapeAt(middle, facingRad, FORGIVEN_CM), bodies) === undefined;
    const row = layRow(from, at, piece, fits);
    return (row.length > 0 ? row : [at]).map((middle) => ({ at: middle, facingRad }));
  }

  private shapeAt({ x, y }: Point, facingRad: number | undefined, grownCm = 0): Shape {
    const { shape } = this.blueprint;
    const { halfXCm, halfYCm, angleRad, circle } = shape.footprint;
    const halves = [halfXCm + grownCm, halfYCm + grownCm] as const;
    return { ...shape, footprint: new FootprintT(x, y, ...halves, facingRad ?? angleRad, circle) };
  }

  private bodiesInTheWay(): Body[] {
    const { commander } = this;
    const { agentStyles } = commander.battle.setup;
    return [...commander.battle.livingUnits()]
      .filter(
        ({ team, style }) => commander.isBuilding({ type: style }) || !commander.isAllied(team),
      )
      .map(({ x, y, style }) => ({
        x,
        y,
        name: agentStyles[style].name,
        radiusCm: agentStyles[style].radiusCm,
      }));
  }

  private objectionTo(shape: Shape, bodies: readonly Body[]): string | undefined {
    const { terrain, obstacles } = this.commander.battle;
    const { allowedArea } = this;
    const probes = probesOf(shape);
    const bounds = areaOf(shape);
    if (allowedArea !== undefined && !probes.every((it) => contains(allowedArea, it))) {
      return "that is outside your area";
    }
    if (!this.blueprint.needsRoom) return undefined;
    const grounds = terrain.map ? probes.map(({ x, y }) => terrain.map?.groundAt(x, y)) : [];
    if (grounds.includes(undefined)) return "that is off the map";
    const blocker =
      grounds.find((ground) => ground?.blocksWalkers)?.name ??
      obstacles.find(
        (it) => overlap(areaOf(it), bounds) && probes.some((probe) => covers(it, probe)),
      )?.look.style ??
      bodies.find(
        (it) =>
          contains(grown(bounds, it.radiusCm), it) &&
          probes.some((probe) => distance(it, probe) < it.radiusCm),
      )?.name;
    return blocker && `${spelt(blocker)} in the way`;
  }
}

interface Body extends Point {
  readonly name: string;
  readonly radiusCm: number;
}
