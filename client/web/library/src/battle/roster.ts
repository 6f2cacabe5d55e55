// The regiments, each with all that the HUD and the state of play say of it.
import type * as fb from "#schema/frames";
import type * as wire from "#schema/wire";

import type { Setup } from "../frames/setup.js";
import type { Point } from "../geometry.js";

/** An enemy regiment is known only by those of its units that are in sight. */
export interface SeenRegiment extends Point {
  readonly id: number;
  /** The scenario's name for it, or else its type's. */
  readonly name: string;
  readonly team: number;
  readonly type: number;
  readonly alive: number;
  /** Its units' UIDs lie in this range. */
  readonly firstUid: number;
  readonly lastUid: number;
  readonly isRouting: boolean;
}

/** One of the seat's alliance, or any for a spectator. */
export interface Regiment extends SeenRegiment {
  readonly healthRatio: number;
  readonly formation: wire.Formation;
  readonly stance: wire.Stance;
  /** How many of its units are still on their way, and how many have a target. */
  readonly moving: number;
  readonly fighting: number;
  readonly morale: number;
  /** A bit for each of the catalogue's statuses that any of its units has. */
  readonly statuses: bigint;
  /** Its first unit's present order, and then those queued. */
  readonly orders: readonly fb.HudOrderT[];
}

function nameOf({ id, type }: { id: number; type: number }, setup: Setup): string {
  const given = setup.regimentNames.at(id - 1) ?? "";
  return given === "" ? setup.agentStyles[type].name : given;
}

export function readRegiments(hud: fb.HudT, game: fb.GameT, setup: Setup): Regiment[] {
  const orders = new Map(hud.regiments.map(({ id }) => [id, [] as fb.HudOrderT[]]));
  for (const order of hud.orders) orders.get(order.regiment)?.push(order);
  return hud.regiments.map((regiment, index) => {
    const { id, team, type, alive, firstUid, lastUid, healthRatio, formation } = regiment;
    const state = game.regiments.at(index);
    return {
      ...{ id, team, type, alive, firstUid, lastUid, healthRatio, formation },
      name: nameOf(regiment, setup),
      x: regiment.xCm,
      y: regiment.yCm,
      stance: state?.stance ?? 0,
      moving: state?.moving ?? alive,
      fighting: state?.fighting ?? 0,
      morale: state?.morale ?? 0,
      isRouting: state?.isRouting ?? false,
      statuses: state?.statuses ?? 0n,
      orders: orders.get(id) ?? [],
    };
  });
}

export function readEnemies({ sighted }: fb.GameT, setup: Setup): SeenRegiment[] {
  return sighted.map((regiment) => {
    const { id, team, type, firstUid, lastUid, isRouting, seen, xCm, yCm } = regiment;
    const name = nameOf(regiment, setup);
    return { id, name, team, type, firstUid, lastUid, isRouting, alive: seen, x: xCm, y: yCm };
  });
}

/** The one that a unit belongs to, of regiments in the order of their ids. */
export function regimentOf<T extends SeenRegiment>(
  regiments: readonly T[],
  uid: number,
): T | undefined {
  let [low, high] = [0, regiments.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (regiments[middle].lastUid < uid) low = middle + 1;
    else high = middle;
  }
  return low < regiments.length && regiments[low].firstUid <= uid ? regiments[low] : undefined;
}
