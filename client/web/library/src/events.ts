import type * as wire from "#schema/wire";

import type { Battle, Changes } from "./battle/battle.js";
import type { DecodedFrame } from "./frames/decoder.js";

/**
 * `quiet`: still joined, but nothing has come for over a second. `closed`: it will not try again
 * unless `join` is called.
 */
export type Connection = "connecting" | "joined" | "quiet" | "reconnecting" | "closed";

/** Why a session has closed. */
export interface CloseReason {
  readonly reason: wire.GoodbyeReason;
  readonly detail: string;
}

export interface Events {
  /** `resumed` is true if this is the match and the seat of the last connection. */
  joined: [welcome: wire.WelcomeT, resumed: boolean];
  connection: [state: Connection];
  closed: [closing: CloseReason];
  /** The connection was ended for a reason that may pass, and will be tried again. */
  trouble: [explanation: string];
  status: [status: wire.MatchStatusT];
  /** A script's message, or why a sealed order came to nothing. */
  notice: [notice: wire.NoticeT];
  pauseRefused: [refusal: wire.PauseRefusal];
  ended: [end: wire.MatchEndT];
  /** How much of the map has come, from 0 to 1. */
  loading: [progress: number];
  /** Before the first frame of each connection. */
  battle: [battle: Battle];
  frame: [battle: Battle, changes: Changes, frame: DecodedFrame];
}
