import {
  type Battle,
  between,
  covers,
  distance,
  edgesOf,
  inWorld,
  type Obstacle,
  type Point,
  type Rgb,
  scatter,
  type ShapeStyle,
} from "phalanx-client";
import type { Group } from "three";

import { Figures } from "./figures";
import { Layer, type Materials } from "./materials";
import { assemble, type Piece, shaded, type Triple } from "./models/pieces";
import { BLOCK, BOULDER, COLUMN, prism, STAKE } from "./models/scenery";

const OPEN_HEIGHT_CM = 12;
const MERLON_CM = 70;
const STAKE_CM = 36;
const PLANK_CM = 45;
const IRON_RGB: Rgb = [0.25, 0.25, 0.28];
/** On hills a wall is cut into lengths of this, each of which bends to the ground. */
const BENDING_CM = 300;
/** Past this many solids, obstacles do without their merlons, stakes and bends. */
const MAX_SOLIDS = 40_000;
const MAX_CRAGS = 300;
const CIRCLE_EDGES = 14;
const ORIGIN = { x: 0, y: 0 };

type Edge = readonly [from: Point, to: Point];

/** A place along an edge, in the obstacle's own axes. */
interface Step extends Point {
  readonly headingRad: number;
  readonly halfLengthCm: number;
  readonly index: number;
}

/** It darkens as it is harmed. */
function rgbOf({ look, healthRatio }: Obstacle): Rgb {
  return shaded(look.rgb, 0.45 + 0.55 * healthRatio);
}

/** The middle line and the width of each straight part of a box or a line. */
function spineOf(obstacle: Obstacle): { edges: readonly Edge[]; widthCm: number } | undefined {
  const { footprint, look } = obstacle;
  if (look.lineWidthCm > 0) return { edges: edgesOf(obstacle), widthCm: look.lineWidthCm };
  if (footprint.circle || look.outline.length > 0) return undefined;
  const { halfXCm, halfYCm } = footprint;
  const end = halfXCm > halfYCm ? { x: halfXCm, y: 0 } : { x: 0, y: halfYCm };
  return { edges: [[{ x: -end.x, y: -end.y }, end]], widthCm: 2 * Math.min(halfXCm, halfYCm) };
}

function shifted([from, to]: Edge, leftCm: number): Edge {
  const scale = leftCm / (distance(from, to) || 1);
  const [dx, dy] = [(from.y - to.y) * scale, (to.x - from.x) * scale];
  return [
    { x: from.x + dx, y: from.y + dy },
    { x: to.x + dx, y: to.y + dy },
  ];
}

/** The lines along which merlons and stakes stand, a little inside the obstacle. */
function rimOf(obstacle: Obstacle, insetCm: number): readonly Edge[] {
  const spine = spineOf(obstacle);
  if (spine !== undefined) {
    const offCm = spine.widthCm / 2 - insetCm;
    if (offCm < insetCm) return spine.edges;
    return spine.edges.flatMap((edge) => [shifted(edge, offCm), shifted(edge, -offCm)]);
  }
  if (!obstacle.footprint.circle) return edgesOf(obstacle);
  const radiusCm = obstacle.footprint.halfXCm - insetCm;
  const corner = (index: number): Point => {
    const rad = (2 * Math.PI * index) / CIRCLE_EDGES;
    return { x: radiusCm * Math.cos(rad), y: radiusCm * Math.sin(rad) };
  };
  return Array.from({ length: CIRCLE_EDGES }, (_, index) => [corner(index), corner(index + 1)]);
}

/** The obstacles that stand up, by their styles. The shader sets each corner on the ground. */
export class Obstacles {
  private readonly blocks: Figures;
  private readonly columns: Figures;
  private readonly boulders: Figures;
  private readonly stakes: Figures;
  private readonly prisms = new Map<ShapeStyle, Figures>();
  private solids = 0;

  constructor(
    private readonly battle: Battle,
    private readonly materials: Materials,
    private readonly group: Group,
  ) {
    [this.blocks, this.columns, this.boulders, this.stakes] = [BLOCK, COLUMN, BOULDER, STAKE].map(
      (pieces) => this.figuresOf(pieces()),
    );
  }

