import { between, boundsOf } from "phalanx-client";

import type { Commander } from "../command/commander";
import { describeCondition } from "../command/descriptions";
import { Selection } from "../command/selection";
import type { Camera } from "../scene/camera";
import { capitalised, formatCount, spelt } from "../words";
import { CommandCard } from "./command_card";
import { byId, setText } from "./dom";
import { RegimentBar } from "./regiment_bar";

/** After this many orders a player needs no telling how. */
const LEARNER_ORDERS = 3;
const HINTS = {
  mouse: {
    select: "Click your troops or their card, or drag a box round them",
    march: "Right-click to advance or attack; drag with the right button to form a line",
    rally: "Right-click to say where new troops gather",
  },
  touch: {
    select: "Tap your troops or their card",
    march: "Tap to advance or attack; hold and drag to form a line",
    rally: "Tap to say where new troops gather",
  },
};

/** The seated player's panel: what is selected, the regiments, and the command card. */
export class CommandPanel {
  private readonly card: CommandCard;
  private readonly regiments: RegimentBar;
  private shownVersion = -1;

  constructor(
    readonly commander: Commander,
    private readonly camera: Camera,
  ) {
    this.card = new CommandCard(commander);
    this.regiments = new RegimentBar(commander, camera);
    byId("select-all", HTMLElement).onclick = commander.selectAll.bind(commander);
    byId("deselect", HTMLElement).onclick = this.cancel.bind(this);
  }

  update(): void {
    const { commander } = this;
    if (this.shownVersion === commander.version) return;
    this.shownVersion = commander.version;
    this.regiments.update();
    this.card.update();
    setText("selection", this.describeSelection());
    setText("hint", commander.tool?.hint ?? this.card.help ?? this.hint());
    setText("deselect", commander.tool === undefined ? "Clear" : "Cancel");
    byId("hint", HTMLElement).classList.toggle("aiming", commander.tool !== undefined);
    byId("deselect", HTMLButtonElement).disabled = commander.selection.isEmpty && !commander.tool;
    byId("field", HTMLElement).style.cursor = commander.tool === undefined ? "" : "crosshair";
  }

  shortcut({ code, ctrlKey, metaKey, shiftKey }: KeyboardEvent): (() => void) | undefined {
    const { commander } = this;
    const digit = /^Digit(\d)$/.exec(code)?.[1];
    if (digit !== undefined) {
      const makes = ctrlKey || metaKey || shiftKey;
      return makes ? this.makeGroup.bind(this, digit) : this.recallGroup.bind(this, digit);
    }
    if (ctrlKey || metaKey)
      return code === "KeyA" ? commander.selectAll.bind(commander) : undefined;
    return code === "Escape" ? this.cancel.bind(this) : this.card.shortcut(code);
  }

  private cancel(): void {
    const { commander } = this;
    commander.select(commander.tool === undefined ? new Selection() : commander.selection);
  }

  private makeGroup(digit: string): void {
    this.commander.groups.set(digit, this.commander.selection);
    this.commander.version++;
  }

  /** A group that is selected already is brought into view. */
  private recallGroup(digit: string): void {
    const { commander } = this;
    const { selection } = commander;
    const group = commander.groups.get(digit);
    if (group === undefined || group.isEmpty) return;
    if (
      group.count > 0 &&
      [selection, selection.with(group)].every((it) => it.count === group.count)
    ) {
      const { minX, minY, maxX, maxY } = boundsOf(group.regiments);
      this.camera.lookAt(between({ x: minX, y: minY }, { x: maxX, y: maxY }, 0.5));
    }
    commander.select(group);
  }

  private describeSelection(): string {
    const { selection, battle } = this.commander;
    const obstacle = battle.obstacles.find(({ id }) => id === selection.obstacle);
    if (selection.area !== undefined) return "An area selected";
    if (selection.count > 0) return `${formatCount(selection.count)} selected`;
    return obstacle === undefined
      ? ""
      : capitalised(spelt(obstacle.look.name || obstacle.look.style));
  }

  private hint(): string {
    const { selection, troops, battle, ordersGiven } = this.commander;
    const hints = HINTS[document.body.classList.contains("touch") ? "touch" : "mouse"];
    const { types } = battle.setup.catalogue;
    if (selection.isEmpty) return hints.select;
    if (troops.hasUnits && ordersGiven < LEARNER_ORDERS) return hints.march;
    if (selection.count === 0) return "";
    const trains =
      !troops.hasUnits && selection.regiments.some((it) => types[it.type].trains.length > 0);
    const name = selection.regiments.length === 1 ? `${spelt(selection.regiments[0].name)}: ` : "";
    const condition = capitalised(name + describeCondition(selection.regiments, battle));
    return trains ? `${condition}. ${hints.rally}` : condition;
  }
}
