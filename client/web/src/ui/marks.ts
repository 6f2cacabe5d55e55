// What is drawn flat over the battle: flags, health, routes, and the orders being given.
import {
  type Battle,
  between,
  cornersOfRect,
  distance,
  type Point,
  type Rect,
  type Regiment,
  regimentOf,
} from "phalanx-client";
import { Task } from "phalanx-client/frames";

import type { Commander, Plan } from "../command/commander";
import { hasArrived, moraleRatio } from "../command/descriptions";
import type { Flag } from "../command/picker";
import type { Outline, Preview } from "../command/tool";
import type { Camera } from "../scene/camera";
import { cssColour } from "./dom";

const PING_S = 0.5;
const PING_RADIUS_PX = { first: 26, last: 7 };
/** A path is drawn in short steps, so that it lies on the hills. */
const STEP_CM = 300;
const MAX_STEPS_IN_LEG = 32;
const MAX_ROUTES = 60;
const FRIENDLY = "#fff28c";
const HOSTILE = "#ff6a50";
const SHADE = "#14100acc";
const OUTLINE_COLOURS = { good: "#b8ff9a", bad: HOSTILE, reach: "#ffffff" };
const TASKS_WITH_GOAL = [Task.Move, Task.AttackMove, Task.Patrol];

export class Marks {
  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly camera: Camera,
    private readonly battle: Battle,
  ) {
    context.lineJoin = "round";
  }

  selectionBox(box: Rect): void {
    const outline = [box.minX, box.minY, box.maxX - box.minX, box.maxY - box.minY] as const;
    this.pen(FRIENDLY, 1).fillRect(...outline);
    this.context.strokeRect(...outline);
  }

  ring(px: Point, radiusPx: number, colour = FRIENDLY): void {
    this.pen(colour).beginPath();
    this.context.ellipse(px.x, px.y, radiusPx, 0.7 * radiusPx, 0, 0, 2 * Math.PI);
    this.context.stroke();
  }

  /** A routing regiment's is white. Under the cloth is its morale, if that is known. */
  flag({ regiment, px, footPx }: Flag, isSelected: boolean): void {
    const { context, battle } = this;
    this.pen(SHADE, 1.5).beginPath();
    context.moveTo(footPx.x, footPx.y);
    context.lineTo(px.x, px.y);
    context.stroke();
    this.pen(isSelected ? FRIENDLY : SHADE, isSelected ? 2.5 : 1.5).beginPath();
    context.fillStyle = regiment.isRouting
      ? "#fff"
      : cssColour(battle.setup.teams[regiment.team].rgb);
    for (const [x, y] of [
      [-8, -9],
      [8, -9],
      [8, 5],
      [0, 10],
      [-8, 5],
    ])
      context.lineTo(px.x + x, px.y + y);
    context.closePath();
    context.fill();
    context.stroke();
    Object.assign(context, { font: "700 10px system-ui, sans-serif", textAlign: "center" });
    context.fillStyle = regiment.isRouting ? "#000" : "#fff";
    context.fillText(
      battle.setup.agentStyles[regiment.type].name.charAt(0).toUpperCase(),
      px.x,
      px.y + 3,
    );
    const known = regimentOf(battle.regiments, regiment.firstUid);
    const morale = known && moraleRatio(known, battle);
    if (morale !== undefined)
      this.bar({ x: px.x, y: px.y - 13 }, 18, morale, morale < 0.3 ? HOSTILE : "#6cb8ff");
  }

  /** Bars over what is harmed, going up or selected. A harmed unit has a bar of its own. */
  structures(selectedObstacle: number | undefined): void {
    const { battle, camera } = this;
    const rising = (isObstacle: boolean): Map<number, number> =>
      new Map(
        battle.game.construction
          .filter((it) => it.isObstacle === isObstacle)
          .map((it) => [
            it.id,
            (battle.tick - it.startTick) / Math.max(it.finishTick - it.startTick, 1),
          ]),
      );
    const barOver = ({ x, y }: Point, heightCm: number, ratio: number, colour: string): void => {
      const px = camera.pixelOf(x, y, battle.terrain.heightAt(x, y) + heightCm);
      const widthPx = Math.min(Math.max((300 * camera.focalLengthPx) / camera.distanceCm, 14), 48);
      if (px !== undefined) this.bar({ x: px.x, y: px.y - 8 }, widthPx, ratio, colour);
    };
    const risingObstacles = rising(true);
    for (const { id, footprint, heightCm, healthRatio, destructible, look } of battle.obstacles) {
      const at = { x: footprint.xCm, y: footprint.yCm };
      const built = risingObstacles.get(id);
      const isOfNote =
        healthRatio < 1 || id === selectedObstacle || (destructible && look.style === "gate");
      if (built !== undefined) barOver(at, heightCm, built, FRIENDLY);
      else if (isOfNote)
        barOver(at, heightCm, healthRatio, healthRatio < 0.35 ? HOSTILE : "#7fe066");
    }
    const risingUnits = rising(false);
    for (const regiment of battle.regiments) {
      if (!battle.setup.catalogue.types[regiment.type].isBuilding || regiment.alive > 1) continue;
      const built = risingUnits.get(regiment.firstUid);
      if (built !== undefined) barOver(regiment, 0, built, FRIENDLY);
    }
  }

  orders({ selection, plans, own }: Commander, nowS: number): void {
    if (selection.area !== undefined)
      this.outline({ corners: cornersOfRect(selection.area), kind: "reach" });
    const planned = new Set(plans.flatMap(({ regiments }) => [...regiments]));
    const shown = own.filter((it) => planned.has(it.id) || selection.countOf(it) === it.alive);
    for (const regiment of shown.slice(0, MAX_ROUTES)) this.route(regiment, plans);
    for (const { building, xCm, yCm } of this.battle.game.rallyPoints) {
      const from = selection.has(building) ? regimentOf(own, building) : undefined;
      if (from !== undefined) this.dashes([from, { x: xCm, y: yCm }]);
    }
    for (const { preview, goal, givenS, isHostile } of plans) {
      if (preview !== undefined) this.preview(preview);
      const px = goal && this.camera.pixelOfGround(goal);
      const radiusPx = Math.max(
        PING_RADIUS_PX.first * (1 - (nowS - givenS) / PING_S),
        PING_RADIUS_PX.last,
      );
      if (px !== undefined) this.ring(px, radiusPx, isHostile === true ? HOSTILE : FRIENDLY);
    }
  }

  /** Its label goes above `labelPx`. */
  preview({ outlines, dots, arrow, label }: Preview, labelPx?: Point): void {
    const { context, camera } = this;
    for (const outline of outlines) this.outline(outline);
    context.fillStyle = OUTLINE_COLOURS.good;
    for (const dot of dots ?? []) {
      const px = camera.pixelOfGround(dot);
      if (px !== undefined) context.fillRect(px.x - 1.5, px.y - 1.5, 3, 3);
    }
    if (arrow !== undefined) {
      const [from, to] = arrow;
      const neck = between(from, to, 0.65);
      const [dx, dy] = [0.25 * (from.y - to.y), 0.25 * (to.x - from.x)];
      this.pen(FRIENDLY, 3);
      this.trace([
        from,
        to,
        { x: neck.x + dx, y: neck.y + dy },
        to,
        { x: neck.x - dx, y: neck.y - dy },
      ]);
      context.stroke();
    }
    if (label === undefined || labelPx === undefined) return;
    // A finger would hide it.
    const abovePx = document.body.classList.contains("touch") ? 56 : 18;
    Object.assign(this.pen(SHADE, 4), {
      font: "600 13px system-ui, sans-serif",
      textAlign: "center",
      fillStyle: "#fff",
    });
    context.strokeText(label, labelPx.x, labelPx.y - abovePx);
    context.fillText(label, labelPx.x, labelPx.y - abovePx);
  }

  private route(regiment: Regiment, plans: readonly Plan[]): void {
    const own = plans.filter((plan) => plan.doing !== undefined && plan.regiments.has(regiment.id));
    const present = own.every(({ queued }) => queued)
      ? regiment.orders.slice(Number(hasArrived(regiment)))
      : [];
    const goals = present.filter(({ task }) => TASKS_WITH_GOAL.includes(task));
    const way = [
      ...goals.map(({ xCm, yCm }) => ({ x: xCm, y: yCm })),
      ...own.flatMap(({ goal }) => goal ?? []),
    ];
    if (way.length > 0) this.dashes([regiment, ...way]);
  }

  private dashes(way: readonly Point[], colour = FRIENDLY): void {
    this.pen(colour, 1.5).setLineDash([6, 6]);
    this.trace(way);
    this.context.stroke();
    this.context.setLineDash([]);
  }

  private outline({ corners, heightCm, kind }: Outline): void {
    const round = [...corners, corners[0]];
    if (kind === "reach") {
      this.dashes(round, `${OUTLINE_COLOURS.reach}aa`);
      return;
    }
    const context = this.pen(OUTLINE_COLOURS[kind], 1.5);
    for (const aboveCm of heightCm === undefined ? [0] : [0, heightCm]) {
      this.trace(round, aboveCm);
      context.fill();
      context.stroke();
    }
    if (heightCm === undefined) return;
    context.beginPath();
    for (const { x, y } of corners.filter(
      (_, index) => index % Math.ceil(corners.length / 8) === 0,
    )) {
      const groundCm = this.battle.terrain.heightAt(x, y);
      const [foot, top] = [0, heightCm].map((aboveCm) =>
        this.camera.pixelOf(x, y, groundCm + aboveCm),
      );
      if (foot === undefined || top === undefined) continue;
      context.moveTo(foot.x, foot.y);
      context.lineTo(top.x, top.y);
    }
    context.stroke();
  }

  private trace(way: readonly Point[], aboveCm = 0): void {
    this.context.beginPath();
    way.slice(1).forEach((to, leg) => {
      const steps = Math.min(Math.ceil(distance(way[leg], to) / STEP_CM) || 1, MAX_STEPS_IN_LEG);
      for (let step = 0; step <= steps; step++) {
        const { x, y } = between(way[leg], to, step / steps);
        const px = this.camera.pixelOf(x, y, this.battle.terrain.heightAt(x, y) + aboveCm);
        if (px !== undefined) this.context.lineTo(px.x, px.y);
      }
    });
  }

  private bar({ x, y }: Point, widthPx: number, ratio: number, colour: string): void {
    const { context } = this;
    context.fillStyle = SHADE;
    context.fillRect(x - widthPx / 2 - 1, y - 2.5, widthPx + 2, 5);
    context.fillStyle = colour;
    context.fillRect(x - widthPx / 2, y - 1.5, widthPx * Math.min(ratio, 1), 3);
  }

  /** It fills with a faint wash of its colour. */
  private pen(colour: string, lineWidth = 2): CanvasRenderingContext2D {
    const fillStyle = `${colour.slice(0, 7)}38`;
    return Object.assign(this.context, { strokeStyle: colour, fillStyle, lineWidth });
  }
}
