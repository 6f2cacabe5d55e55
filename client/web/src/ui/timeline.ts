import { type MatchStatusT, PlaybackAction } from "phalanx-client/wire";

import { minutesAndSeconds } from "../words";
import { byId, make, setText } from "./dom";

const SPEEDS_PERCENT = [25, 50, 100, 200, 400, 800];

/** Pause, speed and seek, shown while the daemon plays a recording. */
export class Timeline {
  private readonly panel = byId("timeline", HTMLFieldSetElement);
  private readonly seek = byId("seek", HTMLInputElement);
  private readonly speed = byId("speed", HTMLSelectElement);
  private paused = false;
  private atEnd = false;
  private scrubbing = false;
  private speedPercent = 100;
  private tickRateHz = 1;

  constructor(private readonly control: (action: PlaybackAction, value?: number) => void) {
    this.listSpeeds(this.speedPercent);
    byId("pause", HTMLButtonElement).addEventListener("click", () => {
      this.togglePause();
    });
    this.speed.addEventListener("change", () => {
      control(PlaybackAction.SetSpeedPercent, Number(this.speed.value));
      this.speed.blur();
    });
    this.seek.addEventListener("input", () => {
      this.scrubbing = true;
      this.showPosition();
    });
    this.seek.addEventListener("change", () => {
      this.scrubbing = false;
      control(PlaybackAction.SeekTick, this.seek.valueAsNumber);
    });
    // A drag that ends where it began changes nothing, and so sends no `change`.
    this.seek.addEventListener("pointerup", () => {
      this.scrubbing = false;
    });
  }

  togglePause(): void {
    if (this.panel.hidden || this.panel.disabled) return;
    if (this.atEnd) this.control(PlaybackAction.SeekTick, Number(this.seek.min));
    this.control(this.paused ? PlaybackAction.Play : PlaybackAction.Pause);
  }

  update({ playback, tick }: MatchStatusT, tickRateHz: number, isLive: boolean): void {
    this.panel.disabled = !isLive;
    this.panel.hidden = playback === null;
    if (playback === null) return;
    this.tickRateHz = tickRateHz;
    this.atEnd = tick >= playback.lastTick;
    this.paused = playback.paused || this.atEnd;
    setText("pause", this.paused ? "Play" : "Pause");
    if (playback.speedPercent !== this.speedPercent) this.listSpeeds(playback.speedPercent);
    if (this.scrubbing) return;
    this.seek.min = String(playback.firstTick);
    this.seek.max = String(playback.lastTick);
    this.seek.valueAsNumber = tick;
    this.showPosition();
  }

  private listSpeeds(speedPercent: number): void {
    this.speedPercent = speedPercent;
    const speeds = [...new Set([...SPEEDS_PERCENT, speedPercent])].sort((a, b) => a - b);
    this.speed.replaceChildren(
      ...speeds.map((percent) =>
        Object.assign(make("option", "", `${percent / 100}×`), { value: percent }),
      ),
    );
    this.speed.value = String(speedPercent);
  }

  private showPosition(): void {
    const times = [this.seek.valueAsNumber, Number(this.seek.max)].map((tick) =>
      minutesAndSeconds(tick / this.tickRateHz),
    );
    setText("position", times.join(" / "));
  }
}
