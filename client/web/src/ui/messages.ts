// What has just happened, in a short list at the side.
import {
  type Battle,
  boundsOf,
  type Changes,
  contains,
  distance,
  type Point,
  wallClockS,
} from "phalanx-client";
import {
  GameEventKind,
  type GameEventT,
  HudEventKind,
  type HudEventT,
} from "phalanx-client/frames";

import type { Camera } from "../scene/camera";
import { capitalised, spelt } from "../words";
import { byId, make } from "./dom";

const MAX_SHOWN = 5;
const SHOWN_MS = 12_000;
const ALARM_PERIOD_S = 20;
const SAME_NEWS = { withinS: 2, withinCm: 200 };

export interface Message {
  readonly text: string;
  readonly isBad?: boolean;
  /** Pressing the message shows this place. */
  readonly place?: Point;
}

export class Messages {
  private readonly list = byId("messages", HTMLElement);
  private alarmedS = -Infinity;
  private told: { readonly place: Point; readonly atS: number }[] = [];

  constructor(private readonly camera: Camera) {}

  post({ text, isBad, place }: Message): void {
    const row = make("li", isBad === true ? "bad" : "", text);
    row.classList.toggle("placed", place !== undefined);
    row.addEventListener("click", () => {
      if (place !== undefined) this.camera.lookAt(place);
    });
    const others = [...this.list.children].filter((it) => it.textContent !== text);
    this.list.replaceChildren(...others.slice(1 - MAX_SHOWN), row);
    setTimeout(row.remove.bind(row), SHOWN_MS);
  }

  postFromScript(message: Message): void {
    const { place } = message;
    if (place !== undefined)
      this.told = [...this.told, { place, atS: wallClockS() }].slice(-MAX_SHOWN);
    this.post(message);
  }

  clear(): void {
    this.list.replaceChildren();
  }

  /** Tells a player what has befallen its own side. */
  report({ hud, game }: Changes, battle: Battle, team: number): void {
    const postFor = (
      event: HudEventT | GameEventT,
      text: string | undefined,
      isBad: boolean,
    ): void => {
      if (text !== undefined)
        this.post({ text: capitalised(spelt(text)), isBad, place: { x: event.xCm, y: event.yCm } });
    };
    for (const event of hud?.events ?? []) {
      if (event.team === team) postFor(event, this.describeLoss(event, battle), true);
    }
    for (const event of game?.events ?? []) {
      if (event.team === team && !this.wasJustTold(event))
        postFor(event, describeNews(event, battle), event.kind === GameEventKind.Routed);
    }
  }

  /** A script's message comes ahead of the frames, and may have said the same in its own words. */
  private wasJustTold({ xCm, yCm }: GameEventT): boolean {
    return this.told.some(
      ({ place, atS }) =>
        wallClockS() < atS + SAME_NEWS.withinS &&
        distance(place, { x: xCm, y: yCm }) < SAME_NEWS.withinCm,
    );
  }

  private describeLoss({ kind, subject, xCm, yCm }: HudEventT, battle: Battle): string | undefined {
    if (kind === HudEventKind.ObstacleLost) return "your defences are breached";
    if (kind === HudEventKind.RegimentDestroyed) {
      const name = battle.setup.regimentNames.at(subject - 1) ?? "";
      return name === "" ? undefined : `${name}: lost`;
    }
    const isInView = contains(boundsOf(this.camera.footprint()), { x: xCm, y: yCm });
    if (kind !== HudEventKind.UnderAttack || isInView) return undefined;
    if (wallClockS() < this.alarmedS + ALARM_PERIOD_S) return undefined;
    this.alarmedS = wallClockS();
    return `${battle.regiments.find(({ id }) => id === subject)?.name ?? "troops"}: under attack`;
  }
}

function describeNews(
  { kind, subject }: GameEventT,
  { regiments, setup }: Battle,
): string | undefined {
  if (kind === GameEventKind.Researched)
    return `${setup.catalogue.upgrades[subject].name ?? ""}: researched`;
  const isIt = kind === GameEventKind.Built ? "firstUid" : "id";
  const name = regiments.find((regiment) => regiment[isIt] === subject)?.name;
  const verb = NEWS.get(kind);
  return name === undefined || verb === undefined ? undefined : `${name}: ${verb}`;
}

const NEWS = new Map([
  [GameEventKind.Routed, "routing!"],
  [GameEventKind.Rallied, "rallied"],
  [GameEventKind.Built, "ready"],
]);
