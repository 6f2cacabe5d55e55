// What a player needs beside the battle: the ready and pause buttons, the seats, and the result.
import * as wire from "phalanx-client/wire";

import { byId, formatCount, make, setText } from "./dom";

export interface MatchControls {
  setReady(ready: boolean): void;
  setPaused(paused: boolean): void;
}

function inSeconds(ms: number): string {
  return `${Math.ceil(ms / 1000)} s`;
}

function describeWait({ seats, waitingFor }: wire.MatchStatusT): string {
  const awaited = seats.filter((seat) => seat.isRequired && seat.state !== wire.SeatState.Ready);
  if (awaited.length === 0) return `Waiting for ${waitingFor} more to join`;
  return `Waiting for ${awaited.map((seat) => seat.name ?? "").join(", ")}`;
}

/** What stands between the user and a running battle; empty if nothing does. */
export function describePhase(status: wire.MatchStatusT): string {
  const limit = status.phaseLeftMs > 0 ? ` (${inSeconds(status.phaseLeftMs)})` : "";
  if (status.phase === wire.Phase.Waiting) return describeWait(status) + limit;
  if (status.phase !== wire.Phase.Paused || status.playback !== null) return "";
  const seat = status.pausedBy === null ? undefined : status.seats.at(status.pausedBy);
  return `Paused by ${seat === undefined ? "the operator" : (seat.name ?? "")}${limit}`;
}

export function describeEnd({ cause, winner, tick, detail }: wire.MatchEndT): string {
  if ((winner ?? "") !== "") return `Victory for ${winner ?? ""}`;
  if (cause === wire.EndCause.Decided) return "A draw";
  if (cause === wire.EndCause.Desync) return `A desync ended the match at tick ${tick}`;
  return [`The match ended at tick ${tick}`, detail ?? ""].filter(Boolean).join(": ");
}

function describeSeat({ state, player, graceLeftMs }: wire.SeatStatusT): string {
  if (state === wire.SeatState.Empty) return "";
  if (state === wire.SeatState.Ready) return player ?? "";
  if (state === wire.SeatState.Away) return `away, ${inSeconds(graceLeftMs)}`;
  return wire.SeatState[state].toLowerCase();
}

function resultRow(seat: wire.SeatResultT): HTMLElement {
  const outcome = wire.SeatOutcome[seat.outcome].toLowerCase();
  const cells = [seat.name ?? "", seat.player ?? "", outcome, formatCount(seat.unitsAlive)];
  return make("tr", "", ...cells.map((cell) => make("td", "", cell)));
}

export class MatchPanel {
  private readonly readyButton = byId("ready", HTMLButtonElement);
  private readonly pauseButton = byId("pause-match", HTMLButtonElement);
  private ready = false;
  private paused = false;

  constructor(private readonly controls: MatchControls) {
    this.readyButton.addEventListener("click", () => {
      controls.setReady(!this.ready);
    });
    this.pauseButton.addEventListener("click", () => {
      this.togglePause();
    });
  }

  togglePause(): void {
    if (!this.pauseButton.hidden) this.controls.setPaused(!this.paused);
  }

  update(status: wire.MatchStatusT, seat: number | undefined): void {
    const own = seat === undefined || status.playback !== null ? undefined : status.seats.at(seat);
    this.ready = own?.state === wire.SeatState.Ready;
    this.paused = status.phase === wire.Phase.Paused;
    this.readyButton.hidden = own?.isRequired !== true || status.phase !== wire.Phase.Waiting;
    setText("ready", this.ready ? "Not ready" : "Ready");
    const mayToggle = this.paused ? status.pausedBy === seat : status.phase === wire.Phase.Playing;
    this.pauseButton.hidden = own === undefined || !mayToggle;
    this.pauseButton.disabled = !this.paused && own?.pausesLeft === 0;
    setText("pause-match", this.paused ? "Resume" : `Pause (${own?.pausesLeft ?? 0} left)`);
    status.seats.forEach((each, index) => {
      // The rows come with the first frame.
      if (document.getElementById(`seat-${index}`)) setText(`seat-${index}`, describeSeat(each));
    });
  }

  showResult(end: wire.MatchEndT | undefined): void {
    this.readyButton.hidden = this.pauseButton.hidden = true;
    byId("result", HTMLElement).hidden = end === undefined;
    byId("outcomes", HTMLElement).replaceChildren(...(end?.seats.map(resultRow) ?? []));
  }
}
