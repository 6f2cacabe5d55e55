import type { Battle, Obstacle, Point, Regiment } from "phalanx-client";

import type { Commander } from "../command/commander";
import { describeTask, moraleRatio, tradeOf } from "../command/descriptions";
import { Selection } from "../command/selection";
import type { Camera } from "../scene/camera";
import { formatCount, spelt } from "../words";
import { byId, KeyedList, make, type Row, write } from "./dom";
import { portraitOf } from "./portraits";

const MAX_BUTTONS = 60;
/** With more, the buttons shrink to a portrait and a count, so that a whole army is in sight. */
const MAX_WIDE_BUTTONS = 12;

interface Entry {
  readonly id: string;
  readonly name: string;
  /** Empty for a single building or a gate. */
  readonly count: string;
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
  private readonly element = byId("regiments", HTMLElement);
  private readonly list = new KeyedList(this.element, this.makeButton.bind(this));

  constructor(
    private readonly commander: Commander,
    private readonly camera: Camera,
  ) {}

  update(): void {
    const { battle, own, team } = this.commander;
    // What is trained and built during a match shares a button with the rest of its type and trade.
    const sets = new Map<string, Regiment[]>();
    const hasProduction = battle.setup.catalogue.types.some(({ trains }) => trains.length > 0);
    for (const regiment of own) {
      const name = battle.setup.regimentNames.at(regiment.id - 1);
      const standsAlone = name !== undefined && (name !== "" || !hasProduction);
      const id = standsAlone
        ? `regiment-${regiment.id}`
        : `type-${regiment.type}-${tradeOf(regiment, battle) ?? ""}`;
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
    this.element.classList.toggle("crowded", this.entries.length > MAX_WIDE_BUTTONS);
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
    const isBuilding = this.commander.isBuilding(first);
    const selection = Selection.of(regiments);
    const task = isBuilding ? describeWork(selection, battle) : describeTask(lead, battle);
    return {
      id,
      name: spelt(first.name),
      count: isBuilding ? (alive > 1 ? `×${alive} ` : "") : `${formatCount(alive)} `,
      state: planned === undefined ? task : `to ${planned.doing ?? ""}`,
      mood: lead.isRouting ? "alarmed" : planned === undefined ? "" : "pending",
      place: lead,
      healthRatio: regiments.reduce((sum, it) => sum + it.alive * it.healthRatio, 0) / alive,
      moraleRatio: moraleRatio(lead, battle),
      type: first.type,
      selection,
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
    const [name, group] = [make("span", "name wordy"), make("kbd", "")];
    const [count, state] = [make("span", ""), make("span", "wordy")];
    const picture =
      type === undefined
        ? make("span", "portrait gate")
        : portraitOf(agentStyles[type], teams[commander.team].rgb);
    const element = make(
      "button",
      "",
      picture,
      name,
      make("span", "name detail", count, state),
      group,
    );
    element.addEventListener("click", this.press.bind(this, id));
    const update = (entry: Entry): void => {
      const groups = [...commander.groups].filter(([, it]) => this.isSelected(entry.selection, it));
      write(name, entry.name);
      write(count, entry.count);
      write(state, entry.state);
      write(group, groups.map(([digit]) => digit).join(""));
      element.className = entry.mood;
      element.title = entry.state === "" ? entry.name : `${entry.name}: ${entry.state}`;
      element.setAttribute("aria-pressed", String(this.isSelected(entry.selection)));
      element.style.setProperty("--health", `${100 * entry.healthRatio}%`);
      element.style.setProperty("--morale", `${100 * (entry.moraleRatio ?? 0)}%`);
    };
    return { element, update };
  }
}

function describeWork(buildings: Selection, { game }: Battle): string {
  if (game.construction.some((it) => !it.isObstacle && buildings.has(it.id))) return "being built";
  if (buildings.regiments.some(({ fighting }) => fighting > 0)) return "fighting";
  const queued = game.queues.filter(({ building }) => buildings.has(building)).length;
  return queued > 0 ? `${queued} in queue` : "";
}

function gateEntry({ id, look, open, footprint, healthRatio }: Obstacle): Entry {
  return {
    id: `gate-${id}`,
    name: spelt(look.name || look.style),
    count: "",
    state: open ? "open" : "closed",
    mood: "",
    place: { x: footprint.xCm, y: footprint.yCm },
    healthRatio,
    selection: new Selection(new Map(), undefined, id),
  };
}
