import * as wire from "#schema/wire";

import { wallClockS } from "../battle/clock.js";
import { Emitter } from "../emitter.js";
import type { CloseReason, Connection, Events } from "../events.js";
import { type OrderOutcome, Outbox } from "../orders/outbox.js";
import { ReconnectingSocket } from "./reconnecting_socket.js";
import { type Body, decodeMessage, encodeMessage, WIRE_VERSION } from "./messages.js";

const PING_PERIOD_MS = 1_000;
/** How much of each new measurement enters the round-trip time. */
const ROUND_TRIP_WEIGHT = 0.25;
const PATIENCE_S = 30;
/** Trying again would change nothing, or would snatch a seat to and fro between two clients. */
const FINAL_REASONS = [
  wire.GoodbyeReason.WrongWireVersion,
  wire.GoodbyeReason.TokenRequired,
  wire.GoodbyeReason.TokenInvalid,
  wire.GoodbyeReason.TokenExpired,
  wire.GoodbyeReason.TokenForOtherMatch,
  wire.GoodbyeReason.NotPermitted,
  wire.GoodbyeReason.UnknownSeat,
  wire.GoodbyeReason.SeatTaken,
  wire.GoodbyeReason.SeatReclaimed,
  wire.GoodbyeReason.SeatForfeited,
  wire.GoodbyeReason.Kicked,
];

export interface Identity {
  readonly name?: string;
  /** A seat, or an alliance for its first free one. With none: the token's seat, or a spectator. */
  readonly seat?: string;
  /** A join token. On an open daemon, any text that lets this player take its seat back. */
  readonly token?: string;
  /** With false, play waits for `setReady(true)`. */
  readonly ready?: boolean;
}

export function randomToken(): string {
  // Node.js 18 has no global `crypto`.
  const bits = (): number =>
    "crypto" in globalThis
      ? crypto.getRandomValues(new Uint32Array(1))[0]
      : Math.floor(Math.random() * 2 ** 32);
  return Array.from({ length: 4 }, bits).join("-");
}

/** A thin client's side of the protocol, but for its frames. */
export abstract class Session extends Emitter<Events> {
  connection: Connection = "closed";
  /** The seat's team; undefined for a spectator. */
  team: number | undefined;
  status: wire.MatchStatusT | undefined;
  end: wire.MatchEndT | undefined;
  /** Undefined until the daemon has answered a ping. */
  roundTripS: number | undefined;
  protected readonly socket: ReconnectingSocket;
  private readonly outbox = new Outbox((submission) => {
    this.send(wire.MessageBody.SubmitOrder, submission);
  });
  private identity: Identity = {};
  /** The match and the seat of the last connection. */
  private last: { readonly runId: number; readonly team: number | undefined } | undefined;
  private heardS = 0;
  private pingTimer: ReturnType<typeof setInterval> | undefined;

  /** A persistent session never gives up, and after one match waits for the next. */
  protected constructor(
    url: URL,
    private readonly persistent: boolean,
  ) {
    super();
    this.socket = new ReconnectingSocket(url, {
      opened: this.greet.bind(this),
      received: this.receive.bind(this),
      quiet: () => {
        if (this.connection === "joined") this.become("quiet");
      },
      closed: this.lose.bind(this),
    });
  }

  get receivedBytes(): number {
    return this.socket.receivedBytes;
  }

  get isJoined(): boolean {
    return this.connection === "joined" || this.connection === "quiet";
  }

  /** Connects afresh. A seat that it held is kept for the grace period. */
  join(identity: Identity = {}): void {
    this.outbox.loseAll("the client joined again");
    this.identity =
      identity.seat === undefined
        ? identity
        : { ...identity, token: identity.token ?? randomToken() };
    this.team = undefined;
    this.heardS = wallClockS();
    this.socket.open();
    clearInterval(this.pingTimer);
    this.pingTimer = setInterval(() => {
      this.send(wire.MessageBody.Ping, new wire.PingT(performance.now() >>> 0));
    }, PING_PERIOD_MS);
    this.become("connecting");
  }

  /** It is applied at most once, and is sent again if a connection was lost with it. */
  order(order: wire.OrderT): Promise<OrderOutcome> {
    const isOver = this.connection === "closed" || this.end !== undefined;
    if (isOver) return Promise.resolve({ fate: "lost", why: "the client is not in a match" });
    if (this.isJoined && this.team === undefined) {
      const refusal = wire.OrderRefusal.NotSeated;
      return Promise.resolve({ fate: "refused", refusal, why: "a spectator gives no orders" });
    }
    return this.outbox.add(order, wallClockS());
  }

  /** It holds across a reconnection. */
  setReady(ready: boolean): void {
    this.identity = { ...this.identity, ready };
    this.send(wire.MessageBody.SetReady, new wire.SetReadyT(ready));
  }

  setPaused(paused: boolean): void {
    this.send(wire.MessageBody.SetPaused, new wire.SetPausedT(paused));
  }

  controlPlayback(action: wire.PlaybackAction, value = 0): void {
    this.send(wire.MessageBody.PlaybackControl, new wire.PlaybackControlT(action, value));
  }

  /** Gives the seat up at once, which may forfeit the match. */
  leave(): void {
    this.send(wire.MessageBody.Goodbye, new wire.GoodbyeT());
    this.stop({ reason: wire.GoodbyeReason.Left, detail: "the client left" });
  }

