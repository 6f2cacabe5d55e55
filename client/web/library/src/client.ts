import type { Frame } from "#schema/frames";
import * as wire from "#schema/wire";

import { Battle } from "./battle/battle.js";
import { Clock, wallClockS } from "./battle/clock.js";
import { Terrain } from "./battle/terrain.js";
import { FrameDecoder, openFrame } from "./frames/decoder.js";
import { payloadOf } from "./net/messages.js";
import { type Identity, Session } from "./net/session.js";
import { type Interest, subscriptionFor } from "./net/subscription.js";

export interface ClientOptions extends Identity {
  /** Frames wait in the jitter buffer for `advance`. Otherwise each is shown as it comes. */
  readonly buffered?: boolean;
  /** It never gives up connecting, and after one match waits for the next at the same address. */
  readonly persistent?: boolean;
  /** It does not connect until `join` is called. */
  readonly joinsLater?: boolean;
}

/** `address` is the daemon's `--http` address, as `HOST:PORT` or a URL of its page or its stream. */
export function streamUrl(address: string | URL): URL {
  const text = String(address);
  const url = new URL("stream", text.includes("://") ? text : `http://${text}`);
  url.protocol = url.protocol.replace("http", "ws");
  return url;
}

/** A player or a spectator of one daemon. It connects at once, and again whenever it must. */
export class Client extends Session {
  /** As the frames have shown it so far. Each connection has a new one. */
  battle: Battle | undefined;
  receivedFrames = 0;
  private readonly buffered: boolean;
  private decoder = new FrameDecoder();
  private clock = new Clock(0);
  /** The jitter buffer. Frames are acknowledged in `advance`, which bounds it. */
  private waiting: Frame[] = [];
  private unacknowledgedFrames = 0;
  private interest: Interest = {};

  constructor(address: string | URL, options: ClientOptions = {}) {
    super(streamUrl(address), options.persistent ?? false);
    this.buffered = options.buffered ?? false;
    this.on("joined", this.startStream.bind(this));
    this.on("status", ({ phase, speedPercent }) => {
      this.clock.setPace(phase === wire.Phase.Paused, speedPercent);
    });
    if (options.joinsLater !== true) this.join(options);
  }

  /** How long frames wait to be shown, on average. */
  get bufferDelayS(): number {
    return this.clock.delayS;
  }

  /** The match's end. It rejects, with the daemon's words, if the client closes before that. */
  finished(): Promise<wire.MatchEndT> {
    return new Promise((resolve, reject) => {
      if (this.end !== undefined) resolve(this.end);
      if (this.connection === "closed") reject(new Error("the client is closed"));
      this.on("ended", resolve);
      this.on("closed", (closing) => {
        reject(new Error(closing.detail, { cause: closing }));
      });
    });
  }

  /** Chooses what is streamed from now on. By default that is the whole field, 20 times a second. */
  look(interest: Interest): void {
    if (JSON.stringify(interest) === JSON.stringify(this.interest)) return;
    this.interest = interest;
    this.subscribe();
  }

  /** Shows the frames that are due, and asks for more. A buffered client calls it as it draws. */
  advance(nowS = wallClockS()): void {
    for (; this.unacknowledgedFrames > 0; this.unacknowledgedFrames--) {
      this.send(wire.MessageBody.FrameAck, new wire.FrameAckT());
    }
    this.clock.advance(nowS);
    while (this.waiting.length > 0 && this.clock.isDue(this.waiting[0].tick())) {
      this.show(this.waiting.splice(0, 1)[0]);
    }
  }

  protected receiveFrame(payload: Uint8Array): void {
    const frame = this.guarded(() => openFrame(payload));
    if (frame === undefined) return;
    this.unacknowledgedFrames++;
    if (frame.mapOnly()) {
      this.emit("loading", this.guarded(() => this.decoder.decode(frame))?.map?.progress ?? 0);
    } else {
      this.clock.arrived(frame.tick(), wallClockS());
      this.waiting.push(frame);
      this.receivedFrames++;
    }
    if (!this.buffered) this.advance();
  }

  private startStream({ pace, tickRateHz }: wire.WelcomeT): void {
    this.clock = new Clock(this.buffered && pace === wire.Pace.Realtime ? tickRateHz : 0);
    this.decoder = new FrameDecoder();
    this.waiting = [];
    this.unacknowledgedFrames = 0;
    this.battle = undefined;
    this.subscribe();
  }

  private subscribe(): void {
    const payload = payloadOf(subscriptionFor(this.interest));
    this.send(wire.MessageBody.Subscribe, new wire.SubscribeT(payload));
  }

  private show(table: Frame): void {
    const shown = this.guarded(() => {
      const frame = this.decoder.decode(table);
      const battle = this.battle ?? new Battle(frame.setup, new Terrain(frame.map), this.clock);
      return { frame, battle, changes: battle.update(frame) };
    });
    if (shown === undefined) {
      this.waiting = [];
      return;
    }
    this.socket.resetBackoff();
    if (this.battle === undefined) this.emit("battle", (this.battle = shown.battle));
    this.emit("frame", shown.battle, shown.changes, shown.frame);
  }
}
