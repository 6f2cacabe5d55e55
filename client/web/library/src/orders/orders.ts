// Builds orders from centimetres and radians; docs/scenarios.md says what each one does.
import {
  type Formation,
  OrderKind,
  OrderT,
  SelectionKind,
  type Stance,
  WorldPointT,
  WorldRectT,
} from "#schema/wire";

import { clamp, type Point, type Rect } from "../geometry.js";

const SUBCM_PER_CM = 256;
const WORLD_EDGE_SUBCM = 2 ** 29;
const FULL_TURN_Q16 = 65_536;

/** An area means those of the seat's units that are in it when the order's tick comes. */
export type Units =
  { readonly regiment: number } | { readonly uids: Iterable<number> } | { readonly area: Rect };

export interface OrderOptions {
  /** After the units' present orders, not in their place. */
  readonly queued?: boolean;
}

export interface MarchOptions extends OrderOptions {
  /** From +x toward +y. */
  readonly facingRad?: number;
  /** The units form one line of this width. This and `walk` need rules version 2. */
  readonly frontageCm?: number;
  readonly walk?: boolean;
}

type Fields = Partial<Omit<OrderT, "pack">>;

function subcm(cm: number): number {
  return clamp(Math.round(cm * SUBCM_PER_CM), -WORLD_EDGE_SUBCM, WORLD_EDGE_SUBCM);
}

function worldPoint({ x, y }: Point): WorldPointT {
  if (Number.isNaN(x + y)) throw new RangeError(`an order names the point ${x}, ${y}`);
  return new WorldPointT(subcm(x), subcm(y));
}

function place(at: Point, facingRad?: number): Fields {
  const turns = (facingRad ?? 0) / (2 * Math.PI);
  const facingQ16 = Math.round(turns * FULL_TURN_Q16) & (FULL_TURN_Q16 - 1);
  return { toSubcm: worldPoint(at), facingQ16: facingRad === undefined ? null : facingQ16 };
}

function selecting(units: Units): Fields {
  if ("regiment" in units) return { selection: SelectionKind.Regiment, regiment: units.regiment };
  if ("uids" in units) return { selection: SelectionKind.Uids, uids: [...units.uids] };
  const { minX, minY, maxX, maxY } = units.area;
  const [min, max] = [worldPoint({ x: minX, y: minY }), worldPoint({ x: maxX, y: maxY })];
  return { selection: SelectionKind.Rectangle, rectangleSubcm: new WorldRectT(min, max) };
}

function make(kind: OrderKind, fields: Fields = {}): OrderT {
  return Object.assign(new OrderT(kind), fields);
}

function forUnits(kind: OrderKind, units: Units, fields: Fields, how: OrderOptions = {}): OrderT {
  return make(kind, { ...selecting(units), ...fields, queued: how.queued ?? false });
}

function march(kind: OrderKind, units: Units, to: Point, how: MarchOptions = {}): OrderT {
  const shape = { frontageSubcm: subcm(how.frontageCm ?? 0), walk: how.walk ?? false };
  return forUnits(kind, units, { ...place(to, how.facingRad), ...shape }, how);
}

export function move(units: Units, to: Point, how?: MarchOptions): OrderT {
  return march(OrderKind.Move, units, to, how);
}

export function attackMove(units: Units, to: Point, how?: MarchOptions): OrderT {
  return march(OrderKind.AttackMove, units, to, how);
}

export function patrol(units: Units, to: Point, how?: MarchOptions): OrderT {
  return march(OrderKind.Patrol, units, to, how);
}

export function attackUnit(units: Units, uid: number, how?: OrderOptions): OrderT {
  return forUnits(OrderKind.AttackUnit, units, { target: uid }, how);
}

export function attackRegiment(units: Units, targetRegiment: number, how?: OrderOptions): OrderT {
  return forUnits(OrderKind.AttackRegiment, units, { targetRegiment }, how);
}

export function attackObstacle(units: Units, obstacle: number, how?: OrderOptions): OrderT {
  return forUnits(OrderKind.AttackObstacle, units, { obstacle }, how);
}

export function stop(units: Units, how?: OrderOptions): OrderT {
  return forUnits(OrderKind.Stop, units, {}, how);
}

export function hold(units: Units, how?: OrderOptions): OrderT {
  return forUnits(OrderKind.Hold, units, {}, how);
}

export function setFormation(units: Units, formation: Formation): OrderT {
  return forUnits(OrderKind.SetFormation, units, { formation });
}

export function setStance(units: Units, stance: Stance): OrderT {
  return forUnits(OrderKind.SetStance, units, { stance });
}

/** At a unit by its UID, at a point, or else on the caster. */
export function cast(units: Units, ability: string, at?: number | Point): OrderT {
  const target = typeof at === "number" ? { target: at } : at && place(at);
  return forUnits(OrderKind.Cast, units, { customName: ability, ...target });
}

/** Each of `count` squads goes into the shortest queue of the buildings. */
export function train(buildings: Units, type: number, count = 1): OrderT {
  return forUnits(OrderKind.Train, buildings, { type, count });
}

export function research(buildings: Units, upgrade: string): OrderT {
  return forUnits(OrderKind.Research, buildings, { customName: upgrade });
}

/** Takes the last `count` entries off each building's queue. */
export function cancel(buildings: Units, count = 1): OrderT {
  return forUnits(OrderKind.Cancel, buildings, { count });
}

export function setRally(buildings: Units, at: Point): OrderT {
  return forUnits(OrderKind.SetRally, buildings, place(at));
}

/** Also places a building. `type` counts the scenario's types from 0, as `Setup.agentStyles` does. */
export function spawn(type: number, at: Point, count = 1, facingRad?: number): OrderT {
  return make(OrderKind.Spawn, { type, count, ...place(at, facingRad) });
}

export function setGate(obstacle: number, open: boolean): OrderT {
  return make(open ? OrderKind.OpenObstacle : OrderKind.CloseObstacle, { obstacle });
}

/** Places a copy of one of the scenario's obstacles. */
export function placeObstacle(pattern: number, at: Point, facingRad?: number): OrderT {
  return make(OrderKind.PlaceObstacle, { obstacle: pattern, ...place(at, facingRad) });
}

export function destroyObstacle(obstacle: number): OrderT {
  return make(OrderKind.DestroyObstacle, { obstacle });
}

export function surrender(): OrderT {
  return make(OrderKind.Surrender);
}

export interface CustomOrder {
  readonly units?: Units;
  readonly at?: Point;
  readonly target?: number;
  readonly arguments?: readonly number[];
}

/** An order that the scenario's script or an extension defines. */
export function custom(customName: string, given: CustomOrder = {}): OrderT {
  return make(OrderKind.Custom, {
    ...(given.units && selecting(given.units)),
    ...(given.at && place(given.at)),
    customName,
    target: given.target ?? 0,
    customArguments: [...(given.arguments ?? [])],
  });
}
