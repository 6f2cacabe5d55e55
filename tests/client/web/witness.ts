// The package's client beside a page, to confirm that the daemon's world obeyed and not just the picture.
import type { TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { type Battle, Client, type ClientOptions, type Regiment } from "phalanx-client";

/** Generous, because no test may depend on the machine being fast. */
export const PATIENCE_MS = 90_000;
const POLL_MS = 100;

type Seen<T> = T | false | undefined;

export async function until<T>(what: string, look: () => Seen<T> | Promise<Seen<T>>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  while (Date.now() < deadline) {
    const seen = await look();
    if (seen !== false && seen !== undefined) return seen;
    await sleep(POLL_MS);
  }
  throw new Error(`gave up waiting until ${what}`);
}

export class Witness extends Client {
  constructor(t: TestContext, address: string, options: ClientOptions = {}) {
    super(address, { name: "witness", ...options });
    this.look({ rateHz: 5 });
    t.after(this.close.bind(this));
  }

  sees<T>(what: string, look: (battle: Battle) => Seen<T>): Promise<T> {
    return until(what, () => this.battle?.hud && look(this.battle));
  }

  seesRegiment(name: string, what = "exists", holds: (it: Regiment) => boolean = () => true) {
    return this.sees(`${name} ${what}`, ({ regiments }) =>
      regiments.find((it) => it.name === name && holds(it)),
    );
  }
}
