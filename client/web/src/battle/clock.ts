import { MathUtils } from "three";

/** How much of each new gap between frames enters the running means. */
const GAP_WEIGHT = 0.15;
/** The picture runs this many mean gaps behind the newest frame, to ride out a late one. */
const LAG_GAPS = 2;
/** How much of the difference from that lag one frame corrects. */
const LAG_CORRECTION = 0.25;
const LONGEST_GAP_S = 1;

export function wallClockS(): number {
  return performance.now() / 1000;
}

/**
 * The tick on show, which runs evenly although frames come unevenly. Each frame starts a leg from
 * the tick on show to its own. The pace is measured, since a recording plays at any speed.
 */
export class Clock {
  private fromTick = 0;
  private toTick = 0;
  private startS = 0;
  private durationS = 0;
  private lastAdvanceS = 0;
  private meanGapS = 0.05;
  private meanGapTicks = 1.5;

  /** How much of the present leg is done, from 0 to 1. */
  blendAt(nowS: number): number {
    if (this.durationS === 0) return 1;
    return MathUtils.clamp((nowS - this.startS) / this.durationS, 0, 1);
  }

  tickAt(nowS: number): number {
    return MathUtils.lerp(this.fromTick, this.toTick, this.blendAt(nowS));
  }

  jump(tick: number, nowS: number): void {
    this.fromTick = this.toTick = tick;
    this.startS = this.lastAdvanceS = nowS;
    this.durationS = 0;
  }

  advance(tick: number, nowS: number): void {
    if (tick > this.toTick) {
      const gapS = Math.min(nowS - this.lastAdvanceS, LONGEST_GAP_S);
      this.meanGapS = MathUtils.lerp(this.meanGapS, gapS, GAP_WEIGHT);
      this.meanGapTicks = MathUtils.lerp(this.meanGapTicks, tick - this.toTick, GAP_WEIGHT);
      this.lastAdvanceS = nowS;
    }
    this.fromTick = this.tickAt(nowS);
    this.toTick = tick;
    this.startS = nowS;
    const gapsBehind = (tick - this.fromTick) / this.meanGapTicks;
    this.durationS = this.meanGapS * MathUtils.lerp(gapsBehind, LAG_GAPS, LAG_CORRECTION);
  }
}
