import { EndCause, type MatchEndT, type MatchStatusT } from "#schema/wire";

import { Battle } from "./battle/battle";
import { wallClockS } from "./battle/clock";
import { FrameDecoder } from "./frames/decoder";
import type { Setup } from "./frames/setup";
import { text } from "./net/messages";
import { Session, type SessionListener } from "./net/session";
import { subscriptionFor } from "./net/subscription";
import { Screen } from "./screen";
import type { Settings } from "./settings";
import * as overlay from "./ui/overlay";

const RESUBSCRIBE_PERIOD_MS = 150;
const METER_PERIOD_MS = 1_000;

function describeEnd({ cause, winner, tick }: MatchEndT): string {
  if (text(winner) !== "") return `Victory for ${text(winner)}`;
  if (cause === EndCause.Decided) return "A draw";
  if (cause === EndCause.Desync) return `A desync ended the match at tick ${tick}`;
  return `The match ended at tick ${tick}`;
}

/** Joins the stream to the screen: frames go one way, and the camera's view and orders the other. */
export class Viewer implements SessionListener {
  private readonly session: Session;
  private readonly screen: Screen;
  private decoder = new FrameDecoder();
  private battle: Battle | undefined;
  private teams: readonly string[] = [];
  private seat: number | undefined;
  private result: string | undefined;
  private subscribedTo = "";
  private frames = 0;

  constructor(
    streamUrl: URL,
    private readonly settings: Settings,
  ) {
    this.screen = new Screen(settings, {
      order: (order) => {
        this.session.order(order);
      },
      controlPlayback: (action, value) => {
        this.session.controlPlayback(action, value);
      },
      readyForFrames: () => {
        this.session.acknowledgeFrames();
      },
    });
    this.session = new Session(streamUrl, settings.identity, this);
    setInterval(() => {
      this.subscribe();
    }, RESUBSCRIBE_PERIOD_MS);
    this.meter(wallClockS(), 0, 0);
  }

  joined(teams: readonly string[], seat: number | undefined): void {
    this.decoder = new FrameDecoder();
    this.battle = undefined;
    this.teams = teams;
    this.seat = seat;
    this.result = undefined;
    this.subscribedTo = "";
    this.subscribe();
  }

  lost(): void {
    overlay.showBanner(this.result ?? "Reconnecting…");
  }

  frame(payload: Uint8Array): void {
    const frame = this.decoder.decode(payload);
    const battle = this.battleOf(frame.setup);
    this.screen.absorb(frame, battle.update(frame, wallClockS()));
    this.frames++;
  }

  status(status: MatchStatusT): void {
    overlay.showStatus(status, this.teams);
    this.screen.timeline.update(status, this.battle?.setup.tickRateHz ?? 1);
    if (status.waitingFor > 0) overlay.showBanner(`Waiting for ${status.waitingFor} more to join`);
    else overlay.showBanner(this.result ?? (this.battle ? "" : "Waiting for the first frame…"));
  }

  ended(end: MatchEndT): void {
    this.result = describeEnd(end);
    overlay.showBanner(this.result);
  }

  trouble(explanation: string): void {
    overlay.showNotice(explanation);
  }

  private battleOf(setup: Setup): Battle {
    if (this.battle?.setup !== setup) {
      this.battle = new Battle(setup);
      this.screen.enter(this.battle, this.seat);
    }
    return this.battle;
  }

  /** Tells the daemon what the camera sees, if that has changed. */
  private subscribe(): void {
    const { camera } = this.screen;
    const overviewOnly = this.battle?.overviewOnly ?? false;
    const footprint = this.battle === undefined ? undefined : camera.footprint();
    const interest = JSON.stringify([footprint, overviewOnly]);
    if (interest === this.subscribedTo) return;
    this.subscribedTo = interest;
    this.session.subscribe(subscriptionFor({ ...this.settings, footprint, overviewOnly }));
  }

  private meter(sinceS: number, bytesThen: number, framesThen: number): void {
    setTimeout(() => {
      const [nowS, bytes, frames] = [wallClockS(), this.session.receivedBytes, this.frames];
      const elapsedS = nowS - sinceS;
      overlay.showRates((bytes - bytesThen) / elapsedS, (frames - framesThen) / elapsedS);
      this.meter(nowS, bytes, frames);
    }, METER_PERIOD_MS);
  }
}
