import { type Battle, type orders, type Rect, type Regiment, regimentOf } from "phalanx-client";

/** Well within the daemon's default limit on the units that one order may list. */
const MAX_UIDS_IN_ORDER = 200_000;

/** Regiments, each with its selected units, or with none if all of it is selected. */
type Parts = ReadonlyMap<Regiment, ReadonlySet<number> | undefined>;

function* uidsOf({ firstUid, lastUid }: Regiment): Generator<number> {
  for (let uid = firstUid; uid <= lastUid; uid++) yield uid;
}

/** What the next order is for. */
export class Selection {
  /** In the order of their ids. */
  readonly regiments: readonly Regiment[];

  constructor(
    private readonly parts: Parts = new Map(),
    /** For the overview, which shows no single units: whoever is there when the order arrives. */
    readonly area?: Rect,
    readonly obstacle?: number,
  ) {
    this.regiments = [...parts.keys()].sort((a, b) => a.id - b.id);
  }

  static of(regiments: readonly Regiment[]): Selection {
    return new Selection(new Map(regiments.map((regiment) => [regiment, undefined])));
  }

  /** A regiment for which `takesAll` holds is selected whole if any of its units is. */
  static ofUnits(
    uids: Iterable<number>,
    battle: Battle,
    takesAll: (regiment: Regiment) => boolean,
  ): Selection {
    const parts = new Map<Regiment, Set<number> | undefined>();
    for (const uid of uids) {
      const regiment = regimentOf(battle.regiments, uid);
      if (regiment === undefined) continue;
      const picked = (parts.get(regiment) ?? new Set<number>()).add(uid);
      parts.set(regiment, takesAll(regiment) || picked.size >= regiment.alive ? undefined : picked);
    }
    return new Selection(parts);
  }

  get hasUnits(): boolean {
    return this.parts.size > 0 || this.area !== undefined;
  }

  get isEmpty(): boolean {
    return !this.hasUnits && this.obstacle === undefined;
  }

  get count(): number {
    return this.regiments.reduce((sum, regiment) => sum + this.countOf(regiment), 0);
  }

  countOf(regiment: Regiment): number {
    if (!this.parts.has(regiment)) return 0;
    return Math.min(this.parts.get(regiment)?.size ?? Infinity, regiment.alive);
  }

  has(uid: number): boolean {
    const regiment = regimentOf(this.regiments, uid);
    return regiment !== undefined && (this.parts.get(regiment)?.has(uid) ?? true);
  }

  with(more: Selection): Selection {
    const parts = new Map(this.parts);
    for (const [regiment, added] of more.parts) {
      const had = parts.has(regiment) ? parts.get(regiment) : added;
      parts.set(regiment, had && added && new Set([...had, ...added]));
    }
    return new Selection(parts, more.area, more.obstacle);
  }

  where(wanted: (regiment: Regiment) => boolean): Selection {
    return new Selection(new Map([...this.parts].filter(([it]) => wanted(it))), this.area);
  }

  /** The same units as of a newer HUD, without those that have died. */
  refreshed(battle: Battle, fallen: ReadonlySet<number>): Selection {
    const parts = new Map<Regiment, ReadonlySet<number> | undefined>();
    for (const [{ firstUid }, uids] of this.parts) {
      const regiment = regimentOf(battle.regiments, firstUid);
      const left = uids && new Set([...uids].filter((uid) => !fallen.has(uid)));
      if (regiment !== undefined && left?.size !== 0) parts.set(regiment, left);
    }
    const stands = battle.obstacles.some(({ id }) => id === this.obstacle);
    return new Selection(parts, this.area, stands ? this.obstacle : undefined);
  }

  /** How orders name these units: as one, unless they are too many for one order to list. */
  addresses(): orders.Units[] {
    if (this.area !== undefined) return [{ area: this.area }];
    const listed = this.regiments.reduce((sum, it) => sum + it.lastUid - it.firstUid + 1, 0);
    const isOne = this.regiments.length > 1 && listed <= MAX_UIDS_IN_ORDER;
    if (isOne) {
      return [{ uids: this.regiments.flatMap((it) => [...(this.parts.get(it) ?? uidsOf(it))]) }];
    }
    return [...this.parts].map(([{ id }, uids]) => (uids ? { uids } : { regiment: id }));
  }
}
