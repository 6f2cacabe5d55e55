// What the command card offers, by the catalogue and the selection.
import { orders, type Point, type Regiment } from "phalanx-client";
import { AbilityTarget, Affects, type QueueEntryT } from "phalanx-client/frames";
import { Formation, type OrderT, Stance } from "phalanx-client/wire";

import { capitalised, spelt } from "../words";
import { blueprintsFor, Build } from "./building";
import { type Commander, NO_MODIFIERS } from "./commander";
import { describeAbility, describeStatus, describeType } from "./descriptions";
import { March } from "./marching";
import { describePrice, type Priced, shortfall } from "./prices";
import { Selection } from "./selection";
import { circleRound, type Tool } from "./tool";

export interface Action {
  readonly id: string;
  readonly label: string;
  /** The line under the label: a price, or a time left. */
  readonly detail?: string;
  readonly help?: string;
  /** A letter. */
  readonly key?: string;
  /** The unit type whose portrait it has. */
  readonly type?: number;
  /** From 0 to 1. */
  readonly progress?: number;
  /** How many are in the queues. */
  readonly queued?: number;
  readonly isOn?: boolean;
  readonly isAutomatic?: boolean;
  /** Why it cannot be used now. */
  readonly objection?: string;
  run(): void;
}

export interface ActionRow {
  readonly id: string;
  readonly actions: readonly Action[];
}

/** For abilities, training and building. No other control has these. */
const FREE_KEYS = "ZCVBNTYUIJKL";

const FORMATIONS = [
  [Formation.None, "Loose", "No formation"],
  [Formation.Line, "Line", "Wide and shallow"],
  [Formation.Column, "Column", "Narrow and deep"],
  [Formation.Wedge, "Wedge", "With a point at its front"],
  [Formation.Box, "Box", "As wide as deep"],
] as const;

const STANCES = [
  [Stance.Defensive, "Defend", "Go for the enemy only when hit"],
  [Stance.Aggressive, "Pursue", "Go for any enemy in sight"],
  [Stance.HoldRanks, "Keep ranks", "Never leave your place, and strike what comes in range"],
  [Stance.Skirmish, "Skirmish", "Shooters back away from enemies that come close"],
  [Stance.HoldFire, "Hold fire", "Attack only when ordered to"],
] as const;

function titled(name: string | null): string {
  return capitalised(spelt(name ?? ""));
}

function arming(tool: Tool, commander: Commander): Pick<Action, "id" | "isOn" | "run"> {
  const isOn = commander.tool?.id === tool.id;
  return { id: tool.id, isOn, run: commander.arm.bind(commander, isOn ? undefined : tool) };
}

function priced(thing: Priced, times: number, commander: Commander): Partial<Action> {
  const detail = describePrice(thing, times, commander);
  return { detail, objection: shortfall(thing, times, commander) };
}

function troopOrders(commander: Commander): Action[] {
  const { troops } = commander;
  const halt = (doing: "stop" | "hold", key: string, help: string): Action => ({
    ...{ id: doing, label: capitalised(doing), key, help },
    run: () => {
      const queued = commander.isQueueing(NO_MODIFIERS);
      commander.orderUnits(troops, (units) => orders[doing](units, { queued }), { doing, queued });
    },
  });
  const march = (id: March["id"], key: string, help: string): Action => {
    return { ...arming(new March(id, commander), commander), label: capitalised(id), key, help };
  };
  const toggle = (id: "walking" | "queueing", label: string, help: string): Action => ({
    ...{ id, label, help, isOn: commander[id] },
    run: () => (commander[id] = !commander[id]),
  });
  return [
    march("attack", "F", "Attack an enemy, or fight your way to a place"),
    march("move", "M", "Go there, and ignore the enemy"),
    march("patrol", "R", "Go to and fro, and fight what comes in sight"),
    halt("stop", "X", "Drop all orders"),
    halt("hold", "H", "Stand here, and chase nobody"),
    ...(commander.hasRules2 ? [toggle("walking", "Walk", "March at half speed")] : []),
    toggle("queueing", "Queue", "Add each order after the present ones"),
  ];
}

