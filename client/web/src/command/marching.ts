import {
  type Obstacle,
  orders,
  type Point,
  regimentOf,
  type SeenRegiment,
  type Unit,
} from "phalanx-client";

import { spelt } from "../words";
import type { Commander } from "./commander";
import { layLine, type Line } from "./line";
import type { Aim, Modifiers, Preview, Tool } from "./tool";

const MARCHES = {
  attack: { order: orders.attackMove, doing: "advance", hint: "an enemy or a place to attack" },
  move: { order: orders.move, doing: "move", hint: "a place to go to, without fighting" },
  patrol: { order: orders.patrol, doing: "patrol", hint: "the far end of the patrol" },
};

interface EnemyTarget {
  readonly unit?: Unit;
  readonly regiment?: SeenRegiment;
  readonly obstacle?: Obstacle;
}

/** Sends the selected troops to a point or into a line; an attack may also be at an enemy. */
export class MarchTool implements Tool {
  readonly hint: string;

  constructor(
    readonly id: keyof typeof MARCHES,
    private readonly commander: Commander,
  ) {
    this.hint = `Pick ${MARCHES[id].hint}, or drag out a line`;
  }

  preview(aim: Aim): Preview | undefined {
    const line = this.lineOf(aim);
    if (line !== undefined) return line.preview;
    const foe = this.foeAt(aim);
    const name = foe?.regiment?.name ?? foe?.obstacle?.look.style;
    return name === undefined ? undefined : { outlines: [], label: `Attack ${spelt(name)}` };
  }

  use(aim: Aim, modifiers: Modifiers): undefined {
    const { commander } = this;
    const queued = commander.isQueueing(modifiers);
    const line = this.lineOf(aim);
    const foe = line === undefined ? this.foeAt(aim) : undefined;
    if (foe !== undefined) {
      this.attack(foe, aim.at, queued, modifiers.ctrlKey || modifiers.altKey);
      return;
    }
    const { order, doing } = MARCHES[this.id];
    const goal = line?.middle ?? aim.at;
    const modern = commander.hasRules2 && { frontageCm: line?.frontageCm, walk: commander.walking };
    const how = { queued, facingRad: line?.facingRad, ...modern };
    const plan = { doing, goal, queued, preview: line?.preview };
    commander.orderUnits(commander.troops, (units) => order(units, goal, how), plan);
  }

  private attack(
    { unit, regiment, obstacle }: EnemyTarget,
    at: Point,
    queued: boolean,
    single: boolean,
  ): void {
    const { commander } = this;
    const isAlone = single || regiment === undefined || regiment.alive === 1;
    const order = (units: orders.Units) => {
      if (obstacle !== undefined) return orders.attackObstacle(units, obstacle.id, { queued });
      if (unit !== undefined && isAlone) return orders.attackUnit(units, unit.uid, { queued });
      // Rules version 1 has no attack on a regiment, but those who advance into one fight it.
      if (regiment === undefined || !commander.hasRules2)
        return orders.attackMove(units, regiment ?? at, { queued });
      return orders.attackRegiment(units, regiment.id, { queued });
    };
    const plan = { doing: "attack", goal: unit ?? regiment ?? at, queued, isHostile: true };
    commander.orderUnits(commander.selection, order, plan);
  }

  private lineOf({ from, at }: Aim): Line | undefined {
    if (from === undefined) return undefined;
    const { troops, battle, hasRules2 } = this.commander;
    const sizes = troops.regiments.map((regiment) => ({
      count: troops.countOf(regiment),
      radiusCm: battle.setup.agentStyles[regiment.type].radiusCm,
    }));
    return layLine(from, at, hasRules2 ? sizes : []);
  }

  private foeAt({ px }: Aim): EnemyTarget | undefined {
    if (this.id !== "attack" || px === undefined) return undefined;
    const { commander } = this;
    const { picker, battle } = commander;
    const flagged = picker.flagAt(px);
    if (flagged !== undefined && !commander.isAllied(flagged.team)) return { regiment: flagged };
    const unit = picker.unitAt(px, ({ team }) => !commander.isAllied(team));
    if (unit !== undefined) return { unit, regiment: regimentOf(battle.enemies, unit.uid) };
    const obstacle = picker.obstacleAt(
      px,
      (it) => it.destructible && !it.open && !commander.isAllied(it.owner),
    );
    return obstacle && { obstacle };
  }
}
