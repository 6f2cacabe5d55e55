import type { Setup } from "phalanx-client";
import { type HudRegimentT, type HudT, Task } from "phalanx-client/frames";

import type { Commander } from "../command/commander";
import type { Camera } from "../scene/camera";
import { byId, formatCount, make, setText } from "./dom";

const MAX_BUTTONS = 60;
const TASK_NAMES: Record<Task, string> = {
  [Task.Idle]: "idle",
  [Task.Move]: "moving",
  [Task.AttackMove]: "advancing",
  [Task.AttackUnit]: "attacking",
  [Task.AttackObstacle]: "breaching",
  [Task.Hold]: "holding",
  [Task.Patrol]: "patrolling",
};

/** A button for each of the seat's regiments: a click selects it, and a double click shows it. */
export class RegimentBar {
  private readonly buttons = new Map<number, HTMLButtonElement>();

  constructor(
    private readonly commander: Commander,
    private readonly camera: Camera,
  ) {}

  update({ regiments, orders }: HudT, setup: Setup): void {
    const own = regiments
      .filter(({ team, alive }) => team === this.commander.team && alive > 0)
      .slice(0, MAX_BUTTONS);
    for (const [id, button] of this.buttons) {
      if (own.some((regiment) => regiment.id === id)) continue;
      button.remove();
      this.buttons.delete(id);
    }
    for (const regiment of own) {
      const named = setup.regimentNames.at(regiment.id - 1) ?? "";
      const task = orders.find((order) => order.regiment === regiment.id)?.task ?? Task.Idle;
      const button = this.buttonFor(regiment);
      // The button keeps its children, or a click that spans two updates would be lost.
      button.children[0].textContent = named || setup.agentStyles[regiment.type].name;
      button.children[1].textContent = `${formatCount(regiment.alive)} ${TASK_NAMES[task]}`;
      button.style.setProperty("--health", `${100 * regiment.healthRatio}%`);
    }
  }

  showSelection(): void {
    const { team, selection } = this.commander;
    byId("command", HTMLElement).hidden = team === undefined;
    setText("selection", selection.describe());
    for (const [id, button] of this.buttons) {
      button.setAttribute("aria-pressed", String(selection.regiment?.id === id));
    }
  }

  private buttonFor(regiment: HudRegimentT): HTMLButtonElement {
    let button = this.buttons.get(regiment.id);
    if (button === undefined) {
      button = make("button", "", make("span", "name"), make("span", "detail"));
      this.buttons.set(regiment.id, button);
      byId("regiments", HTMLElement).append(button);
    }
    button.onclick = () => {
      this.commander.selectRegiment(regiment);
    };
    button.ondblclick = () => {
      this.camera.lookAt({ x: regiment.xCm, y: regiment.yCm });
    };
    return button;
  }
}
