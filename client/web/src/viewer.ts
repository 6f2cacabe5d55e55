import type { Frame } from "#schema/frames";
import { type MatchEndT, type MatchStatusT, Pace, Phase, type WelcomeT } from "#schema/wire";

import { Battle } from "./battle/battle";
import { Clock, wallClockS } from "./battle/clock";
import { Terrain } from "./battle/terrain";
import { type DecodedFrame, FrameDecoder, openFrame } from "./frames/decoder";
import { Session, type SessionListener } from "./net/session";
import { subscriptionFor } from "./net/subscription";
import { Screen } from "./screen";
import type { Settings } from "./settings";
import { describeEnd, describePhase } from "./ui/match_panel";
import * as overlay from "./ui/overlay";

const RESUBSCRIBE_PERIOD_MS = 150;
const METER_PERIOD_MS = 1_000;

/** Joins the stream to the screen: frames go one way, and the camera's view and orders the other. */
export class Viewer implements SessionListener {
  private readonly session: Session;
  private readonly screen: Screen;
  private decoder = new FrameDecoder();
  private clock = new Clock(0);
  /** The jitter buffer. Frames are acknowledged as the page draws, which bounds it. */
  private waiting: Frame[] = [];
  private battle: Battle | undefined;
  private teams: readonly string[] = [];
  private seat: number | undefined;
  private result: string | undefined;
  private awaited = "";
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
      setReady: (ready) => {
        this.session.setReady(ready);
      },
      setPaused: (paused) => {
        this.session.setPaused(paused);
      },
      leave: () => this.session.leave(),
      beforeDrawing: (nowS) => {
        this.session.acknowledgeFrames();
        this.showDueFrames(nowS);
      },
    });
    this.session = new Session(streamUrl, settings.identity, this);
    setInterval(() => {
      this.subscribe();
    }, RESUBSCRIBE_PERIOD_MS);
    this.meter(wallClockS(), 0, 0);
  }

  joined({ teams, seats, pace, tickRateHz }: WelcomeT): void {
    this.clock = new Clock(pace === Pace.Realtime ? tickRateHz : 0);
    this.waiting = [];
    this.screen.match.showResult(undefined);
    this.decoder = new FrameDecoder();
    this.battle = undefined;
    this.awaited = "Waiting for the first frame…";
    this.teams = teams;
    this.seat = seats.at(0)?.team;
    this.result = undefined;
    this.subscribedTo = "";
    this.subscribe();
  }

  lost(): void {
    // A browser does not tell the page why a WebSocket was refused.
    const neverJoined = "Cannot join yet; trying again. The daemon's log may say why.";
    overlay.showBanner(this.result ?? (this.teams.length > 0 ? "Reconnecting…" : neverJoined));
  }

  barred(explanation: string): void {
    overlay.showBanner(explanation);
  }

  frame(payload: Uint8Array): void {
    const frame = openFrame(payload);
    if (frame.mapOnly()) {
      const progress = this.decoder.decode(frame).map?.progress ?? 0;
      this.awaited = `Loading the map… ${Math.floor(100 * progress)}%`;
      return;
    }
    this.clock.arrived(frame.tick(), wallClockS());
    this.waiting.push(frame);
    this.frames++;
  }

  status(status: MatchStatusT): void {
    this.clock.setPace(status.phase === Phase.Paused, status.speedPercent);
    overlay.showStatus(status, this.teams);
    this.screen.timeline.update(status, this.battle?.setup.tickRateHz ?? 1);
    this.screen.match.update(status, this.seat);
    const hindrance = describePhase(status) || (this.battle ? "" : this.awaited);
    overlay.showBanner(this.result ?? hindrance);
  }

  orderSealed(tick: number): void {
    overlay.showSealedOrder(tick);
  }

  ended(end: MatchEndT): void {
    this.result = describeEnd(end);
    overlay.showBanner(this.result);
    this.screen.match.showResult(end);
  }

  trouble(explanation: string): void {
    overlay.showNotice(explanation);
  }

  private showDueFrames(nowS: number): void {
    this.clock.advance(nowS);
    try {
      while (this.waiting.length > 0 && this.clock.isDue(this.waiting[0].tick())) {
        const frame = this.decoder.decode(this.waiting.splice(0, 1)[0]);
        const battle = this.battleOf(frame);
        this.screen.absorb(frame, battle.update(frame));
      }
    } catch (error) {
      this.waiting = [];
      this.session.startOver(error);
    }
  }

  private battleOf({ setup, map }: DecodedFrame): Battle {
    if (this.battle?.setup !== setup) {
      this.battle = new Battle(setup, new Terrain(map), this.clock);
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
      overlay.showDelays(this.session.roundTripS, this.clock.delayS);
      this.meter(nowS, bytes, frames);
    }, METER_PERIOD_MS);
  }
}
