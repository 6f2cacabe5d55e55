// What the seated player is selecting and has ordered, drawn over the battle.
import { between, type Point, type Rect } from "phalanx-client";
import { type HudT, Task } from "phalanx-client/frames";

import type { Commander } from "../command/commander";
import type { Camera } from "../scene/camera";

const ORDER_MARK_S = 0.7;
const ORDER_MARK_RADIUS_PX = 26;
/** A path is drawn in short steps, so that it lies on the hills. */
const STEPS_IN_LEG = 32;
const FRIENDLY = "#fff28c";
const HOSTILE = "#ff6a50";
const TASKS_WITH_GOAL = [Task.Move, Task.AttackMove, Task.Patrol];

export function drawSelectionBox(context: CanvasRenderingContext2D, box: Rect): void {
  const outline = [box.minX, box.minY, box.maxX - box.minX, box.maxY - box.minY] as const;
  context.fillStyle = `${FRIENDLY}22`;
  context.strokeStyle = FRIENDLY;
  context.lineWidth = 1;
  context.fillRect(...outline);
  context.strokeRect(...outline);
}

export function drawOrderMarks(
  context: CanvasRenderingContext2D,
  camera: Camera,
  { selection, lastOrder }: Commander,
  hud: HudT | undefined,
  nowS: number,
): void {
  context.lineWidth = 2;
  context.strokeStyle = FRIENDLY;
  if (selection.area !== undefined) {
    const { minX, minY, maxX, maxY } = selection.area;
    const xs = [minX, maxX, maxX, minX, minX];
    const ys = [minY, minY, maxY, maxY, minY];
    drawPath(
      context,
      camera,
      xs.map((x, corner) => ({ x, y: ys[corner] })),
    );
  }

  const regiment = hud?.regiments.find(({ id }) => id === selection.regiment?.id);
  if (hud !== undefined && regiment !== undefined) {
    const goals = hud.orders.filter(
      (order) => order.regiment === regiment.id && TASKS_WITH_GOAL.includes(order.task),
    );
    const route = [regiment, ...goals].map(({ xCm, yCm }) => ({ x: xCm, y: yCm }));
    drawPath(context, camera, route);
  }

  if (lastOrder === undefined) return;
  const radiusPx = ORDER_MARK_RADIUS_PX * (1 - (nowS - lastOrder.sinceS) / ORDER_MARK_S);
  const px = camera.pixelOfGround(lastOrder);
  if (radiusPx <= 0 || px === undefined) return;
  context.strokeStyle = lastOrder.hostile ? HOSTILE : FRIENDLY;
  context.beginPath();
  context.ellipse(px.x, px.y, radiusPx, 0.7 * radiusPx, 0, 0, 2 * Math.PI);
  context.stroke();
}

function drawPath(context: CanvasRenderingContext2D, camera: Camera, ground: Point[]): void {
  context.setLineDash([6, 6]);
  context.beginPath();
  ground.slice(1).forEach((to, leg) => {
    const from = ground[leg];
    for (let step = 0; step <= STEPS_IN_LEG; step++) {
      const px = camera.pixelOfGround(between(from, to, step / STEPS_IN_LEG));
      if (px !== undefined) context.lineTo(px.x, px.y);
    }
  });
  context.stroke();
  context.setLineDash([]);
}
