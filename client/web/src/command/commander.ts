import {
  type Battle,
  boundsOf,
  type Changes,
  type OrderOutcome,
  orders,
  type Point,
  type Rect,
  type Regiment,
  regimentOf,
  wallClockS,
} from "phalanx-client";
import { Formation, type OrderT, type Stance } from "phalanx-client/wire";

import type { Battlefield } from "../scene/battlefield";
import type { Camera } from "../scene/camera";
import { showNotice } from "../ui/announcements";
import { sentence } from "../words";
import { tradeOf } from "./descriptions";
import { MarchTool } from "./marching";
import { Picker } from "./picker";
import { Selection } from "./selection";
import type { Aim, Modifiers, Preview, Tool } from "./tool";

/** By this long after its tick, the HUD shows what an order did. */
const HUD_LAG_S = 0.5;
export const NO_MODIFIERS: Modifiers = { shiftKey: false, ctrlKey: false, altKey: false };

/** What an order is to do, shown from the moment that it is given. */
export interface Intent {
  /** What its units will do, such as "hold". */
  readonly doing?: string;
  readonly queued?: boolean;
  readonly goal?: Point;
  readonly isHostile?: boolean;
  readonly preview?: Preview;
  readonly formation?: Formation;
  readonly stance?: Stance;
  /** The id of the card's action that gave it. */
  readonly action?: string;
}

export interface Plan extends Intent {
  readonly regiments: Set<number>;
  readonly givenS: number;
  sealedTick?: number;
}

export interface CommanderHost {
  order(order: OrderT): Promise<OrderOutcome>;
  isQueueKeyHeld(): boolean;
}

/** A seated player's selection and orders. It lasts across reconnections to one match. */
export class Commander {
  selection = new Selection();
  tool: Tool | undefined;
  /** The orders that the battle does not show yet, as in a pause or with no connection. */
  plans: Plan[] = [];
  readonly groups = new Map<string, Selection>();
  queueing = false;
  walking = false;
  ordersGiven = 0;
  /** Changes whenever the panels should. */
  version = 0;
  picker: Picker;
  private readonly attack = new MarchTool("attack", this);

  constructor(
    readonly team: number,
    private field: Battlefield,
    private readonly camera: Camera,
    private readonly host: CommanderHost,
  ) {
    this.picker = new Picker(field, camera);
  }

  get battle(): Battle {
    return this.field.battle;
  }

  get hasRules2(): boolean {
    return this.battle.setup.catalogue.rulesVersion >= 2;
  }

  get own(): Regiment[] {
    return this.battle.regiments.filter(({ team }) => team === this.team);
  }

  /** Those of the selection that can move. */
  get troops(): Selection {
    return this.selection.where((regiment) => !this.isBuilding(regiment));
  }

  /** What a right click would use. */
  get aiming(): Tool | undefined {
    return this.tool ?? (this.troops.hasUnits ? this.attack : undefined);
  }

  isBuilding({ type }: { readonly type: number }): boolean {
    return this.battle.setup.catalogue.types[type].isBuilding;
  }

  isAllied(team: number): boolean {
    const { teams } = this.battle.setup;
    return team >= 0 && teams[team].alliance === teams[this.team].alliance;
  }

  isQueueing({ shiftKey }: Modifiers): boolean {
    return shiftKey || this.queueing || this.host.isQueueKeyHeld();
  }

  resume(field: Battlefield): void {
    this.field = field;
    this.picker = new Picker(field, this.camera);
  }

  absorb({ hud, game }: Changes): void {
    const { battle } = this;
    const shownBy = battle.tick - HUD_LAG_S * battle.setup.tickRateHz;
    this.dropPlans(({ sealedTick }) => sealedTick !== undefined && sealedTick <= shownBy);
    if (hud === undefined && game === undefined) return;
    const fallen = new Set(game?.fallen);
    for (const [key, group] of this.groups) this.groups.set(key, group.refreshed(battle, fallen));
    const { hasUnits } = this.selection;
    this.selection = this.selection.refreshed(battle, fallen);
    if (hasUnits && !this.selection.hasUnits) this.tool = undefined;
    this.version++;
  }

  select(selection: Selection, add = false): void {
    this.selection = add ? this.selection.with(selection) : selection;
    this.arm(undefined);
  }

  /** Those who are at work stay there. */
  selectAll(): void {
    const troops = this.own.filter((regiment) => !this.isBuilding(regiment));
    const army = troops.filter((regiment) => tradeOf(regiment, this.battle) === undefined);
    this.select(Selection.of(army.length > 0 ? army : troops));
  }

