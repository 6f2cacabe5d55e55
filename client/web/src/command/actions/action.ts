// One button of the command card, and what the several kinds of them share.
import { capitalised, spelt } from "../../words";
import type { Commander } from "../commander";
import { describePrice, type Priced, shortfall } from "../prices";
import type { Selection } from "../selection";
import type { Tool } from "../tool";

export interface Action {
  readonly id: string;
  readonly label: string;
  /** The line under the label: a price, or a time left. */
  readonly detail?: string;
  readonly help?: string;
  /** A letter. */
  readonly key?: string;
  /** The unit type whose portrait it has. */
  readonly type?: number;
  /** From 0 to 1. */
  readonly progress?: number;
  /** How many are in the queues. */
  readonly queued?: number;
  readonly isOn?: boolean;
  readonly isAutomatic?: boolean;
  /** Why it cannot be used now. */
  readonly objection?: string;
  run(): void;
}

export function titled(name: string | null): string {
  return capitalised(spelt(name ?? ""));
}

export function arming(tool: Tool, commander: Commander): Pick<Action, "id" | "isOn" | "run"> {
  const isOn = commander.tool?.id === tool.id;
  return { id: tool.id, isOn, run: commander.arm.bind(commander, isOn ? undefined : tool) };
}

export function priced(thing: Priced, times: number, commander: Commander): Partial<Action> {
  const detail = describePrice(thing, times, commander);
  return { detail, objection: shortfall(thing, times, commander) };
}

/** The catalogue's entries that any of the units' types lists, each with the units that have it. */
export function offers(
  whom: Selection,
  list: "abilities" | "trains" | "researches",
  commander: Commander,
): [number, Selection][] {
  const { types } = commander.battle.setup.catalogue;
  const entries = new Set(whom.regiments.flatMap(({ type }) => types[type][list]));
  return [...entries]
    .sort((a, b) => a - b)
    .map((entry) => [entry, whom.where(({ type }) => types[type][list].includes(entry))]);
}
