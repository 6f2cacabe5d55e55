// Moving, halting, formations and stances.
import { orders, type Regiment } from "phalanx-client";
import { Formation, type OrderT, Stance } from "phalanx-client/wire";

import { capitalised } from "../../words";
import { type Commander, NO_MODIFIERS } from "../commander";
import { MarchTool } from "../marching";
import { type Action, arming } from "./action";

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

export function troopOrders(commander: Commander): Action[] {
  const { troops } = commander;
  const halt = (doing: "stop" | "hold", key: string, help: string): Action => ({
    ...{ id: doing, label: capitalised(doing), key, help },
    run: () => {
      const queued = commander.isQueueing(NO_MODIFIERS);
      commander.orderUnits(troops, (units) => orders[doing](units, { queued }), { doing, queued });
    },
  });
  const march = (id: MarchTool["id"], key: string, help: string): Action => {
    return {
      ...arming(new MarchTool(id, commander), commander),
      label: capitalised(id),
      key,
      help,
    };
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

export function formations(commander: Commander): Action[] {
  return settings("formation", FORMATIONS, orders.setFormation, commander);
}

export function stances(commander: Commander): Action[] {
  return settings("stance", STANCES, orders.setStance, commander);
}
