import type { Group } from "three";

import type { Obstacle } from "../battle/battle";
import { Pose } from "../frames/agents";
import type { Rgb, Setup } from "../frames/setup";
import { Figures } from "./figures";
import type { Materials } from "./materials";
import { assemble, box, rod, TEAM, type Triple } from "./models/pieces";

const STONE_RGB: Rgb = [0.74, 0.71, 0.65];
const TIMBER_RGB: Rgb = [0.6, 0.43, 0.26];
const OPEN_HEIGHT_CM = 12;
const MERLON_CM = 80;
const MAX_MERLONS = 20_000;

/** Walls, gates and rocks. What can be destroyed is of timber, and darkens as it is harmed. */
export class Obstacles {
  private readonly blocks: Figures;
  private readonly columns: Figures;

  constructor(
    private readonly setup: Setup,
    materials: Materials,
    group: Group,
  ) {
    const block = assemble([[box([2, 2, 1], [0, 0, 0.5]), TEAM]]);
    const column = assemble([
      [rod([0, 0, 0], [0, 0, 0.8], 1, 0.92, 11), TEAM],
      [rod([0, 0, 0.8], [0, 0, 1], 0.92, 0.55, 11), TEAM],
    ]);
    this.blocks = new Figures(block, materials, group);
    this.columns = new Figures(column, materials, group);
  }

  refill(obstacles: readonly Obstacle[]): void {
    this.blocks.clear();
    this.columns.clear();
    for (const obstacle of obstacles) {
      const { footprint, open } = obstacle;
      const { halfXCm, halfYCm, circle } = footprint;
      const heightCm = open ? OPEN_HEIGHT_CM : Math.max(obstacle.heightCm, OPEN_HEIGHT_CM);
      const size: Triple = [halfXCm, circle ? halfXCm : halfYCm, heightCm];
      this.put(circle ? this.columns : this.blocks, obstacle, [0, 0, 0], size, wear(obstacle));
      if (!circle && heightCm > 3 * MERLON_CM) this.putBattlements(obstacle);
    }
    this.blocks.upload();
    this.columns.upload();
  }

  /** A row of merlons along each long side, in the owner's colour if there is one. */
  private putBattlements(obstacle: Obstacle): void {
    const { halfXCm, halfYCm } = obstacle.footprint;
    const [halfLengthCm, halfWidthCm] = [Math.max(halfXCm, halfYCm), Math.min(halfXCm, halfYCm)];
    const half = Math.min(MERLON_CM / 2, halfWidthCm);
    const gaps = Math.ceil((halfLengthCm - half) / MERLON_CM);
    if (gaps < 1 || this.blocks.count + 2 * gaps > MAX_MERLONS) return;
    const rgb = obstacle.owner < 0 ? wear(obstacle) : this.setup.teams[obstacle.owner].rgb;
    for (let merlon = 0; merlon <= gaps; merlon++) {
      const along = (halfLengthCm - half) * ((2 * merlon) / gaps - 1);
      for (const across of [halfWidthCm - half, half - halfWidthCm]) {
        const [x, y] = halfXCm > halfYCm ? [along, across] : [across, along];
        this.put(this.blocks, obstacle, [x, y, obstacle.heightCm], [half, half, MERLON_CM], rgb);
      }
    }
  }

  private put(figures: Figures, of: Obstacle, [x, y, z]: Triple, size: Triple, rgb: Rgb): void {
    const { xCm, yCm, angleRad } = of.footprint;
    const [cos, sin] = [Math.cos(angleRad), Math.sin(angleRad)];
    const place = [xCm + cos * x - sin * y, yCm + sin * x + cos * y, z, angleRad] as const;
    figures.put(...place);
    figures.put(...place);
    figures.put(...rgb, 0);
    figures.put(...size, 0);
    figures.put(Pose.Idle, 0, 1, 0);
  }
}

function wear({ destructible, healthRatio }: Obstacle): Rgb {
  const [red, green, blue] = destructible ? TIMBER_RGB : STONE_RGB;
  const light = 0.45 + 0.55 * healthRatio;
  return [red * light, green * light, blue * light];
}
