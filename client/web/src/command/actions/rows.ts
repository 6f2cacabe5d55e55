// What the command card offers, by the catalogue and the selection.
import type { Commander } from "../commander";
import { Selection } from "../selection";
import { abilities, customOrders } from "./abilities";
import type { Action } from "./action";
import { building, obstacleOrders, production, queues } from "./buildings";
import { formations, stances, troopOrders } from "./troops";

export interface ActionRow {
  readonly id: string;
  readonly actions: readonly Action[];
}

/** For abilities, training and building. No other control has these. */
const FREE_KEYS = "ZCVBNTYUIJKL";

/** The same whatever is selected. If there are too few, upgrades and a script's orders go without. */
function keysOf(commander: Commander): Map<string, string | undefined> {
  const own = Selection.of(commander.own);
  const made = production(own, commander);
  const ids = [
    ...building(commander),
    ...made.filter(({ type }) => type !== undefined),
    ...abilities(own, commander).filter(({ isAutomatic }) => isAutomatic !== true),
    ...made.filter(({ type }) => type === undefined),
    ...customOrders(commander),
  ].map(({ id }) => id);
  return new Map(ids.map((id, index) => [id, FREE_KEYS.at(index)]));
}

/** With nothing selected, the card offers what any of the seat's units and buildings can do. */
export function actionsFor(commander: Commander): ActionRow[] {
  const { selection, hasRules2 } = commander;
  const whom = selection.isEmpty ? Selection.of(commander.own) : selection;
  const marches = commander.troops.hasUnits;
  const keys = keysOf(commander);
  const keyed = (actions: Action[]): Action[] =>
    actions.map((it) => ({ ...it, key: keys.get(it.id) }));
  return [
    { id: "Orders", actions: marches ? troopOrders(commander) : obstacleOrders(commander) },
    { id: "Build", actions: marches ? [] : keyed(building(commander)) },
    { id: "Train", actions: keyed(production(whom, commander)) },
    { id: "Queue", actions: queues(selection, commander) },
    { id: "Use", actions: keyed([...abilities(whom, commander), ...customOrders(commander)]) },
    { id: "Form", actions: marches ? formations(commander) : [] },
    { id: "Stance", actions: marches && hasRules2 ? stances(commander) : [] },
  ].filter(({ actions }) => actions.length > 0);
}
