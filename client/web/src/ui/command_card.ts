import type { Action } from "../command/actions/action";
import { type ActionRow, actionsFor } from "../command/actions/rows";
import type { Commander } from "../command/commander";
import { sentence } from "../words";
import { showNotice } from "./announcements";
import { byId, KeyedList, make, type Row, write } from "./dom";
import { portraitOf } from "./portraits";

/** A button for everything that the selection can be told to do. */
export class CommandCard {
  private actions: readonly Action[] = [];
  private pointedAt: string | undefined;
  private readonly rows: KeyedList<ActionRow>;

  constructor(private readonly commander: Commander) {
    this.rows = new KeyedList(byId("card", HTMLElement), ({ id }) => {
      const buttons = make("span", "buttons");
      const list = new KeyedList(buttons, this.makeButton.bind(this));
      const update = ({ actions }: ActionRow): void => {
        list.show(actions);
      };
      return { element: make("div", "row", make("h2", "", id), buttons), update };
    });
  }

  /** What the button under the mouse does. */
  get help(): string | undefined {
    return this.actions.find(({ id }) => id === this.pointedAt)?.help;
  }

  update(): void {
    const rows = actionsFor(this.commander);
    this.actions = rows.flatMap(({ actions }) => actions);
    this.rows.show(rows);
  }

  shortcut(code: string): (() => void) | undefined {
    // The selection may have changed since the card was last drawn.
    this.update();
    const action = this.actions.find(({ key }) => key !== undefined && `Key${key}` === code);
    return action && this.run.bind(this, action.id);
  }

  private run(id: string): void {
    this.update();
    const action = this.actions.find((it) => it.id === id);
    if (action?.objection !== undefined && action.isOn !== true)
      showNotice(sentence(action.objection));
    else action?.run();
    this.commander.version++;
  }

  private makeButton({ id, type }: Action): Row<Action> {
    const { commander } = this;
    const { agentStyles, teams } = commander.battle.setup;
    const [label, detail, key] = [make("span", ""), make("small", "detail"), make("kbd", "")];
    const element = make("button", "", make("span", "", label, detail), key);
    if (type !== undefined)
      element.prepend(portraitOf(agentStyles[type], teams[commander.team].rgb));
    element.dataset.action = id;
    element.addEventListener("click", this.run.bind(this, id));
    const point = (at: string | undefined): void => {
      this.pointedAt = at;
      commander.version++;
    };
    element.addEventListener("pointermove", point.bind(null, id));
    element.addEventListener("pointerdown", point.bind(null, id));
    element.addEventListener("pointerleave", point.bind(null, undefined));
    const update = (action: Action): void => {
      const waiting = commander.plans.filter(
        (it) => it.action === id && it.sealedTick === undefined,
      );
      write(label, action.label);
      write(detail, waiting.length > 0 ? `${waiting.length} ordered` : (action.detail ?? ""));
      write(key, action.key ?? "");
      element.dataset.queued = String(action.queued ?? 0);
      element.setAttribute("aria-description", action.help ?? "");
      element.setAttribute("aria-disabled", String(action.objection !== undefined));
      if (action.isOn !== undefined) element.setAttribute("aria-pressed", String(action.isOn));
      element.style.setProperty("--progress", `${100 * (action.progress ?? 0)}%`);
    };
    return { element, update };
  }
}