/** A formation or a stance is on if all the selected troops have it, or have been told to. */
function settings<Key extends "formation" | "stance">(
  key: Key,
  choices: readonly (readonly [Regiment[Key], string, string])[],
  order: (units: orders.Units, value: Regiment[Key]) => OrderT,
  commander: Commander,
): Action[] {
  const { troops, plans } = commander;
  const told = plans.filter((plan) => plan[key] !== undefined).reverse();
  const values = new Set<unknown>(
    troops.regiments.map((it) => told.find((plan) => plan.regiments.has(it.id))?.[key] ?? it[key]),
  );
  return choices.map(([value, label, help]) => ({
    ...{ id: `${key}-${value}`, label, help },
    isOn: values.size === 1 && values.has(value),
    run: () => {
      commander.orderUnits(troops, (units) => order(units, value), { [key]: value });
    },
  }));
}

function castingTool(ability: number, casters: Selection, commander: Commander): Tool {
  const { name, target, effect } = commander.battle.setup.catalogue.abilities[ability];
  const id = `cast-${name ?? ""}`;
  const isFor = (team: number): boolean =>
    effect?.affects === Affects.All ||
    commander.isAllied(team) === (effect?.affects === Affects.Friends);
  const whom = effect?.affects === Affects.Friends ? "a friend" : "an enemy";
  const needsUnit = target === AbilityTarget.Unit;
  const sketch: Tool["sketch"] = ({ at }) => ({
    outlines: [
      { corners: circleRound(at, Math.max(effect?.areaRadiusCm ?? 0, 100)), kind: "good" },
    ],
  });
  return {
    id,
    hint: `Pick ${needsUnit ? whom : "a place"} for ${spelt(name ?? "")}`,
    sketch: (aim) => {
      const reaches = casters.count > 3 ? [] : casters.regiments;
      const rings = reaches.map((it) => ({
        corners: circleRound(it, effect?.rangeCm ?? 0),
        kind: "reach" as const,
      }));
      return { outlines: [...(sketch(aim)?.outlines ?? []), ...rings] };
    },
    use: (aim) => {
      const unit = aim.px && commander.picker.unitAt(aim.px, ({ team }) => isFor(team));
      if (needsUnit && unit === undefined)
        return `${spelt(name ?? "")} needs ${whom} as its target`;
      const at = needsUnit ? unit?.uid : aim.at;
      const intent = { action: id, goal: aim.at, sketch: sketch(aim) };
      commander.orderUnits(casters, (units) => orders.cast(units, name ?? "", at), intent);
      return undefined;
    },
  };
}

/** The catalogue's entries that any of the units' types lists, each with the units that have it. */
function offers(
  whom: Selection,
  list: "abilities" | "trains" | "researches",
  commander: Commander,
): [number, Selection][] {
  const { types } = commander.battle.setup.catalogue;
  const entries = new Set(whom.regiments.flatMap(({ type }) => types[type][list]));
  return [...entries]
    .sort((a, b) => a - b)
    .map((entry) => [entry, whom.where(({ type }) => types[type][list].includes(entry))]);
}

function abilities(whom: Selection, commander: Commander): Action[] {
  const { game, tick, setup } = commander.battle;
  return offers(whom, "abilities", commander).map(([ability, casters]): Action => {
    const info = setup.catalogue.abilities[ability];
    const ids = new Set(casters.regiments.map(({ id }) => id));
    const readyTick = game.cooldowns
      .filter((it) => it.ability === ability && ids.has(it.regiment))
      .reduce((first, it) => Math.min(first, it.readyUnits > 0 ? 0 : it.readyTick), Infinity);
    const waitS = readyTick === Infinity ? 0 : (readyTick - tick) / setup.tickRateHz;
    const cooling = waitS > 0 && {
      detail: `${Math.ceil(waitS)} s`,
      progress: 1 - waitS / Math.max(info.effect?.cooldownS ?? 0, waitS),
      objection: `${spelt(info.name ?? "")} is ready in ${Math.ceil(waitS)} s`,
    };
    const aimed = arming(castingTool(ability, casters, commander), commander);
    const castAtOnce = (): void => {
      commander.orderUnits(casters, (units) => orders.cast(units, info.name ?? ""), {
        action: aimed.id,
      });
    };
    return {
      ...aimed,
      ...priced(info, 1, commander),
      ...(info.isAutomatic && { detail: "automatic", isAutomatic: true }),
      ...cooling,
      ...(info.target === AbilityTarget.Caster && { run: castAtOnce }),
      label: titled(info.name),
      help: describeAbility(info, setup.catalogue),
    };
  });
}

