// The twin of client/playout/playout_clock.cpp; docs/playing.md gives the method.
import { clamp } from "../geometry.js";

const LATENESS_SAMPLES = 64;
const SHARE_ON_TIME = 0.9;
const MARGIN_S = 0.002;
/** The longest that the quickest arrival is made to wait. */
const MAX_DELAY_S = 0.5;
/** The clock runs this much faster or slower to reach a new delay, unless that is far off. */
const SLEW_SHARE = 0.1;
const JUMP_S = 0.25;
/** Arrivals closer than this share of a tick were held up together, and count as one. */
const BURST_SHARE = 0.25;
/** A step forward by more than this is a seek, or a hidden tab's return. */
export const LONGEST_STEP_S = 5;

export function wallClockS(): number {
  return performance.now() / 1000;
}

/**
 * The clock of the jitter buffer: which moment of the match belongs on screen. It runs evenly, and
 * just late enough that nearly every frame has come before it is needed.
 */
export class Clock {
  private periodS: number;
  private paused = false;
  /** Of each recent arrival: its time, less the match time from which it was needed. */
  private latenessS: number[] = [];
  private historyIsStale = false;
  private wantedOffsetS = 0;
  private offsetS = 0;
  private latestTick: number | undefined;
  private arrivedS = 0;
  private advancedS = 0;
  private position = 0;
  private shown: { readonly from: number; readonly to: number } | undefined;

  /** With a rate of 0, as in lockstep pacing, every frame is due at once. */
  constructor(private readonly tickRateHz: number) {
    this.periodS = tickRateHz > 0 ? 1 / tickRateHz : 0;
  }

  /** How far to draw things from the last frame toward the present one, from 0 to 1. */
  get fraction(): number {
    const { from, to } = this.shown ?? { from: 0, to: 0 };
    return from === to ? 1 : clamp((this.position - from) / (to - from), 0, 1);
  }

  /** The tick on show, with its fraction. */
  get tick(): number {
    const { from, to } = this.shown ?? { from: 0, to: 0 };
    return from + (to - from) * this.fraction;
  }

  /** How long frames wait to be shown, on average. */
  get delayS(): number {
    if (this.latenessS.length === 0 || this.periodS === 0) return 0;
    const sumS = this.latenessS.reduce((sum, each) => sum + each, 0);
    return Math.max(0, this.offsetS - sumS / this.latenessS.length);
  }

  setPace(paused: boolean, speedPercent: number): void {
    const periodS = this.tickRateHz > 0 ? 100 / (this.tickRateHz * Math.max(speedPercent, 1)) : 0;
    if (paused !== this.paused) this.historyIsStale = true;
    this.paused = paused;
    if (periodS === this.periodS) return;
    // The picture goes on from where it is.
    this.wantedOffsetS = this.offsetS += this.position * (this.periodS - periodS);
    this.periodS = periodS;
    this.historyIsStale = true;
  }

  arrived(tick: number, nowS: number): void {
    const step = tick - (this.latestTick ?? Infinity);
    if (step === 0) return;
    const followsOn = step > 0 && step * this.periodS <= LONGEST_STEP_S && !this.paused;
    // Drawing heads for a tick from the moment that it has reached the one before.
    const neededFrom = followsOn ? tick - step : tick - 1;
    if (!followsOn) this.position = neededFrom;
    if (this.historyIsStale || !followsOn) this.latenessS = [];
    if (this.latenessS.length === 0 || nowS - this.arrivedS >= BURST_SHARE * this.periodS) {
      this.takeSample(nowS - neededFrom * this.periodS);
    }
    this.historyIsStale = false;
    this.latestTick = tick;
    this.arrivedS = nowS;
  }

  advance(nowS: number): void {
    const reachS = SLEW_SHARE * Math.max(0, nowS - this.advancedS);
    this.offsetS += clamp(this.wantedOffsetS - this.offsetS, -reachS, reachS);
    this.advancedS = nowS;
    if (this.latestTick === undefined) return;
    const byClock = this.periodS > 0 ? (nowS - this.offsetS) / this.periodS : Infinity;
    this.position = Math.min(Math.max(byClock, this.position), this.latestTick);
  }

  isDue(nextTick: number): boolean {
    if (this.shown === undefined) return true;
    const hasGoneBack = Math.min(nextTick, this.latestTick ?? nextTick) < this.shown.to;
    return hasGoneBack || this.position > this.shown.to || this.position >= nextTick;
  }

  show(tick: number): void {
    this.shown = { from: Math.min(this.shown?.to ?? tick, tick), to: tick };
  }

  private takeSample(latenessS: number): void {
    // So early that what came before was a backlog, or another part of a recording.
    if (latenessS < this.wantedOffsetS - MAX_DELAY_S - JUMP_S) this.latenessS = [];
    this.latenessS = [...this.latenessS, latenessS].slice(-LATENESS_SAMPLES);
    this.wantedOffsetS = Math.min(
      this.quantileS(SHARE_ON_TIME) + MARGIN_S,
      this.quantileS(0) + MAX_DELAY_S,
    );
    if (this.latenessS.length === 1 || Math.abs(this.wantedOffsetS - this.offsetS) > JUMP_S) {
      this.offsetS = this.wantedOffsetS;
    }
  }

  private quantileS(share: number): number {
    const sorted = [...this.latenessS].sort((a, b) => a - b);
    return sorted[Math.floor(share * (sorted.length - 1))];
  }
}
