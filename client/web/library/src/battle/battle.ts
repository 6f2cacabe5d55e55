import * as fb from "#schema/frames";

import { Pose, poseOf, teamOf } from "../frames/agents.js";
import { type DecodedFrame, listOf } from "../frames/decoder.js";
import { entry } from "../frames/context.js";
import { required, type Setup, type Shape } from "../frames/setup.js";
import { type Clock, LONGEST_STEP_S } from "./clock.js";
import { readEnemies, readRegiments, type Regiment, type SeenRegiment } from "./roster.js";
import type { Terrain } from "./terrain.js";
import { AgentTracks, EffectTracks, type FrameTiming } from "./tracks.js";

export type Obstacle = Omit<fb.ObstacleT, "pack" | "footprint"> & Shape;

/** A living unit in view. */
export interface Unit {
  readonly uid: number;
  readonly team: number;
  readonly style: number;
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** What one frame changed, for the parts of the page that need not redraw every time. */
export interface Changes extends FrameTiming {
  readonly jumped: boolean;
  readonly obstacles: boolean;
  readonly overview: fb.Overview | null;
  readonly fog: fb.Fog | null;
  readonly hud: fb.HudT | undefined;
  readonly game: fb.GameT | undefined;
}

function follow<Batch, Tracks extends { update(batch: Batch, timing: FrameTiming): void }>(
  tracks: Map<number, Tracks>,
  batches: ReadonlyMap<number, Batch>,
  open: new (batch: Batch) => Tracks,
  timing: FrameTiming,
): void {
  for (const index of tracks.keys()) {
    if (!batches.has(index)) tracks.delete(index);
  }
  for (const [index, batch] of batches) {
    const track = tracks.get(index) ?? new open(batch);
    tracks.set(index, track);
    track.update(batch, timing);
  }
}

/** The battle as one connection's frames have shown it so far. */
export class Battle {
  readonly agents = new Map<number, AgentTracks>();
  readonly effects = new Map<number, EffectTracks>();
  obstacles: readonly Obstacle[] = [];
  hud: fb.HudT | undefined;
  /** Resources, queues, cooldowns and objectives. */
  game = new fb.GameT();
  /** Those of the seat's alliance, wherever they are; for a spectator, all. */
  regiments: readonly Regiment[] = [];
  /** Those with a unit in sight. */
  enemies: readonly SeenRegiment[] = [];
  overviewOnly = false;
  /** Of the latest frame. */
  tick = -Infinity;

  constructor(
    readonly setup: Setup,
    readonly terrain: Terrain,
    readonly clock: Clock,
  ) {}

  /** The battle's time on show. Animations follow it, so they pause and hurry with a recording. */
  get shownS(): number {
    return this.clock.tick / this.setup.tickRateHz;
  }

  update({ table, agents, effects }: DecodedFrame): Changes {
    const stepS = (table.tick() - this.tick) / this.setup.tickRateHz;
    const jumped = stepS < 0 || stepS > LONGEST_STEP_S;
    const blend = this.clock.fraction;
    this.tick = table.tick();
    this.clock.show(this.tick);
    if (jumped) {
      this.agents.clear();
      this.effects.clear();
    }
    const timing = { blend, shownS: this.shownS, frameS: this.tick / this.setup.tickRateHz };
    follow(this.agents, agents, AgentTracks, timing);
    follow(this.effects, effects, EffectTracks, timing);

    this.overviewOnly = table.overviewOnly();
    const hud = table.hud()?.unpack();
    const game = table.game()?.unpack();
    this.hud = hud ?? this.hud;
    this.game = game ?? this.game;
    if (this.hud !== undefined && (hud ?? game) !== undefined) {
      this.regiments = readRegiments(this.hud, this.game, this.setup);
      this.enemies = readEnemies(this.game, this.setup);
    }
    const obstacles = readObstacles(table, this.setup);
    this.obstacles = obstacles ?? this.obstacles;
    const overview = table.overview();
    return {
      ...timing,
      jumped,
      obstacles: obstacles !== undefined,
      overview,
      fog: table.fog(),
      hud,
      game,
    };
  }

  *livingUnits(): Generator<Unit> {
    const blend = this.clock.fraction;
    for (const { batch, legs, uid } of this.agents.values()) {
      for (let slot = 0; slot < batch.slotCount; slot++) {
        const status = batch.dynamicParameters[4 * slot + 3];
        if (uid[slot] === 0 || poseOf(status) === Pose.Dead) continue;
        yield {
          uid: uid[slot],
          team: teamOf(status),
          style: batch.style[slot],
          x: legs.at(slot, 0, blend),
          y: legs.at(slot, 1, blend),
          z: legs.at(slot, 2, blend),
        };
      }
    }
  }
}

function readObstacles(table: fb.Frame, setup: Setup): Obstacle[] | undefined {
  // Only the accessor tells an absent list, which changes nothing, from an empty one.
  if (table.obstacles(0) === null) return undefined;
  return listOf(table.obstaclesLength(), (at) => table.obstacles(at)).map((obstacle, index) => {
    const style = required(table.obstacleDetails(index), "an obstacle's style").style();
    return Object.assign(obstacle, {
      footprint: required(obstacle.footprint, "an obstacle's footprint"),
      look: entry(setup.obstacleStyles, style, "obstacle style"),
    });
  });
}