function progressOf({ startTick, finishTick }: QueueEntryT, tick: number): number {
  return finishTick === 0 ? 0 : (tick - startTick) / Math.max(finishTick - startTick, 1);
}

/** What a button shows of its own entries in the queues. */
function underWay(entries: readonly QueueEntryT[], tick: number): Partial<Action> {
  const progress = Math.max(0, ...entries.map((it) => progressOf(it, tick)));
  return { progress, queued: entries.length };
}

function production(whom: Selection, commander: Commander): Action[] {
  const { game, tick, setup } = commander.battle;
  const { catalogue } = setup;
  const queued = game.queues.filter(({ team }) => team === commander.team);
  const rising = new Set(game.construction.filter((it) => !it.isObstacle).map(({ id }) => id));
  const ordering = (id: string, from: Selection, order: Parameters<Commander["orderUnits"]>[1]) => {
    const built = from.where(({ firstUid }) => !rising.has(firstUid));
    const unbuilt = !built.hasUnits && {
      objection: `the ${spelt(from.regiments[0].name)} is not built yet`,
    };
    return {
      id,
      ...unbuilt,
      run: commander.orderUnits.bind(commander, built, order, { action: id }),
    };
  };
  const training = offers(whom, "trains", commander).map(([type, trainers]): Action => {
    const info = catalogue.types[type];
    return {
      ...priced({ price: info.price }, info.squadSize, commander),
      ...ordering(`train-${info.name ?? ""}`, trainers, (units) => orders.train(units, type)),
      ...underWay(
        queued.filter((it) => it.type === type),
        tick,
      ),
      label: titled(info.name) + (info.squadSize > 1 ? ` ×${info.squadSize}` : ""),
      help: describeType(info, catalogue),
      type,
    };
  });
  const research = offers(whom, "researches", commander).flatMap(([upgrade, schools]): Action[] => {
    const info = catalogue.upgrades[upgrade];
    const isIt = (it: { team: number; upgrade: number }): boolean =>
      it.team === commander.team && it.upgrade === upgrade;
    const [reached, entries] = [game.upgrades.find(isIt)?.level ?? 0, queued.filter(isIt)];
    if (reached >= info.maxLevel) return [];
    const level = 1 + reached + entries.length;
    const name = info.name ?? "";
    return [
      {
        ...priced(info, 1, commander),
        ...ordering(`research-${name}`, schools, (units) => orders.research(units, name)),
        ...underWay(entries, tick),
        ...(level > info.maxLevel && { objection: "its last level is in the queue already" }),
        label: titled(name) + (info.maxLevel > 1 ? ` ${Math.min(level, info.maxLevel)}` : ""),
        help: `An upgrade: ${describeStatus(catalogue.statuses[info.status], catalogue)}`,
      },
    ];
  });
  return [...training, ...research];
}

/** One for each building that is at work. */
function queues(whom: Selection, commander: Commander): Action[] {
  const { game, tick, setup } = commander.battle;
  const { types, upgrades } = setup.catalogue;
  const nameOf = ({ type, upgrade }: QueueEntryT): string =>
    titled((type >= 0 ? types[type] : upgrades[upgrade]).name);
  const byBuilding = new Map<number, QueueEntryT[]>();
  for (const entry of game.queues.filter(({ building }) => whom.has(building))) {
    byBuilding.set(entry.building, [...(byBuilding.get(entry.building) ?? []), entry]);
  }
  return [...byBuilding].map(([building, entries]) => {
    const [first] = entries;
    const leftS = Math.max(first.finishTick - tick, 0) / setup.tickRateHz;
    const id = `queue-${building}`;
    return {
      id,
      label: nameOf(first) + (entries.length > 1 ? ` +${entries.length - 1}` : ""),
      detail: `${Math.ceil(leftS)} s · cancel`,
      help: `${entries.map(nameOf).join(", ")}. Press to cancel the last`,
      progress: progressOf(first, tick),
      run: () => {
        commander.give(orders.cancel({ uids: [building] }), { action: id });
      },
    };
  });
}

