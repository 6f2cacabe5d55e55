// The catalogue and the state of regiments, in a player's words.
import type { Battle, Regiment } from "phalanx-client";
import {
  type AbilityInfoT,
  type CatalogueT,
  FieldScope,
  type StatusInfoT,
  Task,
  type TypeInfoT,
  type WeaponInfoT,
} from "phalanx-client/frames";

import { capitalised, formatCount, spelt } from "../words";

const TASK_NAMES: Record<Task, string> = {
  [Task.Idle]: "idle",
  [Task.Move]: "moving",
  [Task.AttackMove]: "advancing",
  [Task.AttackUnit]: "attacking",
  [Task.AttackObstacle]: "breaching",
  [Task.Hold]: "holding",
  [Task.Patrol]: "patrolling",
};
/** A few stragglers do not keep a regiment on the march. */
const MARCHING_SHARE = 0.2;

function listed(...parts: (string | false)[]): string {
  return parts.filter(Boolean).join(", ");
}

function hasBit(bits: bigint, bit: number): boolean {
  return ((bits >> BigInt(bit)) & 1n) === 1n;
}

function rounded(value: number): string {
  return formatCount(Number(value.toFixed(1)));
}

function incomes(perS: readonly number[], { resources }: CatalogueT): string {
  return listed(
    ...perS.map(
      (it, index) => it !== 0 && `${rounded(it)} ${spelt(resources[index].name ?? "")} a second`,
    ),
  );
}

export function describeStatus(status: StatusInfoT, catalogue: CatalogueT): string {
  const change = (what: string, factor: number): string | false =>
    factor !== 1 && `${what} ${factor > 1 ? "+" : "−"}${Math.round(100 * Math.abs(factor - 1))}%`;
  return listed(
    change("speed", status.speedFactor),
    change("damage", status.damageFactor),
    change("attack rate", status.attackRateFactor),
    change("range", status.rangeFactor),
    change("damage taken", status.damageTakenFactor),
    status.healthPerS !== 0 && `${rounded(status.healthPerS)} health a second`,
    status.morale !== 0 && `${rounded(status.morale)} morale`,
    incomes(status.incomePerS, catalogue),
  );
}

function describeEffect(effect: WeaponInfoT, catalogue: CatalogueT): string {
  return listed(
    effect.damage > 0 && `${rounded(effect.damage)} damage`,
    effect.heal > 0 && `heals ${rounded(effect.heal)}`,
    ...effect.statuses.map((status) => describeStatus(catalogue.statuses[status], catalogue)),
    effect.areaRadiusCm > 0 && `within ${rounded(effect.areaRadiusCm / 100)} m`,
    effect.rangeCm > 300 && `range ${rounded(effect.rangeCm / 100)} m`,
    `every ${rounded(effect.cooldownS)} s`,
  );
}

export function describeAbility(
  { effect, summon, summonCount }: AbilityInfoT,
  catalogue: CatalogueT,
): string {
  const summons =
    summon >= 0 && `summons ${summonCount} ${spelt(catalogue.types[summon].name ?? "")}`;
  return capitalised(listed(summons, effect !== null && describeEffect(effect, catalogue)));
}

export function describeType(type: TypeInfoT, catalogue: CatalogueT): string {
  const names = (list: readonly number[], of: readonly { name: string | null }[]): string =>
    list.map((index) => spelt(of[index].name ?? "")).join(", ");
  return [
    incomes(type.incomePerS, catalogue),
    type.trains.length > 0 && `trains ${names(type.trains, catalogue.types)}`,
    type.researches.length > 0 && `researches ${names(type.researches, catalogue.upgrades)}`,
    type.abilities.length > 0 && `uses ${names(type.abilities, catalogue.abilities)}`,
    ...type.auras.map(
      ({ status }) => `nearby: ${describeStatus(catalogue.statuses[status], catalogue)}`,
    ),
    ...type.weapons.map((weapon) => describeEffect(weapon, catalogue)),
    `${rounded(type.health)} health`,
  ]
    .flatMap((part) => (part === false || part === "" ? [] : [capitalised(part)]))
    .join(". ");
}

export function hasArrived({ orders, moving, alive }: Regiment): boolean {
  const task = orders.at(0)?.task;
  return (task === Task.Move || task === Task.AttackMove) && moving <= MARCHING_SHARE * alive;
}

/** The name of the status by which it earns, such as "mining". */
export function tradeOf({ statuses }: Regiment, { setup }: Battle): string | undefined {
  const trade = setup.catalogue.statuses.find(
    ({ incomePerS }, bit) => hasBit(statuses, bit) && incomePerS.some((it) => it > 0),
  );
  return trade && spelt(trade.name ?? "");
}

export function describeTask(regiment: Regiment, battle: Battle): string {
  if (regiment.isRouting) return "routing";
  const task = regiment.orders.at(0)?.task ?? Task.Idle;
  if (regiment.fighting > 0 && task !== Task.AttackUnit && task !== Task.AttackObstacle)
    return "fighting";
  if (hasArrived(regiment)) return tradeOf(regiment, battle) ?? "in position";
  return (task === Task.Idle ? tradeOf(regiment, battle) : undefined) ?? TASK_NAMES[task];
}

/** From 0 to 1; undefined for a type that has no morale. */
export function moraleRatio({ type, morale }: Regiment, { setup }: Battle): number | undefined {
  const fresh = setup.catalogue.types[type].morale;
  return fresh > 0 ? Math.min(Math.max(morale / fresh, 0), 1) : undefined;
}

/** Health, morale, ammunition, statuses and a script's fields, of some regiments together. */
export function describeCondition(regiments: readonly Regiment[], battle: Battle): string {
  const { catalogue } = battle.setup;
  const mean = (of: readonly Regiment[], value: (regiment: Regiment) => number): number =>
    of.reduce((sum, it) => sum + it.alive * value(it), 0) /
    of.reduce((sum, it) => sum + it.alive, 0);
  const spirited = regiments.filter((it) => moraleRatio(it, battle) !== undefined);
  const shots = new Map<number, number>();
  for (const it of battle.game.ammunition)
    shots.set(it.regiment, (shots.get(it.regiment) ?? 0) + it.shots);
  const shooters = regiments.filter(({ id }) => shots.has(id));
  const statuses = regiments.reduce((all, it) => all | it.statuses, 0n);
  const only = regiments.length === 1 ? regiments[0] : undefined;
  const fields = battle.game.fields.filter(({ field, key }) => {
    const { scope } = catalogue.fields[field];
    if (scope === FieldScope.Regiment) return key === only?.id;
    return scope === FieldScope.Unit && key === only?.firstUid && key === only.lastUid;
  });
  return listed(
    `health ${Math.round(100 * mean(regiments, (it) => it.healthRatio))}%`,
    spirited.length > 0 && `morale ${Math.round(mean(spirited, (it) => it.morale))}`,
    shooters.length > 0 &&
      `${Math.ceil(mean(shooters, (it) => (shots.get(it.id) ?? 0) / it.alive))} shots each`,
    ...catalogue.statuses.map(({ name }, bit) => hasBit(statuses, bit) && spelt(name ?? "")),
    ...fields.map(
      ({ field, value }) => `${spelt(catalogue.fields[field].name ?? "")} ${rounded(value)}`,
    ),
  );
}