  refill(obstacles: readonly Obstacle[]): void {
    const all = (): Figures[] => [
      this.blocks,
      this.columns,
      this.boulders,
      this.stakes,
      ...this.prisms.values(),
    ];
    for (const figures of all()) figures.clear();
    this.solids = 0;
    for (const obstacle of obstacles) {
      const { style } = obstacle.look;
      if (style === "gate") this.putGate(obstacle);
      else if (obstacle.open) this.putBody(obstacle, OPEN_HEIGHT_CM);
      else if (style === "wall") this.putWall(obstacle);
      else if (style === "palisade") this.putPalisade(obstacle);
      else if (style === "rock") this.putRock(obstacle);
      else this.putBody(obstacle, obstacle.heightCm);
    }
    for (const figures of all()) figures.upload();
  }

  /** Its merlons have its owner's colour, if there is one. */
  private putWall(wall: Obstacle): void {
    this.putBody(wall, wall.heightCm);
    if (wall.heightCm <= 2 * MERLON_CM) return;
    const half = Math.min(MERLON_CM, spineOf(wall)?.widthCm ?? Infinity) / 2;
    const rgb = this.ownerRgb(wall) ?? rgbOf(wall);
    for (const step of this.along(rimOf(wall, half), 2 * MERLON_CM)) {
      this.put(
        this.blocks,
        wall,
        step,
        [step.halfLengthCm / 2, half, Math.min(MERLON_CM, wall.heightCm / 4)],
        rgb,
        wall.heightCm,
      );
    }
  }

  private putPalisade(palisade: Obstacle): void {
    const steps = this.along(rimOf(palisade, STAKE_CM / 2), STAKE_CM);
    const isHollow = (spineOf(palisade)?.widthCm ?? Infinity) >= 2 * STAKE_CM;
    if (steps.length === 0) this.putBody(palisade, palisade.heightCm);
    else if (isHollow)
      this.putBody(palisade, 0.7 * palisade.heightCm, shaded(rgbOf(palisade), 0.8));
    for (const step of steps) {
      const chance = scatter(palisade.id, step.index);
      const size = [
        0.6 * STAKE_CM,
        0.6 * STAKE_CM,
        palisade.heightCm * (1 + 0.12 * chance),
      ] as const;
      const banner = step.index % 8 === 0 ? this.ownerRgb(palisade) : undefined;
      this.put(
        this.stakes,
        palisade,
        step,
        size,
        banner ?? shaded(rgbOf(palisade), 0.85 + 0.3 * chance),
      );
    }
  }

  /** Planks with iron bands, between posts that stay when it is open. */
  private putGate(gate: Obstacle): void {
    const { heightCm, open } = gate;
    const spine = spineOf(gate);
    const planks = open || spine === undefined ? [] : this.along(spine.edges, PLANK_CM);
    if (planks.length === 0) this.putBody(gate, open ? OPEN_HEIGHT_CM : heightCm);
    if (spine === undefined) return;
    const half = spine.widthCm / 2;
    for (const step of planks) {
      const rgb = shaded(rgbOf(gate), 0.8 + 0.35 * scatter(gate.id, step.index));
      this.put(this.blocks, gate, step, [step.halfLengthCm, 0.8 * half, heightCm], rgb);
      for (const share of [0.2, 0.7]) {
        const band = [step.halfLengthCm, 0.8 * half + 4, 0.07 * heightCm] as const;
        this.put(this.blocks, gate, step, band, IRON_RGB, share * heightCm);
      }
    }
    const post = [PLANK_CM / 2, half + 6, heightCm + 1.5 * MERLON_CM] as const;
    for (const [from, to] of spine.edges) {
      const headingRad = Math.atan2(to.y - from.y, to.x - from.x);
      for (const end of [from, to]) {
        this.put(
          this.blocks,
          gate,
          { ...end, headingRad },
          post,
          this.ownerRgb(gate) ?? rgbOf(gate),
        );
      }
    }
  }

  /** A circle is one boulder, and any other shape a mound with boulders along it. */
  private putRock(rock: Obstacle): void {
    const { footprint, heightCm, id } = rock;
    if (footprint.circle) {
      const size = [footprint.halfXCm, footprint.halfXCm, heightCm] as const;
      this.put(this.boulders, rock, { ...ORIGIN, headingRad: id }, size, rgbOf(rock));
      return;
    }
    const spine = spineOf(rock);
    const radiusCm = spine === undefined ? Math.max(heightCm / 4, 40) : 0.6 * spine.widthCm;
    const steps = this.along(spine?.edges ?? edgesOf(rock), 1.1 * radiusCm);
    if (spine === undefined) this.putCrags(rock, 2 * radiusCm);
    this.putBody(rock, (spine === undefined || steps.length === 0 ? 0.7 : 0.35) * heightCm);
    for (const step of steps) {
      const chance = scatter(id, step.index);
      const size = [radiusCm, radiusCm, heightCm * (0.85 + 0.3 * chance)] as const;
      this.put(
        this.boulders,
        rock,
        { ...step, headingRad: 7 * chance },
        size,
        shaded(rgbOf(rock), 0.9 + 0.2 * chance),
      );
    }
  }