function building(commander: Commander): Action[] {
  const { catalogue } = commander.battle.setup;
  return blueprintsFor(commander).map((blueprint) => ({
    ...arming(new Build(blueprint, commander), commander),
    ...priced(blueprint, 1, commander),
    label: titled(blueprint.name),
    type: blueprint.type,
    help:
      blueprint.type === undefined
        ? "Drag to build a row"
        : describeType(catalogue.types[blueprint.type], catalogue),
  }));
}

/** The catalogue does not say whether a script's order wants a place, so the player chooses. */
function customOrders(commander: Commander): Action[] {
  return commander.battle.setup.catalogue.customOrders.map((name) => {
    const id = `custom-${name}`;
    const give = (at?: Point): void => {
      const units = commander.selection.addresses().at(0);
      commander.give(orders.custom(name, { units, at }), { action: id, goal: at });
      commander.arm(undefined);
    };
    const tool: Tool = {
      id,
      hint: `Pick a place, or press ${titled(name)} again if it needs none`,
      sketch: () => undefined,
      use: ({ at }) => {
        give(at);
        return undefined;
      },
    };
    const aimed = arming(tool, commander);
    return { ...aimed, label: titled(name), ...(aimed.isOn === true && { run: give }) };
  });
}

function obstacleOrders(commander: Commander): Action[] {
  const obstacle = commander.battle.obstacles.find(({ id }) => id === commander.selection.obstacle);
  if (obstacle === undefined) return [];
  const giving = (id: string, order: OrderT) => ({
    id,
    run: commander.give.bind(commander, order, { action: id }, []),
  });
  const { id, open, look } = obstacle;
  const demolish = { ...giving("demolish", orders.destroyObstacle(id)), label: "Demolish" };
  if (look.style !== "gate" && !open) return [demolish];
  return [
    { ...giving("gate", orders.setGate(id, !open)), label: open ? "Close" : "Open", key: "R" },
    demolish,
  ];
}

/** The same whatever is selected. If there are too few, upgrades and a script's orders go without. */
function keysOf(commander: Commander): Map<string, string | undefined> {
  const own = Selection.of(commander.own);
  const made = production(own, commander);
  const ids = [
    ...building(commander),
    ...made.filter(({ type }) => type !== undefined),
    ...abilities(own, commander).filter(({ isAutomatic }) => isAutomatic !== true),
    ...made.filter(({ type }) => type === undefined),
    ...customOrders(commander),
  ].map(({ id }) => id);
  return new Map(ids.map((id, index) => [id, FREE_KEYS.at(index)]));
}

/** With nothing selected, the card offers what any of the seat's units and buildings can do. */
export function actionsFor(commander: Commander): ActionRow[] {
  const { selection, hasRules2 } = commander;
  const whom = selection.isEmpty ? Selection.of(commander.own) : selection;
  const marches = commander.troops.hasUnits;
  const keys = keysOf(commander);
  const keyed = (actions: Action[]): Action[] =>
    actions.map((it) => ({ ...it, key: keys.get(it.id) }));
  return [
    { id: "Orders", actions: marches ? troopOrders(commander) : obstacleOrders(commander) },
    { id: "Build", actions: marches ? [] : keyed(building(commander)) },
    { id: "Train", actions: keyed(production(whom, commander)) },
    { id: "Queue", actions: queues(selection, commander) },
    { id: "Use", actions: keyed([...abilities(whom, commander), ...customOrders(commander)]) },
    {
      id: "Form",
      actions: marches ? settings("formation", FORMATIONS, orders.setFormation, commander) : [],
    },
    {
      id: "Stance",
      actions: marches && hasRules2 ? settings("stance", STANCES, orders.setStance, commander) : [],
    },
  ].filter(({ actions }) => actions.length > 0);
}
