import type { IGeneratedObject } from "flatbuffers";

import * as wire from "#schema/wire";

import { Link } from "./link";
import { type Body, decodeMessage, encodeMessage, payloadOf, text, WIRE_VERSION } from "./messages";

const PING_PERIOD_MS = 1_000;
/** How much of each new measurement enters the round-trip time. */
const ROUND_TRIP_WEIGHT = 0.25;
const SEAT_REFUSALS = [
  wire.GoodbyeReason.UnknownSeat,
  wire.GoodbyeReason.SeatTaken,
  wire.GoodbyeReason.SeatReclaimed,
  wire.GoodbyeReason.SeatForfeited,
  wire.GoodbyeReason.NotPermitted,
];
/** Trying again would change nothing. */
const FINAL_REFUSALS = [
  wire.GoodbyeReason.WrongWireVersion,
  wire.GoodbyeReason.TokenRequired,
  wire.GoodbyeReason.TokenInvalid,
  wire.GoodbyeReason.TokenExpired,
  wire.GoodbyeReason.TokenForOtherMatch,
  wire.GoodbyeReason.Kicked,
];
const PAUSE_REFUSALS = new Map([
  [wire.PauseRefusal.NoneLeft, "You have no pauses left."],
  [wire.PauseRefusal.NotYours, "Only whoever paused the match can resume it."],
]);

export interface Identity {
  readonly name: string;
  readonly seat: string | undefined;
  readonly token: string;
  /** It came with the address, and so may bring its own seat. */
  readonly tokenMayNameSeat: boolean;
}

export interface SessionListener {
  joined(welcome: wire.WelcomeT): void;
  lost(): void;
  /** The session is over, and will not try again. */
  barred(explanation: string): void;
  orderSealed(tick: number): void;
  frame(payload: Uint8Array): void;
  status(status: wire.MatchStatusT): void;
  ended(end: wire.MatchEndT): void;
  trouble(explanation: string): void;
}

/** A thin client's side of the protocol. */
export class Session {
  /** Undefined until the daemon has answered a ping. */
  roundTripS: number | undefined;
  private readonly link: Link;
  private wantedSeat: string | undefined;
  private seat: wire.SeatGrantT | undefined;
  private welcomed = false;
  private ready = false;
  private unacknowledgedFrames = 0;

  constructor(
    url: URL,
    private readonly identity: Identity,
    private readonly listener: SessionListener,
  ) {
    this.wantedSeat = identity.seat;
    this.link = new Link(url, {
      opened: () => {
        this.greet();
      },
      received: (bytes) => {
        this.receive(bytes);
      },
      closed: () => {
        this.welcomed = false;
        this.unacknowledgedFrames = 0;
        listener.lost();
      },
    });
    setInterval(() => {
      if (this.welcomed) this.send(wire.MessageBody.Ping, new wire.PingT(performance.now() >>> 0));
    }, PING_PERIOD_MS);
  }

  get receivedBytes(): number {
    return this.link.receivedBytes;
  }

  subscribe(subscription: IGeneratedObject): void {
    if (!this.welcomed) return;
    this.send(wire.MessageBody.Subscribe, new wire.SubscribeT(payloadOf(subscription)));
  }

  /** Lets the daemon send as many frames again as have come since the last call. */
  acknowledgeFrames(): void {
    for (; this.unacknowledgedFrames > 0; this.unacknowledgedFrames--) {
      this.send(wire.MessageBody.FrameAck, new wire.FrameAckT());
    }
  }

  order(order: wire.OrderT): void {
    if (!this.welcomed || this.seat === undefined) {
      this.listener.trouble("The order was not sent: there is no connection.");
      return;
    }
    const nextOpenTick = 0;
    const sequence = this.seat.nextSequence++;
    const submission = new wire.SubmitOrderT(this.seat.team, sequence, nextOpenTick);
    submission.payload = payloadOf(order);
    this.send(wire.MessageBody.SubmitOrder, submission);
  }

  /** It holds across a reconnection. */
  setReady(ready: boolean): void {
    this.ready = ready;
    if (this.welcomed) this.send(wire.MessageBody.SetReady, new wire.SetReadyT(ready));
  }

  setPaused(paused: boolean): void {
    if (this.welcomed) this.send(wire.MessageBody.SetPaused, new wire.SetPausedT(paused));
  }

  /**
   * Gives the seat up at once. A page that just closes has it kept for the grace period. False if
   * the page cannot go on to watch, since its token would bring the seat again.
   */
  leave(): boolean {
    if (this.welcomed) this.send(wire.MessageBody.Goodbye, new wire.GoodbyeT());
    this.stop("You have left the match.");
    return !this.identity.tokenMayNameSeat;
  }