  /** Boulders on top of a polygon of rock. */
  private putCrags(rock: Obstacle, radiusCm: number): void {
    const { halfXCm, halfYCm } = rock.footprint;
    const count = Math.min(
      (4 * halfXCm * halfYCm) / radiusCm ** 2,
      MAX_CRAGS,
      MAX_SOLIDS - this.solids,
    );
    for (let crag = 0; crag < count; crag++) {
      const [u, v, chance] = [0, 1, 2].map((salt) => scatter(rock.id, crag, salt));
      const at = { x: (2 * u - 1) * halfXCm, y: (2 * v - 1) * halfYCm, headingRad: 7 * chance };
      if (!covers(rock, inWorld(rock, at))) continue;
      const size = [0.7 * radiusCm, 0.6 * radiusCm, rock.heightCm * (0.3 + 0.25 * chance)] as const;
      this.put(this.boulders, rock, at, size, rgbOf(rock), 0.6 * rock.heightCm);
    }
  }

  /** The obstacle's own shape, plain. */
  private putBody(obstacle: Obstacle, fullHeightCm: number, rgb = rgbOf(obstacle)): void {
    const { footprint, look } = obstacle;
    const heightCm = Math.max(fullHeightCm, OPEN_HEIGHT_CM);
    const bendingCm = this.battle.terrain.isFlat ? Infinity : BENDING_CM;
    const spine = spineOf(obstacle);
    if (footprint.circle) {
      this.put(
        this.columns,
        obstacle,
        ORIGIN,
        [footprint.halfXCm, footprint.halfXCm, heightCm],
        rgb,
      );
    } else if (spine === undefined) {
      const figures = this.prisms.get(look) ?? this.figuresOf(prism(look.outline, 2 * bendingCm));
      this.prisms.set(look, figures);
      this.put(figures, obstacle, ORIGIN, [1, 1, heightCm], rgb);
    } else {
      const half = spine.widthCm / 2;
      const bent = this.along(spine.edges, bendingCm);
      for (const step of bent.length > 0 ? bent : stepsAlong(spine.edges, Infinity)) {
        this.put(this.blocks, obstacle, step, [step.halfLengthCm + 1, half, heightCm], rgb);
      }
      for (const bend of look.outline)
        this.put(this.columns, obstacle, bend, [half, half, heightCm + 2], rgb);
    }
  }

  /** Empty if there would be too many. */
  private along(edges: readonly Edge[], spacingCm: number): Step[] {
    const count = edges.reduce((sum, edge) => sum + distance(...edge) / spacingCm, 0);
    return this.solids + count > MAX_SOLIDS ? [] : stepsAlong(edges, spacingCm);
  }

  private ownerRgb({ owner }: Obstacle): Rgb | undefined {
    return owner < 0 ? undefined : this.battle.setup.teams[owner].rgb;
  }

  private figuresOf(pieces: readonly Piece[]): Figures {
    return new Figures(assemble(pieces), this.materials, this.group, Layer.Obstacles);
  }

  private put(
    figures: Figures,
    of: Obstacle,
    at: Point & { readonly headingRad?: number },
    size: Triple,
    rgb: Rgb,
    aboveCm = 0,
  ): void {
    const { x, y } = inWorld(of, at);
    figures.putStill([x, y, aboveCm, of.footprint.angleRad + (at.headingRad ?? 0)], rgb, size);
    this.solids++;
  }
}

/** The middles of the equal lengths, near to `spacingCm`, into which each edge is cut. */
function stepsAlong(edges: readonly Edge[], spacingCm: number): Step[] {
  let index = 0;
  return edges.flatMap(([from, to]) => {
    const count = Math.max(Math.round(distance(from, to) / spacingCm), 1);
    const headingRad = Math.atan2(to.y - from.y, to.x - from.x);
    const halfLengthCm = distance(from, to) / count / 2;
    return Array.from({ length: count }, (_, step) => {
      return {
        ...between(from, to, (step + 0.5) / count),
        headingRad,
        halfLengthCm,
        index: index++,
      };
    });
  });
}
