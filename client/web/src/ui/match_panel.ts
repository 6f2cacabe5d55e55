// The match's course: the ready and pause buttons, what it waits for, and the result.
import type { Client } from "phalanx-client";
import * as wire from "phalanx-client/wire";

import type { Seating } from "../seating";
import { formatCount, sentence, spelt } from "../words";
import type { Headline } from "./announcements";
import { byId, make, onSingleClick, setText } from "./dom";

const ENDINGS = new Map([
  ["annihilation", "The losing side has no troops left."],
  ["held_area", "The winners held the ground for long enough."],
  ["time_limit", "Time ran out."],
]);
const CAUSES = new Map([
  [wire.EndCause.TickLimit, "It reached the host's limit on its length."],
  [wire.EndCause.Abandoned, "All its players left."],
  [wire.EndCause.NotReady, "Its players were not ready in time."],
  [wire.EndCause.Desync, "A player's simulation disagreed with the daemon's."],
]);
const OWN_OUTCOMES = new Map([
  [wire.SeatOutcome.Won, "You won."],
  [wire.SeatOutcome.Lost, "You lost."],
]);
const GIVING_UP = [wire.SeatOutcome.Surrendered, wire.SeatOutcome.Forfeited];

function describeWait({ seats, waitingFor }: wire.MatchStatusT): string {
  const awaited = seats.filter((seat) => seat.isRequired && seat.state !== wire.SeatState.Ready);
  if (awaited.length === 0) return `Waiting for ${waitingFor} more to join`;
  return `Waiting for ${awaited.map((seat) => seat.name).join(", ")}`;
}

/** What stands between the user and a running battle. */
export function describePhase(status: wire.MatchStatusT, isSeated: boolean): Headline {
  const limit = status.phaseLeftMs > 0 ? ` (${Math.ceil(status.phaseLeftMs / 1000)} s)` : "";
  const detail = isSeated ? "You can give orders already." : "";
  if (status.phase === wire.Phase.Waiting) return { title: describeWait(status) + limit, detail };
  if (status.phase !== wire.Phase.Paused || status.playback !== null) return { title: "" };
  const seat = status.pausedBy === null ? undefined : status.seats.at(status.pausedBy);
  return { title: `Paused by ${seat?.name ?? "the operator"}${limit}` };
}

function whyItEnded({ cause, detail, ending, seats, winner }: wire.MatchEndT): string {
  if (detail) return sentence(detail);
  const losers = seats.filter(({ alliance }) => alliance !== winner);
  if (winner && losers.length > 0 && losers.every(({ outcome }) => GIVING_UP.includes(outcome))) {
    return "The losing side gave up.";
  }
  if (ending === "annihilation" && !winner) return "Nobody is left.";
  return ENDINGS.get(ending ?? "") ?? CAUSES.get(cause) ?? "";
}

export function describeEnd(end: wire.MatchEndT, seat: number | undefined): Headline {
  const own = seat === undefined ? undefined : end.seats.at(seat);
  const detail = [own && OWN_OUTCOMES.get(own.outcome), whyItEnded(end)].join(" ").trim();
  const undecided =
    end.cause === wire.EndCause.Decided ? "A draw" : `The match ended at tick ${end.tick}`;
  return {
    title: end.winner ? `Victory for ${spelt(end.winner)}` : undecided,
    detail,
    isFinal: true,
  };
}

function resultRow(seat: wire.SeatResultT): HTMLElement {
  const outcome = wire.SeatOutcome[seat.outcome].toLowerCase();
  const player = seat.state === wire.SeatState.Bot && !seat.player ? "bot" : (seat.player ?? "");
  const cells = [seat.name ?? "", player, outcome, formatCount(seat.unitsAlive)];
  return make("tr", "", ...cells.map((cell) => make("td", "name", cell)));
}

export class MatchPanel {
  private readonly readyButton = byId("ready", HTMLButtonElement);
  private readonly pauseButton = byId("pause-match", HTMLButtonElement);
  private paused = false;
  private shownResult = "";

  constructor(
    private readonly client: Client,
    seating: Seating,
  ) {
    onSingleClick(this.readyButton, () => {
      seating.ready = this.readyButton.classList.contains("primary");
      client.setReady(seating.ready);
    });
    onSingleClick(this.pauseButton, this.togglePause.bind(this));
  }

  togglePause(): void {
    if (!this.pauseButton.hidden) this.client.setPaused(!this.paused);
  }

  update(end: wire.MatchEndT | undefined): void {
    const { status, team, isJoined } = this.client;
    const isLive = isJoined && end === undefined && status?.playback === null;
    const own = isLive && team !== undefined ? status.seats.at(team) : undefined;
    const ready = own?.state === wire.SeatState.Ready;
    this.readyButton.hidden = own?.isRequired !== true || status?.phase !== wire.Phase.Waiting;
    this.readyButton.classList.toggle("primary", !ready);
    setText("ready", ready ? "Not ready" : "Ready");

    this.paused = status?.phase === wire.Phase.Paused;
    const mayToggle = this.paused
      ? status?.pausedBy === team
      : status?.phase === wire.Phase.Playing;
    this.pauseButton.hidden = own === undefined || !mayToggle;
    this.pauseButton.disabled = !this.paused && own?.pausesLeft === 0;
    setText("pause-match", this.paused ? "Resume" : `Pause (${own?.pausesLeft ?? 0} left)`);

    const result = JSON.stringify(end?.seats ?? []);
    byId("result", HTMLElement).hidden = (end?.seats.length ?? 0) === 0;
    if (result === this.shownResult) return;
    this.shownResult = result;
    byId("outcomes", HTMLElement).replaceChildren(...(end?.seats.map(resultRow) ?? []));
  }
}
