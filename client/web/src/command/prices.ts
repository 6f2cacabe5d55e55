import { formatCount, spelt } from "../words";
import type { Commander } from "./commander";

/** `cost` is against the seat's spawn budget, and `price` has a number for each resource. */
export interface Priced {
  readonly price: readonly number[];
  readonly cost?: number;
}

interface Charge {
  readonly name: string;
  readonly needed: number;
  readonly held: number;
}

/** A scenario that pays with resources gives a budget that nobody could spend. */
const ENDLESS_BUDGET = 1_000_000;

export function budgetLeft({ battle, team }: Commander): number | undefined {
  const budget = battle.setup.catalogue.allowances.at(team)?.budget ?? 0;
  if (budget === 0 || budget >= ENDLESS_BUDGET) return undefined;
  return battle.hud?.teams.find((it) => it.team === team)?.budgetLeft;
}

function chargesFor({ price, cost }: Priced, times: number, commander: Commander): Charge[] {
  const { battle, team } = commander;
  const charges = price.map((each, resource) => ({
    name: spelt(battle.setup.catalogue.resources[resource].name ?? ""),
    needed: each * times,
    held:
      battle.game.stocks.find((it) => it.team === team && it.resource === resource)?.amount ?? 0,
  }));
  const held = budgetLeft(commander);
  if (held !== undefined) charges.push({ name: "points", needed: (cost ?? 0) * times, held });
  return charges.filter(({ needed }) => needed > 0);
}

export function describePrice(thing: Priced, times: number, commander: Commander): string {
  return chargesFor(thing, times, commander)
    .map(({ name, needed }) => `${formatCount(needed)} ${name}`)
    .join(", ");
}

/** Undefined if the seat can pay. */
export function shortfall(thing: Priced, times: number, commander: Commander): string | undefined {
  const short = chargesFor(thing, times, commander).find(({ needed, held }) => needed > held);
  return (
    short && `you need ${formatCount(Math.ceil(short.needed - short.held))} more ${short.name}`
  );
}
