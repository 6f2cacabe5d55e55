import type { IGeneratedObject } from "flatbuffers";

import * as wire from "#schema/wire";

import { Link } from "./link";
import { type Body, decodeMessage, encodeMessage, payloadOf, text, WIRE_VERSION } from "./messages";

/** A browser buffers a socket without limit, so the daemon may run only this many frames ahead. */
const FRAME_WINDOW = 3;
const SEAT_REFUSALS = [
  wire.GoodbyeReason.UnknownSeat,
  wire.GoodbyeReason.SeatTaken,
  wire.GoodbyeReason.SeatReclaimed,
];

export interface Identity {
  readonly name: string;
  readonly seat: string | undefined;
  readonly token: string;
}

export interface SessionListener {
  joined(teams: readonly string[], seat: number | undefined): void;
  lost(): void;
  frame(payload: Uint8Array): void;
  status(status: wire.MatchStatusT): void;
  ended(end: wire.MatchEndT): void;
  trouble(explanation: string): void;
}

/** A thin client's side of the protocol. */
export class Session {
  private readonly link: Link;
  private wantedSeat: string | undefined;
  private seat: wire.SeatGrantT | undefined;
  private welcomed = false;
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

  controlPlayback(action: wire.PlaybackAction, value = 0): void {
    if (!this.welcomed) return;
    this.send(wire.MessageBody.PlaybackControl, new wire.PlaybackControlT(action, value));
  }

  private send(kind: wire.MessageBody, body: Body): void {
    this.link.send(encodeMessage(kind, body));
  }

  private greet(): void {
    const hello = new wire.HelloT(WIRE_VERSION, wire.Role.Thin, this.identity.name);
    hello.seats = this.wantedSeat === undefined ? [] : [this.wantedSeat];
    hello.token = this.identity.token;
    hello.frameWindow = FRAME_WINDOW;
    this.send(wire.MessageBody.Hello, hello);
  }

  private receive(bytes: Uint8Array): void {
    try {
      this.dispatch(decodeMessage(bytes));
    } catch (error) {
      // Each frame builds on the last, so only a new connection gives a whole picture again.
      console.error(error);
      this.listener.trouble(`The daemon's stream could not be read: ${String(error)}`);
      this.link.reopen();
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
    } else if (body instanceof wire.WelcomeT) {
      this.welcomed = true;
      this.seat = body.seats.at(0);
      this.listener.joined(body.teams, this.seat?.team);
    } else if (body instanceof wire.MatchStatusT) {
      this.listener.status(body);
    } else if (body instanceof wire.OrderResultT && body.refusal !== wire.OrderRefusal.None) {
      const cause = text(body.detail) || wire.OrderRefusal[body.refusal];
      this.listener.trouble(`The order was refused: ${cause}`);
    } else if (body instanceof wire.MatchEndT) {
      this.listener.ended(body);
    } else if (body instanceof wire.GoodbyeT) {
      this.dismissed(body);
    }
  }

  private dismissed(goodbye: wire.GoodbyeT): void {
    const cause = text(goodbye.detail) || wire.GoodbyeReason[goodbye.reason];
    if (SEAT_REFUSALS.includes(goodbye.reason)) {
      // Asking again would fail for ever, or snatch the seat to and fro between two tabs.
      this.wantedSeat = undefined;
      this.listener.trouble(`Watching without a seat: ${cause}`);
    } else if (goodbye.reason !== wire.GoodbyeReason.MatchOver) {
      this.listener.trouble(`The daemon closed the connection: ${cause}`);
    }
    this.link.reopen();
  }
}
