// How the game stands: the clock, the resources and the objectives.
import type { Battle } from "phalanx-client";
import { FieldScope, ObjectiveState } from "phalanx-client/frames";

import { formatCount, minutesAndSeconds, spelt } from "../words";
import { byId, make, setText } from "./dom";

const URGENT_S = 30;
const OBJECTIVE_CLASSES = new Map([
  [ObjectiveState.Done, "done"],
  [ObjectiveState.Failed, "failed"],
]);

export function showClock({ tick, setup }: Battle): void {
  const { timeLimitTicks } = setup.catalogue;
  const leftS = Math.ceil(Math.max(timeLimitTicks - tick, 0) / setup.tickRateHz);
  const elapsed = minutesAndSeconds(tick / setup.tickRateHz);
  setText("clock", timeLimitTicks > 0 ? `${minutesAndSeconds(leftS)} left` : elapsed);
  byId("clock", HTMLElement).classList.toggle("urgent", timeLimitTicks > 0 && leftS <= URGENT_S);
}

function figure(name: string, value: number, perS = 0): HTMLElement {
  const rate = perS === 0 ? "" : ` ${perS > 0 ? "+" : ""}${formatCount(Number(perS.toFixed(1)))}/s`;
  return make(
    "li",
    "",
    make("strong", "", formatCount(value)),
    ` ${spelt(name)}`,
    make("span", "detail", rate),
  );
}

/** `next_wave_in_s` reads "next wave in 0:45". */
function scriptedFigure(name: string, value: number): HTMLElement {
  const isTime = name.endsWith("_s") && value >= 0;
  const amount = make("strong", "", isTime ? minutesAndSeconds(value) : formatCount(value));
  return make("li", "", `${spelt(isTime ? name.slice(0, -2) : name)} `, amount);
}

/** A spectator sees the resources of the first team that has any, under that team's name. */
export function showStanding(battle: Battle, seat: number | undefined, budget?: number): void {
  const { game, setup } = battle;
  const { resources, fields } = setup.catalogue;
  const team =
    seat ??
    game.stocks.find((it) => it.amount > 0 && battle.regiments.some((own) => own.team === it.team))
      ?.team;
  const stocks = game.stocks.filter((stock) => stock.team === team);
  const scripted = game.fields.filter(({ field, key }) => {
    const { scope } = fields[field];
    return scope === FieldScope.Match || (scope === FieldScope.Team && key === team);
  });
  byId("resources", HTMLElement).replaceChildren(
    ...(seat === undefined && team !== undefined
      ? [make("li", "detail", `${setup.teams[team].name}:`)]
      : []),
    ...stocks.map((it) =>
      figure(resources[it.resource].name ?? "", Math.floor(it.amount), it.incomePerS),
    ),
    ...(budget === undefined ? [] : [figure("points", budget)]),
    ...scripted.map(({ field, value }) => scriptedFigure(fields[field].name ?? "", value)),
  );

  const objectives = game.objectives.filter(
    (it) => seat === undefined || it.team < 0 || it.team === seat,
  );
  byId("objectives", HTMLElement).replaceChildren(
    ...objectives.map(({ team: whose, text, state, progress, total }) => {
      const owner = seat === undefined && whose >= 0 ? `${setup.teams[whose].name}: ` : "";
      const count = total > 0 ? ` ${formatCount(progress)}/${formatCount(total)}` : "";
      return make(
        "li",
        OBJECTIVE_CLASSES.get(state) ?? "",
        owner + (text ?? ""),
        make("span", "detail", count),
      );
    }),
  );
}
