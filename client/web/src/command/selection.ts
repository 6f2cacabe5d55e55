import type { Point, Rect } from "phalanx-client";
import type { HudRegimentT } from "phalanx-client/frames";
import { type OrderT, SelectionKind, WorldPointT, WorldRectT } from "phalanx-client/wire";

import { formatCount } from "../ui/dom";

const SUBCM_PER_CM = 256;
const WORLD_EDGE_SUBCM = 2 ** 29;

export function worldPoint({ x, y }: Point): WorldPointT {
  const subcm = (cm: number): number =>
    Math.max(-WORLD_EDGE_SUBCM, Math.min(Math.round(cm * SUBCM_PER_CM), WORLD_EDGE_SUBCM));
  return new WorldPointT(subcm(x), subcm(y));
}

/** The units that the next order is for, named in one of the three ways that an order can. */
export class Selection {
  readonly uids: ReadonlySet<number>;
  readonly regiment: HudRegimentT | undefined;
  /** For the overview, which shows no single units: whoever is there when the order arrives. */
  readonly area: Rect | undefined;

  constructor(of: { uids?: ReadonlySet<number>; regiment?: HudRegimentT; area?: Rect } = {}) {
    this.uids = of.uids ?? new Set();
    this.regiment = of.regiment;
    this.area = of.area;
  }

  get isEmpty(): boolean {
    return this.uids.size === 0 && this.regiment === undefined && this.area === undefined;
  }

  has(uid: number): boolean {
    const { regiment } = this;
    if (regiment !== undefined) return uid >= regiment.firstUid && uid <= regiment.lastUid;
    return this.uids.size > 0 && this.uids.has(uid);
  }

  /** These units and some more. */
  with(uids: Iterable<number>): Selection {
    const all = new Set([...this.uids, ...uids]);
    const { regiment } = this;
    if (regiment !== undefined) {
      for (let uid = regiment.firstUid; uid <= regiment.lastUid; uid++) all.add(uid);
    }
    return new Selection({ uids: all });
  }

  describe(): string {
    if (this.regiment !== undefined) return "A regiment selected";
    if (this.area !== undefined) return "An area selected";
    if (this.uids.size > 0) return `${formatCount(this.uids.size)} selected`;
    return "Drag a box round your units, then right-click";
  }

  address(order: OrderT): void {
    if (this.regiment !== undefined) {
      order.selection = SelectionKind.Regiment;
      order.regiment = this.regiment.id;
    } else if (this.area !== undefined) {
      const { minX, minY, maxX, maxY } = this.area;
      order.selection = SelectionKind.Rectangle;
      order.rectangleSubcm = new WorldRectT(
        worldPoint({ x: minX, y: minY }),
        worldPoint({ x: maxX, y: maxY }),
      );
    } else {
      order.selection = SelectionKind.Uids;
      order.uids = [...this.uids];
    }
  }
}
