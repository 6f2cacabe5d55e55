// Which seat the page asks for, with which token, and what it does when it is turned away.
import {
  type Client,
  type CloseReason,
  type Identity,
  randomToken,
  wallClockS,
} from "phalanx-client";
import { GoodbyeReason, type MatchStatusT, SeatState } from "phalanx-client/wire";

import { type Advice, showAdvice } from "./ui/announcements";
import { sentence } from "./words";

const FREE_STATES = [SeatState.Empty, SeatState.Holding, SeatState.Bot];
const ASK_AGAIN_AFTER_S = 2;
const NEEDS_TOKEN =
  "This match needs a join token. Open the link that its host gave you, which ends in #token=…";
const HOPELESS = new Map([
  [GoodbyeReason.TokenRequired, NEEDS_TOKEN],
  [
    GoodbyeReason.TokenInvalid,
    "This link's token is not valid. Check that you copied all of the link, or ask the host for a new one.",
  ],
  [GoodbyeReason.TokenExpired, "This link has expired. Ask the host for a new one."],
  [
    GoodbyeReason.TokenForOtherMatch,
    "This link is for another match. Ask the host for this one's.",
  ],
  [GoodbyeReason.Kicked, "The host has removed you from the match."],
  [GoodbyeReason.WrongWireVersion, "The daemon has changed its version. Reload the page."],
]);

/** The browser's own token for a seat of an open daemon, which outlives the tab. */
function tokenFor(seat: string, replacement?: string): string {
  const key = `phalanx-token ${location.pathname} ${seat}`;
  try {
    const token = replacement ?? localStorage.getItem(key) ?? randomToken();
    localStorage.setItem(key, token);
    return token;
  } catch {
    // The browser forbids storage. The seat then survives a reconnection, but not a reload.
    return replacement ?? randomToken();
  }
}

function putInAddress(seat: string | undefined): void {
  const url = new URL(location.href);
  if (seat === undefined) url.searchParams.delete("seat");
  else url.searchParams.set("seat", seat);
  history.replaceState(null, "", url);
}

export class Seating {
  /** Whether the player last said that it is ready. */
  ready = false;
  private asked: Identity = {};
  /** A seat that was taken, and is asked for again once it is free. */
  private awaited: { readonly seat: string; readonly sinceS: number } | undefined;

  /** `given` is from the page's address. */
  constructor(
    private readonly client: Client,
    private readonly given: Identity,
  ) {
    client.on("closed", this.turnedAway.bind(this));
    client.on("status", this.takeSeatIfFree.bind(this));
    client.on("joined", ({ teams }) => {
      if (client.team === undefined || this.hasLinkToken) return;
      // An alliance's name has become a seat's, which a reload must ask for.
      tokenFor(teams[client.team], this.asked.token);
      putInAddress(teams[client.team]);
    });
    this.join(given.seat);
  }

  /** The token decides the seat, so the page can neither choose one nor watch without it. */
  get hasLinkToken(): boolean {
    return this.given.token !== undefined;
  }

  /** With no seat the page watches, or has the one that its token names. */
  sit(seat: string | undefined): void {
    this.awaited = undefined;
    showAdvice(undefined);
    putInAddress(seat);
    this.join(seat);
  }

  /** A new match has begun, which the client would otherwise find only at its next try. */
  rejoin(): void {
    const { connection, isJoined, end } = this.client;
    if (connection === "closed" || (isJoined && end === undefined)) return;
    this.client.join({ ...this.asked, ready: this.ready });
  }

  private join(seat: string | undefined): void {
    const token = this.given.token ?? (seat === undefined ? undefined : tokenFor(seat));
    this.ready = false;
    this.asked = { name: this.given.name, seat, token, ready: false };
    this.client.join(this.asked);
  }

  private turnedAway({ reason, detail }: CloseReason): void {
    const { seat } = this.asked;
    const askAgain = this.sit.bind(this, seat);
    const isTokenMadeUp = reason === GoodbyeReason.TokenInvalid && !this.hasLinkToken;
    const hopeless = isTokenMadeUp ? NEEDS_TOKEN : HOPELESS.get(reason);
    if (hopeless !== undefined) {
      showAdvice({
        text: hopeless,
        detail: reason === GoodbyeReason.Kicked ? sentence(detail) : "",
      });
    } else if (reason === GoodbyeReason.Left) {
      if (this.hasLinkToken) showAdvice({ text: "You have left the match." });
      else this.sit(undefined);
    } else if (reason === GoodbyeReason.SeatReclaimed) {
      const text = "This seat is now played in another tab or window.";
      this.watchInstead({ text, choices: [["Play here", askAgain]] });
    } else if (reason === GoodbyeReason.SeatTaken && !this.hasLinkToken && seat !== undefined) {
      this.awaited = { seat, sinceS: wallClockS() };
      this.watchInstead({ text: `${seat} is taken. You get it as soon as it is free.` });
    } else if (this.hasLinkToken && seat !== undefined && reason !== GoodbyeReason.SeatTaken) {
      const text = `This link does not let you play ${seat}.`;
      const choices = [["Join as the link allows", this.sit.bind(this, undefined)]] as const;
      showAdvice({ text, detail: sentence(detail), choices });
    } else {
      const choices = this.hasLinkToken ? ([["Try again", askAgain]] as const) : [];
      this.watchInstead({ text: "You cannot have that seat.", detail: sentence(detail), choices });
    }
  }

  private watchInstead(advice: Advice): void {
    if (this.hasLinkToken || this.asked.seat === undefined) {
      showAdvice(advice);
      return;
    }
    const choices = [
      ...(advice.choices ?? []),
      ["Just watch", this.sit.bind(this, undefined)] as const,
    ];
    showAdvice({ ...advice, text: `${advice.text} You are watching without a seat.`, choices });
    this.join(undefined);
  }

  private takeSeatIfFree({ seats }: MatchStatusT): void {
    const { awaited } = this;
    if (awaited === undefined || wallClockS() - awaited.sinceS < ASK_AGAIN_AFTER_S) return;
    const named = seats.filter(({ name }) => name === awaited.seat);
    const meant = named.length > 0 ? named : seats.filter((it) => it.alliance === awaited.seat);
    if (meant.some(({ state }) => FREE_STATES.includes(state))) this.sit(awaited.seat);
  }
}
