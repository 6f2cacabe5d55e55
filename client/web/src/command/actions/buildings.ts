// Training, research, building, and what can be done with a gate or a wall.
import { orders } from "phalanx-client";
import type { QueueEntryT } from "phalanx-client/frames";
import type { OrderT } from "phalanx-client/wire";

import { spelt } from "../../words";
import { blueprintsFor, BuildTool } from "../building";
import type { Commander } from "../commander";
import { describeStatus, describeType } from "../descriptions";
import type { Selection } from "../selection";
import { type Action, arming, offers, priced, titled } from "./action";

function progressOf({ startTick, finishTick }: QueueEntryT, tick: number): number {
  return finishTick === 0 ? 0 : (tick - startTick) / Math.max(finishTick - startTick, 1);
}

/** What a button shows of its own entries in the queues. */
function underWay(entries: readonly QueueEntryT[], tick: number): Partial<Action> {
  const progress = Math.max(0, ...entries.map((it) => progressOf(it, tick)));
  return { progress, queued: entries.length };
}

export function production(whom: Selection, commander: Commander): Action[] {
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
export function queues(whom: Selection, commander: Commander): Action[] {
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

export function building(commander: Commander): Action[] {
  const { catalogue } = commander.battle.setup;
  return blueprintsFor(commander).map((blueprint) => ({
    ...arming(new BuildTool(blueprint, commander), commander),
    ...priced(blueprint, 1, commander),
    label: titled(blueprint.name),
    type: blueprint.type,
    help:
      blueprint.type === undefined
        ? "Drag to build a row"
        : describeType(catalogue.types[blueprint.type], catalogue),
  }));
}

export function obstacleOrders(commander: Commander): Action[] {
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
