import { Client, type Closure, wallClockS } from "phalanx-client";
import { GoodbyeReason, PauseRefusal } from "phalanx-client/wire";

import { interestIn } from "./interest";
import { Screen } from "./screen";
import type { Settings } from "./settings";
import { describeEnd, describePhase } from "./ui/match_panel";
import * as overlay from "./ui/overlay";

const RESUBSCRIBE_PERIOD_MS = 150;
const METER_PERIOD_MS = 1_000;
const SEAT_REFUSALS = [
  GoodbyeReason.UnknownSeat,
  GoodbyeReason.SeatTaken,
  GoodbyeReason.SeatReclaimed,
  GoodbyeReason.SeatForfeited,
];
const PAUSE_REFUSALS = new Map([
  [PauseRefusal.NoneLeft, "You have no pauses left."],
  [PauseRefusal.NotYours, "Only whoever paused the match can resume it."],
]);

/** Joins the stream to the screen: frames go one way, and the camera's view and orders the other. */
export class Viewer {
  private readonly client: Client;
  private readonly screen: Screen;
  private teams: readonly string[] = [];
  private awaited = "";

  constructor(
    address: URL,
    private readonly settings: Settings,
  ) {
    const options = { ...settings.identity, ready: false, buffered: true, persistent: true };
    const client = (this.client = new Client(address, options));
    const screen = (this.screen = new Screen(settings, {
      order: (order) => {
        void client.order(order).then((outcome) => {
          if (outcome.fate === "sealed") overlay.showSealedOrder(outcome.tick ?? 0);
          else overlay.showNotice(`The order was ${outcome.fate}: ${outcome.why}`);
        });
      },
      controlPlayback: client.controlPlayback.bind(client),
      setReady: client.setReady.bind(client),
      setPaused: client.setPaused.bind(client),
      leave: () => {
        client.leave();
        return !settings.identity.tokenMayNameSeat;
      },
      beforeDrawing: client.advance.bind(client),
    }));
    client.on("joined", ({ teams }) => {
      screen.match.showResult(undefined);
      this.awaited = "Waiting for the first frame…";
      this.teams = teams;
    });
    client.on("connection", (state) => {
      if (state === "reconnecting" && !client.end) overlay.showBanner("Reconnecting…");
    });
    client.on("closed", this.closed.bind(this));
    client.on(
      "loading",
      (share) => (this.awaited = `Loading the map… ${Math.floor(100 * share)}%`),
    );
    client.on("status", (status) => {
      overlay.showStatus(status, this.teams);
      screen.timeline.update(status, client.battle?.setup.tickRateHz ?? 1);
      screen.match.update(status, client.team);
      const hindrance = describePhase(status) || (client.battle ? "" : this.awaited);
      overlay.showBanner(client.end ? describeEnd(client.end) : hindrance);
    });
    client.on("ended", (end) => {
      overlay.showBanner(describeEnd(end));
      screen.match.showResult(end);
    });
    client.on("trouble", overlay.showNotice);
    client.on("pauseRefused", (refusal) => {
      overlay.showNotice(PAUSE_REFUSALS.get(refusal) ?? "The match cannot be paused now.");
    });
    client.on("battle", (battle) => {
      screen.enter(battle, client.team);
    });
    client.on("frame", (_, changes, frame) => {
      screen.absorb(frame, changes);
    });
    setInterval(this.subscribe.bind(this), RESUBSCRIBE_PERIOD_MS);
    this.subscribe();
    this.meter(wallClockS(), 0, 0);
  }

  private closed({ reason, detail }: Closure): void {
    const { name, tokenMayNameSeat } = this.settings.identity;
    if (reason === GoodbyeReason.Left) {
      overlay.showBanner("You have left the match.");
    } else if (reason === GoodbyeReason.TokenInvalid && !tokenMayNameSeat) {
      overlay.showBanner("This match needs a join token: add #token=… to the address.");
    } else if (SEAT_REFUSALS.includes(reason) && !tokenMayNameSeat) {
      overlay.showNotice(`Watching without a seat: ${detail}`);
      this.client.join({ name });
    } else {
      overlay.showBanner(`Refused: ${detail}`);
    }
  }

  private subscribe(): void {
    const { battle } = this.client;
    const footprint = battle && this.screen.camera.footprint();
    this.client.look(interestIn(footprint, battle?.overviewOnly ?? false, this.settings));
  }

  private meter(sinceS: number, bytesThen: number, framesThen: number): void {
    setTimeout(() => {
      const { receivedBytes: bytes, receivedFrames: frames } = this.client;
      const nowS = wallClockS();
      const elapsedS = nowS - sinceS;
      overlay.showRates((bytes - bytesThen) / elapsedS, (frames - framesThen) / elapsedS);
      overlay.showDelays(this.client.roundTripS, this.client.bufferDelayS);
      this.meter(nowS, bytes, frames);
    }, METER_PERIOD_MS);
  }
}
