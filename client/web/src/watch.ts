// Follows a daemon that starts its match again whenever the scenario is saved (`--watch`).
import { showMistake } from "./ui/announcements";

const POLL_PERIOD_MS = 500;

interface WatchState {
  readonly watching: boolean;
  readonly revision?: number;
  readonly error?: string | null;
}

export class ScenarioWatch {
  isOn = false;
  private revision: number | undefined;

  constructor(private readonly restarted: () => void) {
    void this.poll();
  }

  private async poll(): Promise<void> {
    try {
      const response = await fetch("watch", { cache: "no-store" });
      const state = (response.ok ? await response.json() : { watching: this.isOn }) as WatchState;
      const revision = state.revision ?? this.revision;
      this.isOn = state.watching;
      showMistake(state.error ? `The scenario has a mistake:\n${state.error}` : "");
      if (this.revision !== undefined && revision !== this.revision) this.restarted();
      this.revision = revision;
    } catch {
      // The daemon is away, which the stream's banner says already.
    }
    if (this.isOn) setTimeout(() => void this.poll(), POLL_PERIOD_MS);
  }
}