  /** Each frame builds on the last, so only a new connection gives a whole picture again. */
  startOver(error: unknown): void {
    console.error(error);
    this.listener.trouble(`The daemon's stream could not be read: ${String(error)}`);
    this.link.reopen();
  }

  controlPlayback(action: wire.PlaybackAction, value = 0): void {
    if (!this.welcomed) return;
    this.send(wire.MessageBody.PlaybackControl, new wire.PlaybackControlT(action, value));
  }

  private stop(explanation: string): void {
    this.welcomed = false;
    this.link.close();
    this.listener.barred(explanation);
  }

  private send(kind: wire.MessageBody, body: Body): void {
    this.link.send(encodeMessage(kind, body));
  }

  private greet(): void {
    const hello = new wire.HelloT(WIRE_VERSION, wire.Role.Thin, this.identity.name);
    hello.seats = this.wantedSeat === undefined ? [] : [this.wantedSeat];
    hello.token = this.identity.token;
    hello.startsUnready = !this.ready;
    this.send(wire.MessageBody.Hello, hello);
  }

  private receive(bytes: Uint8Array): void {
    try {
      this.dispatch(decodeMessage(bytes));
    } catch (error) {
      this.startOver(error);
    }
  }

  private dispatch(message: wire.Message): void {
    // A frame is read where it lies. Unpacking would copy it number by number.
    if (message.bodyType() === wire.MessageBody.FrameData) {
      const frame = message.body(new wire.FrameData()) as wire.FrameData;
      this.listener.frame(frame.payloadArray() ?? new Uint8Array());
      this.unacknowledgedFrames++;
      this.link.resetBackoff();
    } else {
      this.handle(message.unpack().body);
    }
  }

  private handle(body: Body | null): void {
    if (body instanceof wire.PingT) {
      this.send(wire.MessageBody.Pong, new wire.PongT(body.stamp));
    } else if (body instanceof wire.PongT) {
      const sampleS = ((performance.now() - body.stamp) >>> 0) / 1000;
      const beforeS = this.roundTripS ?? sampleS;
      this.roundTripS = beforeS + ROUND_TRIP_WEIGHT * (sampleS - beforeS);
    } else if (body instanceof wire.PauseResultT) {
      const explanation = PAUSE_REFUSALS.get(body.refusal);
      if (explanation !== undefined) this.listener.trouble(explanation);
    } else if (body instanceof wire.WelcomeT) {
      this.welcomed = true;
      this.seat = body.seats.at(0);
      this.listener.joined(body);
    } else if (body instanceof wire.MatchStatusT) {
      this.listener.status(body);
    } else if (body instanceof wire.OrderResultT && body.refusal === wire.OrderRefusal.None) {
      this.listener.orderSealed(body.tick);
    } else if (body instanceof wire.OrderResultT) {
      const cause = text(body.detail) || wire.OrderRefusal[body.refusal] || "other";
      this.listener.trouble(`The order was refused: ${cause}`);
    } else if (body instanceof wire.MatchEndT) {
      this.ready = false; // or a tab left open would start the next match at this address
      this.listener.ended(body);
    } else if (body instanceof wire.GoodbyeT) {
      this.dismissed(body);
    }
  }

  private dismissed(goodbye: wire.GoodbyeT): void {
    const cause = text(goodbye.detail) || wire.GoodbyeReason[goodbye.reason] || "other";
    const lostSeat = SEAT_REFUSALS.includes(goodbye.reason);
    const wouldAskAgain =
      this.wantedSeat === undefined ||
      (this.identity.tokenMayNameSeat && goodbye.reason === wire.GoodbyeReason.SeatReclaimed);
    if (goodbye.reason === wire.GoodbyeReason.TokenInvalid && !this.identity.tokenMayNameSeat) {
      this.stop("This match needs a join token: add #token=… to the address.");
      return;
    }
    if (FINAL_REFUSALS.includes(goodbye.reason) || (lostSeat && wouldAskAgain)) {
      this.stop(`${goodbye.reason === wire.GoodbyeReason.Kicked ? "Kicked" : "Refused"}: ${cause}`);
      return;
    }
    if (lostSeat) {
      // Asking again would fail for ever, or snatch the seat to and fro between two tabs.
      this.wantedSeat = undefined;
      this.listener.trouble(`Watching without a seat: ${cause}`);
    } else if (
      goodbye.reason !== wire.GoodbyeReason.MatchOver &&
      goodbye.reason !== wire.GoodbyeReason.Left
    ) {
      this.listener.trouble(`The daemon closed the connection: ${cause}`);
    }
    this.link.reopen();
  }
}
