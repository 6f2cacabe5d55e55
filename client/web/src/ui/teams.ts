import type { Client } from "phalanx-client";
import { Absence, Phase, SeatState, type SeatStatusT } from "phalanx-client/wire";

import type { Seating } from "../seating";
import { formatCount, spelt } from "../words";
import { byId, cssColour, KeyedList, make, makeButton, type Row, setText, write } from "./dom";

const LEAVING_COSTS = {
  [Absence.Hold]: "Your troops keep their orders, and anyone may take your seat.",
  [Absence.Bot]: "The bot takes your troops over, and anyone may take your seat.",
  [Absence.Forfeit]: "You forfeit: your troops surrender, and you cannot come back.",
};
const TAKEABLE = [SeatState.Empty, SeatState.Holding, SeatState.Bot, SeatState.Away];

function describeSeat({ state, player, graceLeftMs }: SeatStatusT): string {
  if (state === SeatState.Empty) return "";
  if (state === SeatState.Ready) return player ?? "";
  if (state === SeatState.Away) return `away, ${Math.ceil(graceLeftMs / 1000)} s`;
  return SeatState[state].toLowerCase();
}

/** Each team's player and strength. A spectator may take a seat, and a player may leave its own. */
export class Teams {
  private readonly question = byId("confirm-leave", HTMLDialogElement);
  private readonly list = new KeyedList<{ id: string }>(byId("teams", HTMLElement), ({ id }) =>
    this.makeRow(Number(id)),
  );

  constructor(
    private readonly client: Client,
    private readonly seating: Seating,
  ) {
    byId("really-leave", HTMLElement).addEventListener("click", client.leave.bind(client));
  }

  update(): void {
    const { battle } = this.client;
    if (battle !== undefined)
      this.list.show(battle.setup.teams.map((_, team) => ({ id: String(team) })));
    if (!this.isLive) this.question.close();
    for (const button of document.querySelectorAll<HTMLElement>("#teams button"))
      button.hidden ||= !this.isLive;
  }

  private get isLive(): boolean {
    const { isJoined, end, status } = this.client;
    return isJoined && end === undefined && status?.playback === null;
  }

  private press(team: number): void {
    const { status, team: own } = this.client;
    const seat = status?.seats.at(team);
    if (seat === undefined) return;
    if (team !== own) {
      this.seating.sit(seat.name ?? "");
    } else if (status?.phase === Phase.Waiting) {
      this.client.leave();
    } else {
      setText("leaving-costs", LEAVING_COSTS[seat.onAbsence]);
      this.question.showModal();
    }
  }

  /** An enemy's strength is known only as far as it is seen. */
  private strengthOf(team: number): string {
    const { battle, end } = this.client;
    const known =
      end?.seats.at(team)?.unitsAlive ?? battle?.hud?.teams.find((it) => it.team === team)?.alive;
    if (known !== undefined) return formatCount(known);
    const seen =
      battle?.enemies.reduce((sum, it) => sum + (it.team === team ? it.alive : 0), 0) ?? 0;
    return battle?.setup.fog === false
      ? formatCount(seen)
      : seen > 0
        ? `${formatCount(seen)}+`
        : "?";
  }

  private makeRow(team: number): Row<unknown> {
    const [swatch, name] = [make("span", "swatch"), make("span", "name")];
    const player = Object.assign(make("span", "name detail"), { id: `seat-${team}` });
    const alive = Object.assign(make("span", "alive"), { id: `alive-${team}` });
    const button = makeButton("play", this.press.bind(this, team));
    const update = (): void => {
      const { battle, status, team: own } = this.client;
      if (battle === undefined) return;
      const { teams } = battle.setup;
      const seat = status?.seats.at(team);
      const isAlly = own !== undefined && teams[own].alliance === teams[team].alliance;
      const isOffered =
        own === undefined &&
        !this.seating.hasLinkToken &&
        seat !== undefined &&
        TAKEABLE.includes(seat.state);
      swatch.style.background = cssColour(teams[team].rgb);
      write(name, spelt(teams[team].name) + (team === own ? " (you)" : isAlly ? " (ally)" : ""));
      write(player, seat === undefined ? "" : describeSeat(seat));
      write(alive, this.strengthOf(team));
      write(button, team === own ? "leave" : "play");
      button.hidden = !isOffered && team !== own;
    };
    return {
      element: make("div", "team", swatch, name, player, alive, make("span", "", button)),
      update,
    };
  }
}
