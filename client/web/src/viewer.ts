import { Client, type OrderOutcome, wallClockS } from "phalanx-client";
import {
  EndCause,
  type MatchEndT,
  NoticeKind,
  type NoticeT,
  type OrderT,
  PauseRefusal,
} from "phalanx-client/wire";

import { interestIn } from "./interest";
import { Screen } from "./screen";
import { Seating } from "./seating";
import type { Settings } from "./settings";
import { type Headline, showHeadline, showNotice } from "./ui/announcements";
import { byId } from "./ui/dom";
import { describeEnd, describePhase, MatchPanel } from "./ui/match_panel";
import * as statistics from "./ui/statistics";
import { Teams } from "./ui/teams";
import { Timeline } from "./ui/timeline";
import { ScenarioWatch } from "./watch";
import { sentence } from "./words";

const RESUBSCRIBE_PERIOD_MS = 150;
const METER_PERIOD_MS = 1_000;
const SLOW_TO_JOIN_S = 3;
const PAUSE_REFUSALS = new Map([
  [PauseRefusal.NoneLeft, "You have no pauses left."],
  [PauseRefusal.NotYours, "Only whoever paused the match can resume it."],
]);

/** Joins the stream to the screen: frames go one way, and the camera's view and orders the other. */
export class Viewer {
  private readonly client: Client;
  private readonly screen: Screen;
  private readonly seating: Seating;
  private readonly watch: ScenarioWatch;
  private readonly match: MatchPanel;
  private readonly teams: Teams;
  private readonly timeline: Timeline;
  private teamNames: readonly string[] = [];
  private awaited = "";
  private connectingSinceS = wallClockS();

  constructor(
    address: URL,
    private readonly settings: Settings,
  ) {
    const client = new Client(address, { buffered: true, persistent: true, joinsLater: true });
    this.client = client;
    this.screen = new Screen(settings, {
      order: this.order.bind(this),
      shortcut: this.shortcut.bind(this),
      beforeDrawing: client.advance.bind(client),
    });
    this.seating = new Seating(client, settings.identity);
    this.watch = new ScenarioWatch(this.seating.rejoin.bind(this.seating));
    this.match = new MatchPanel(client, this.seating);
    this.teams = new Teams(client, this.seating);
    this.timeline = new Timeline(client.controlPlayback.bind(client));
    this.listen();
    setInterval(this.subscribe.bind(this), RESUBSCRIBE_PERIOD_MS);
    this.subscribe();
    this.meter(wallClockS(), 0, 0);
  }

  private listen(): void {
    const { client, screen } = this;
    client.on("joined", ({ teams }, resumed) => {
      this.awaited = "Waiting for the first frame…";
      this.teamNames = teams;
      if (!resumed) screen.dismissCommander();
    });
    client.on("connection", () => (this.connectingSinceS = wallClockS()));
    client.on(
      "loading",
      (share) => (this.awaited = `Loading the map… ${Math.floor(100 * share)}%`),
    );
    client.on("battle", (battle) => {
      screen.enter(battle, client.team, this.watch.isOn);
    });
    client.on("frame", (_, changes, frame) => {
      screen.absorb(frame, changes);
      if (changes.hud !== undefined) this.teams.update();
    });
    client.on("ended", () => {
      // Whoever edits a scenario wants to see it run again, not to press Ready after each save.
      if (this.watch.isOn) client.setReady(this.seating.ready);
    });
    client.on("notice", this.notice.bind(this));
    client.on("trouble", showNotice);
    client.on("pauseRefused", (refusal) => {
      showNotice(PAUSE_REFUSALS.get(refusal) ?? "The match cannot be paused now.");
    });
    for (const change of ["connection", "status", "battle", "ended"] as const) {
      client.on(change, this.refresh.bind(this));
    }
  }

  private get isRestarting(): boolean {
    const { end } = this.client;
    return this.watch.isOn && end?.cause === EndCause.Stopped && !end.ending;
  }

  private get result(): MatchEndT | undefined {
    const { end, status } = this.client;
    return this.isRestarting ? undefined : (end ?? status?.playback?.end ?? undefined);
  }

  /** Every panel that speaks of the match or the connection follows from the client's state. */
  private refresh(): void {
    const { status, connection, isJoined, end, battle } = this.client;
    const isRecording = Boolean(status?.playback);
    showHeadline(this.headline());
    this.match.update(this.result);
    this.teams.update();
    this.screen.allowOrders(end === undefined && connection !== "closed", isJoined);
    if (status !== undefined) this.timeline.update(status, battle?.setup.tickRateHz ?? 1, isJoined);
    if (status !== undefined && connection === "joined")
      statistics.showStatus(status, this.teamNames);
    else statistics.showNoConnection();
    document.body.classList.toggle("recording", isRecording);
    byId("field", HTMLElement).classList.toggle("stale", !isJoined && end === undefined);
  }

  private headline(): Headline {
    const { connection, status, battle, team } = this.client;
    if (this.isRestarting) return { title: "Starting again…" };
    if (this.result !== undefined) return describeEnd(this.result, team);
    if (connection === "closed") return { title: "" };
    if (connection === "connecting") {
      const isSlow = wallClockS() - this.connectingSinceS > SLOW_TO_JOIN_S;
      // A browser does not tell the page why a WebSocket was refused.
      return {
        title: "Connecting…",
        detail: isSlow ? "Still trying. The daemon's log may say why." : "",
      };
    }
    if (connection !== "joined") {
      const detail =
        team === undefined ? "" : "Your orders will be sent if the connection is back soon.";
      return { title: "Reconnecting…", detail };
    }
    const phase = status && describePhase(status, team !== undefined);
    return phase?.title ? phase : { title: battle === undefined ? this.awaited : "" };
  }

  private async order(order: OrderT): Promise<OrderOutcome> {
    const outcome = await this.client.order(order);
    if (outcome.fate === "sealed") statistics.showSealedOrder(outcome.tick);
    else if (this.client.end === undefined)
      showNotice(`The order was ${outcome.fate}: ${outcome.why}.`);
    return outcome;
  }

  private notice({ kind, text, team, hasPlace, xCm, yCm }: NoticeT): void {
    const place = hasPlace ? { x: xCm, y: yCm } : undefined;
    if (kind === NoticeKind.Message)
      this.screen.messages.postFromScript({ text: text ?? "", place });
    if (kind === NoticeKind.OrderFailed && team === this.client.team)
      showNotice(sentence(text ?? ""));
  }

  private shortcut(code: string): (() => void) | undefined {
    if (code === "KeyP") return this.match.togglePause.bind(this.match);
    return code === "Space" ? this.timeline.togglePause.bind(this.timeline) : undefined;
  }

  private subscribe(): void {
    const { battle } = this.client;
    const footprint = battle && this.screen.camera.footprint();
    this.client.look(interestIn(footprint, battle?.overviewOnly ?? false, this.settings));
  }

  private meter(sinceS: number, bytesThen: number, framesThen: number): void {
    setTimeout(() => {
      const { receivedBytes: bytes, receivedFrames: frames, connection } = this.client;
      const nowS = wallClockS();
      const elapsedS = nowS - sinceS;
      const roundTripS = connection === "joined" ? this.client.roundTripS : undefined;
      statistics.showRates((bytes - bytesThen) / elapsedS, (frames - framesThen) / elapsedS);
      statistics.showDelays(roundTripS, this.client.bufferDelayS);
      this.refresh();
      this.meter(nowS, bytes, frames);
    }, METER_PERIOD_MS);
  }
}
