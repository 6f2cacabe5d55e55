// Abilities, and the orders that a scenario's script adds.
import { orders, type Point } from "phalanx-client";
import { AbilityTarget, Affects } from "phalanx-client/frames";

import { spelt } from "../../words";
import type { Commander } from "../commander";
import { describeAbility } from "../descriptions";
import type { Selection } from "../selection";
import { circleRound, type Tool } from "../tool";
import { type Action, arming, offers, priced, titled } from "./action";

function castingTool(ability: number, casters: Selection, commander: Commander): Tool {
  const { name, target, effect } = commander.battle.setup.catalogue.abilities[ability];
  const id = `cast-${name ?? ""}`;
  const isFor = (team: number): boolean =>
    effect?.affects === Affects.All ||
    commander.isAllied(team) === (effect?.affects === Affects.Friends);
  const whom = effect?.affects === Affects.Friends ? "a friend" : "an enemy";
  const needsUnit = target === AbilityTarget.Unit;
  const preview: Tool["preview"] = ({ at }) => ({
    outlines: [
      { corners: circleRound(at, Math.max(effect?.areaRadiusCm ?? 0, 100)), kind: "good" },
    ],
  });
  return {
    id,
    hint: `Pick ${needsUnit ? whom : "a place"} for ${spelt(name ?? "")}`,
    preview: (aim) => {
      const reaches = casters.count > 3 ? [] : casters.regiments;
      const rings = reaches.map((it) => ({
        corners: circleRound(it, effect?.rangeCm ?? 0),
        kind: "reach" as const,
      }));
      return { outlines: [...(preview(aim)?.outlines ?? []), ...rings] };
    },
    use: (aim) => {
      const unit = aim.px && commander.picker.unitAt(aim.px, ({ team }) => isFor(team));
      if (needsUnit && unit === undefined)
        return `${spelt(name ?? "")} needs ${whom} as its target`;
      const at = needsUnit ? unit?.uid : aim.at;
      const intent = { action: id, goal: aim.at, preview: preview(aim) };
      commander.orderUnits(casters, (units) => orders.cast(units, name ?? "", at), intent);
      return undefined;
    },
  };
}

export function abilities(whom: Selection, commander: Commander): Action[] {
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

/** The catalogue does not say whether a script's order wants a place, so the player chooses. */
export function customOrders(commander: Commander): Action[] {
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
      preview: () => undefined,
      use: ({ at }) => {
        give(at);
        return undefined;
      },
    };
    const aimed = arming(tool, commander);
    return { ...aimed, label: titled(name), ...(aimed.isOn === true && { run: give }) };
  });
}
