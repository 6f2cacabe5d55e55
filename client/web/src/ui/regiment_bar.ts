import type { Obstacle, Point, Regiment } from "phalanx-client";

import type { Commander } from "../command/commander";
import { describeTask, moraleRatio } from "../command/descriptions";
import { Selection } from "../command/selection";
import type { Camera } from "../scene/camera";
import { formatCount, spelt } from "../words";
import { byId, KeyedList, make, type Row, write } from "./dom";
import { portraitOf } from "./portraits";

const MAX_BUTTONS = 60;

interface Entry {
  readonly id: string;
  readonly name: string;
  readonly state: string;
  readonly mood: "" | "pending" | "alarmed";
  readonly place: Point;
  readonly healthRatio: number;
  readonly moraleRatio?: number;
  readonly type?: number;
  readonly selection: Selection;
}

/** A button for each of the seat's regiments and gates: a click selects it, and two show it. */
export class RegimentBar {
  private entries: readonly Entry[] = [];
  private readonly list = new KeyedList(byId("regiments", HTMLElement), this.makeButton.bind(this));

  constructor(
    private readonly commander: Commander,
    private readonly camera: Camera,
  ) {}

  update(): void {
    const { battle, own, team } = this.commander;
    // What is trained and built during a match shares a button with the rest of its type.
    const sets = new Map<string, Regiment[]>();
    const hasProduction = battle.setup.catalogue.types.some(({ trains }) => trains.length > 0);
    for (const regiment of own) {
      const name = battle.setup.regimentNames.at(regiment.id - 1);
      const standsAlone = name !== undefined && (name !== "" || !hasProduction);
      const id = standsAlone ? `regiment-${regiment.id}` : `type-${regiment.type}`;
      const set = sets.get(id) ?? [];
      set.push(regiment);
      sets.set(id, set);
    }
    const gates = battle.obstacles.filter(
      ({ owner, look }) => owner === team && look.style === "gate",
    );
    const isBuilding = ([, [first]]: [string, Regiment[]]): number =>
      Number(this.commander.isBuilding(first));
    this.entries = [
      ...[...sets]
        .sort((a, b) => isBuilding(a) - isBuilding(b))
        .slice(0, MAX_BUTTONS)
        .map(([id, regiments]) => this.entryOf(id, regiments)),
      ...gates.slice(0, MAX_BUTTONS).map(gateEntry),
    ];
    this.list.show(this.entries);
  }

  private entryOf(id: string, regiments: readonly Regiment[]): Entry {
    const { battle, plans } = this.commander;
    const [first] = regiments;
    const alive = regiments.reduce((sum, it) => sum + it.alive, 0);
    const lead =
      regiments.find(({ isRouting }) => isRouting) ??
      regiments.find((it) => it.fighting > 0) ??
      first;
    const planned = plans.find(
      (it) => it.doing !== undefined && regiments.some((each) => it.regiments.has(each.id)),
    );
    const isRising = battle.game.construction.some(
      (it) => !it.isObstacle && regiments.some(({ firstUid }) => firstUid === it.id),
    );
    const isQuiet = this.commander.isBuilding(first) && lead.fighting === 0;
    const task = isRising ? "being built" : isQuiet ? "built" : describeTask(lead);
    return {
      id,
      name: spelt(first.name),
      state: `${formatCount(alive)} ${planned === undefined ? task : `to ${planned.doing ?? ""}`}`,
      mood: lead.isRouting ? "alarmed" : planned === undefined ? "" : "pending",
      place: lead,
      healthRatio: regiments.reduce((sum, it) => sum + it.alive * it.healthRatio, 0) / alive,
      moraleRatio: moraleRatio(lead, battle),
      type: first.type,
      selection: Selection.of(regiments),
    };
  }

  private isSelected(
    { regiments, obstacle }: Selection,
    within = this.commander.selection,
  ): boolean {
    if (obstacle !== undefined) return obstacle === within.obstacle;
    return regiments.every((regiment) => within.countOf(regiment) === regiment.alive);
  }

  private press(id: string, { shiftKey, ctrlKey, metaKey, detail }: MouseEvent): void {
    const { commander } = this;
    this.update();
    const entry = this.entries.find((it) => it.id === id);
    if (entry === undefined) return;
    const adds = shiftKey || ctrlKey || metaKey;
    if (adds && this.isSelected(entry.selection)) {
      commander.select(commander.selection.where((it) => !entry.selection.regiments.includes(it)));
    } else {
      commander.select(entry.selection, adds);
    }
    if (detail === 2 && !adds) this.camera.lookAt(entry.place);
  }

  private makeButton({ id, type }: Entry): Row<Entry> {
    const { commander } = this;
    const { agentStyles, teams } = commander.battle.setup;
    const [name, state, group] = [
      make("span", "name"),
      make("span", "name detail"),
      make("kbd", ""),
    ];
    const picture =
      type === undefined
        ? make("span", "portrait gate")
        : portraitOf(agentStyles[type], teams[commander.team].rgb);
    const element = make("button", "", picture, name, state, group);
    element.addEventListener("click", this.press.bind(this, id));
    const update = (entry: Entry): void => {
      const groups = [...commander.groups].filter(([, it]) => this.isSelected(entry.selection, it));
      write(name, entry.name);
      write(state, entry.state);
      write(group, groups.map(([digit]) => digit).join(""));
      element.className = entry.mood;
      element.title = entry.name;
      element.setAttribute("aria-pressed", String(this.isSelected(entry.selection)));
      element.style.setProperty("--health", `${100 * entry.healthRatio}%`);
      element.style.setProperty("--morale", `${100 * (entry.moraleRatio ?? 0)}%`);
    };
    return { element, update };
  }
}

function gateEntry({ id, look, open, footprint, healthRatio }: Obstacle): Entry {
  return {
    id: `gate-${id}`,
    name: spelt(look.name || look.style),
    state: open ? "open" : "closed",
    mood: "",
    place: { x: footprint.xCm, y: footprint.yCm },
    healthRatio,
    selection: new Selection(new Map(), undefined, id),
  };
}
