// Keeps each order until its fate is known; docs/protocol.md, "After a lost connection", has the rules.
import {
  OrderRefusal,
  type OrderResultT,
  type OrderT,
  type SeatGrantT,
  SubmitOrderT,
} from "#schema/wire";

import { payloadOf } from "../net/messages.js";

/** By default the daemon takes 512 at once, and all of these may have to be sent again together. */
const MAX_WAITING_ORDERS = 500;
const RECENT_RESULTS = 64;
/** An older order would surprise its player more than its loss does. */
const FRESH_FOR_S = 15;
const NEXT_OPEN_TICK = 0;

export type OrderOutcome =
  /** The tick is unknown if its answer was lost and over 64 others have been given since. */
  | { readonly fate: "sealed"; readonly tick: number | undefined }
  | { readonly fate: "refused"; readonly refusal: OrderRefusal; readonly why: string }
  /** The daemon never confirmed it, and it will not be sent again. */
  | { readonly fate: "lost"; readonly why: string };

const STALE: OrderOutcome = { fate: "lost", why: "the connection was down for too long" };

interface Waiting {
  readonly order: OrderT;
  readonly givenS: number;
  readonly settle: (outcome: OrderOutcome) => void;
  /** Undefined until it has been sent. */
  sequence?: number;
}

export class Outbox {
  private readonly waiting = new Set<Waiting>();
  private seat: { readonly team: number; nextSequence: number } | undefined;

  constructor(private readonly send: (submission: SubmitOrderT) => void) {}

  add(order: OrderT, nowS: number): Promise<OrderOutcome> {
    if (this.waiting.size >= MAX_WAITING_ORDERS) {
      return Promise.resolve({ fate: "lost", why: `${MAX_WAITING_ORDERS} orders are waiting` });
    }
    return new Promise((settle) => {
      const entry = { order, givenS: nowS, settle };
      this.waiting.add(entry);
      this.submit(entry);
    });
  }

  answer({ sequence, tick, refusal, detail }: OrderResultT): void {
    for (const entry of this.waiting) {
      if (entry.sequence !== sequence) continue;
      const why = detail ?? OrderRefusal[refusal];
      const sealed = refusal === OrderRefusal.None;
      this.finish(entry, sealed ? { fate: "sealed", tick } : { fate: "refused", refusal, why });
      return;
    }
  }

  /** Orders are held from now until `resume`. */
  suspend(nowS: number): void {
    this.seat = undefined;
    for (const entry of this.waiting) {
      if (entry.sequence === undefined && nowS - entry.givenS > FRESH_FOR_S)
        this.finish(entry, STALE);
    }
  }

  resume({ team, nextSequence, recentResults }: SeatGrantT, nowS: number): void {
    this.seat = { team, nextSequence };
    for (const result of recentResults) this.answer(result);
    const isHistoryCut = recentResults.length >= RECENT_RESULTS;
    const sealed = recentResults.filter(({ refusal }) => refusal === OrderRefusal.None);
    const forgottenBelow = isHistoryCut ? (sealed.at(0)?.sequence ?? 0) : 0;
    for (const entry of this.waiting) {
      const sequence = entry.sequence ?? Infinity;
      if (sequence < forgottenBelow) this.finish(entry, { fate: "sealed", tick: undefined });
      else if (sequence < nextSequence) continue;
      else if (nowS - entry.givenS <= FRESH_FOR_S) this.submit(entry);
      else this.finish(entry, STALE);
    }
  }

  loseAll(why: string): void {
    this.seat = undefined;
    for (const entry of this.waiting) this.finish(entry, { fate: "lost", why });
  }

  private submit(entry: Waiting): void {
    if (this.seat === undefined) return;
    entry.sequence = this.seat.nextSequence++;
    const payload = payloadOf(entry.order);
    this.send(new SubmitOrderT(this.seat.team, entry.sequence, NEXT_OPEN_TICK, payload));
  }

  private finish(entry: Waiting, outcome: OrderOutcome): void {
    this.waiting.delete(entry);
    entry.settle(outcome);
  }
}