  /** Disconnects, and the seat is kept for the grace period. */
  close(): void {
    this.stop({ reason: wire.GoodbyeReason.ConnectionLost, detail: "the client was closed" });
  }

  protected abstract receiveFrame(payload: Uint8Array): void;

  protected send(kind: wire.MessageBody, body: Body): void {
    if (this.isJoined) this.socket.send(encodeMessage(kind, body));
  }

  /** Undefined if `read` throws. Each frame builds on the last, so it then connects again. */
  protected guarded<T>(read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      this.emit("trouble", `The daemon's stream could not be read: ${String(error)}`);
      this.socket.reopen();
      return undefined;
    }
  }

  private become(state: Connection): void {
    if (state === this.connection) return;
    this.connection = state;
    this.emit("connection", state);
  }

  private stop(closing: CloseReason): void {
    if (this.connection === "closed") return;
    this.socket.close();
    clearInterval(this.pingTimer);
    this.outbox.loseAll(closing.detail);
    this.become("closed");
    this.emit("closed", closing);
  }

  private lose(): void {
    this.outbox.suspend(wallClockS());
    if (this.isJoined) this.become("reconnecting");
    if (this.persistent || wallClockS() - this.heardS < PATIENCE_S) return;
    const detail = `no daemon has answered for ${PATIENCE_S} s`;
    this.stop({ reason: wire.GoodbyeReason.ConnectionLost, detail });
  }

  private greet(): void {
    const { name, seat, token, ready } = this.identity;
    const hello = new wire.HelloT(WIRE_VERSION, wire.Role.Thin, name ?? "script");
    hello.seats = seat === undefined ? [] : [seat];
    hello.token = token ?? null;
    hello.startsUnready = ready === false;
    hello.keepsReadiness = hello.wantsNotices = true;
    this.socket.send(encodeMessage(wire.MessageBody.Hello, hello));
  }

  private receive(bytes: Uint8Array): void {
    if (this.connection === "quiet") this.become("joined");
    if (this.isJoined) this.heardS = wallClockS();
    const body = this.guarded(() => {
      const message = decodeMessage(bytes);
      if (message.bodyType() !== wire.MessageBody.FrameData) return message.unpack().body;
      // A frame is read where it lies. Unpacking would copy it number by number.
      const frame = message.body(new wire.FrameData()) as wire.FrameData;
      return frame.payloadArray() ?? new Uint8Array();
    });
    if (body instanceof Uint8Array) this.receiveFrame(body);
    else this.handle(body);
  }

  private handle(body: Body | null | undefined): void {
    if (body instanceof wire.PingT) {
      this.socket.send(encodeMessage(wire.MessageBody.Pong, new wire.PongT(body.stamp)));
    } else if (body instanceof wire.PongT) {
      const sampleS = ((performance.now() - body.stamp) >>> 0) / 1000;
      const beforeS = this.roundTripS ?? sampleS;
      this.roundTripS = beforeS + ROUND_TRIP_WEIGHT * (sampleS - beforeS);
    } else if (body instanceof wire.PauseResultT) {
      if (body.refusal !== wire.PauseRefusal.None) this.emit("pauseRefused", body.refusal);
    } else if (body instanceof wire.WelcomeT) {
      this.welcomed(body);
    } else if (body instanceof wire.MatchStatusT) {
      this.status = body;
      this.emit("status", body);
    } else if (body instanceof wire.OrderResultT) {
      this.outbox.answer(body);
    } else if (body instanceof wire.NoticeT) {
      this.emit("notice", body);
    } else if (body instanceof wire.MatchEndT) {
      this.ended(body);
    } else if (body instanceof wire.GoodbyeT) {
      this.dismissed(body);
    }
  }

  private welcomed(welcome: wire.WelcomeT): void {
    const grant = welcome.seats.at(0);
    const resumed = welcome.runId === this.last?.runId && grant?.team === this.last.team;
    if (grant === undefined) this.outbox.loseAll("a spectator gives no orders");
    else if (this.team !== undefined && !resumed)
      this.outbox.loseAll("the match has started again");
    this.last = { runId: welcome.runId, team: grant?.team };
    this.team = grant?.team;
    this.end = this.status = undefined;
    this.become("joined");
    this.emit("joined", welcome, resumed);
    if (grant !== undefined) this.outbox.resume(grant, wallClockS());
  }

  private ended(end: wire.MatchEndT): void {
    // A daemon that lingers tells each new connection again.
    if (this.end !== undefined) return;
    this.end = end;
    // Or a tab left open would start the next match at this address.
    this.identity = { ...this.identity, ready: false };
    this.outbox.loseAll("the match has ended");
    this.emit("ended", end);
  }

  private dismissed({ reason, detail }: wire.GoodbyeT): void {
    const isOver = reason === wire.GoodbyeReason.MatchOver;
    const closing = { reason, detail: detail ?? wire.GoodbyeReason[reason] };
    if (FINAL_REASONS.includes(reason) || (isOver && !this.persistent)) {
      this.stop(closing);
      return;
    }
    if (!isOver) this.emit("trouble", `The daemon closed the connection: ${closing.detail}`);
    this.socket.reopen();
  }
}