  selectAt(px: Point, modifiers: Modifiers): void {
    const picked = this.ownAt(px, this.staysWhole(modifiers));
    this.select(picked ?? new Selection(), modifiers.shiftKey);
  }

  selectRegimentAt(px: Point, add: boolean): void {
    const picked = this.ownAt(px, () => true);
    if (picked !== undefined) this.select(picked, add);
  }

  selectIn(boxPx: Rect, modifiers: Modifiers): void {
    if (this.battle.overviewOnly) {
      const corners = [boxPx.minX, boxPx.maxX].flatMap((x) =>
        [boxPx.minY, boxPx.maxY].map((y) => this.camera.groundAt({ x, y })),
      );
      this.select(new Selection(new Map(), boundsOf(corners)));
      return;
    }
    const own = this.picker.unitsIn(boxPx).filter(({ team }) => team === this.team);
    const troops = own.filter(({ style }) => !this.isBuilding({ type: style }));
    const uids = (troops.length > 0 ? troops : own).map(({ uid }) => uid);
    this.select(
      Selection.ofUnits(uids, this.battle, this.staysWhole(modifiers)),
      modifiers.shiftKey,
    );
  }

  arm(tool: Tool | undefined): void {
    this.tool = tool;
    this.version++;
  }

  /** A finger has only one button: it selects what is the player's own, and else gives an order. */
  tap(aim: Aim & { readonly px: Point }): void {
    const own = this.tool === undefined ? this.ownAt(aim.px, () => true) : undefined;
    if (own === undefined) this.command(aim, NO_MODIFIERS);
    else this.select(own);
  }

  /** Uses the armed tool, or else gives the order that the selection and the place suggest. */
  command(aim: Aim, modifiers: Modifiers): void {
    const { tool, troops } = this;
    if (tool !== undefined) {
      const objection = tool.use(aim, modifiers);
      if (objection !== undefined) showNotice(sentence(objection));
      else if (!this.isQueueing(modifiers)) this.arm(undefined);
      return;
    }
    const { types } = this.battle.setup.catalogue;
    const trainers = this.selection.where(({ type }) => types[type].trains.length > 0);
    if (!troops.hasUnits && trainers.hasUnits) {
      this.orderUnits(trainers, (units) => orders.setRally(units, aim.at), { goal: aim.at });
    } else {
      // A line that went off after the first enemy in sight would be no line.
      const onlyMoves = modifiers.ctrlKey || modifiers.altKey || aim.from !== undefined;
      (onlyMoves ? new MarchTool("move", this) : this.attack).use(aim, modifiers);
    }
  }

  orderUnits(whom: Selection, orderFor: (units: orders.Units) => OrderT, intent: Intent): void {
    const ids = whom.regiments.map(({ id }) => id);
    if (intent.doing !== undefined && intent.queued !== true) {
      for (const { regiments, doing } of this.plans) {
        if (doing !== undefined) for (const id of ids) regiments.delete(id);
      }
      this.dropPlans(({ regiments, doing }) => doing !== undefined && regiments.size === 0);
    }
    for (const units of whom.addresses()) this.give(orderFor(units), intent, ids);
  }

  give(order: OrderT, intent: Intent = {}, regiments: readonly number[] = []): void {
    const plan: Plan = { ...intent, regiments: new Set(regiments), givenS: wallClockS() };
    this.plans.push(plan);
    this.ordersGiven++;
    this.version++;
    void this.host.order(order).then((outcome) => {
      if (outcome.fate === "sealed") plan.sealedTick = outcome.tick ?? 0;
      else this.dropPlans((each) => each === plan);
    });
  }

  private dropPlans(isDone: (plan: Plan) => boolean): void {
    if (!this.plans.some(isDone)) return;
    this.plans = this.plans.filter((plan) => !isDone(plan));
    this.version++;
  }

  /** An order to a part of a formation would break it up, so that takes Alt. */
  private staysWhole({ altKey }: Modifiers): (regiment: Regiment) => boolean {
    return ({ formation }) => formation !== Formation.None && !altKey;
  }

  private ownAt(px: Point, takesAll: (regiment: Regiment) => boolean): Selection | undefined {
    const { picker, battle, team } = this;
    const flagged = regimentOf(battle.regiments, picker.flagAt(px)?.firstUid ?? 0);
    if (flagged?.team === team) return Selection.of([flagged]);
    const unit = picker.unitAt(px, (it) => it.team === team || !this.isAllied(it.team));
    if (unit !== undefined) {
      return unit.team === team ? Selection.ofUnits([unit.uid], battle, takesAll) : undefined;
    }
    const obstacle = picker.obstacleAt(px, ({ owner }) => owner === team);
    return obstacle && new Selection(new Map(), undefined, obstacle.id);
  }
}
