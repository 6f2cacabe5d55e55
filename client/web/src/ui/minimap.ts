import { type FootprintT, HudEventKind, type HudT } from "#schema/frames";

import { grown, type Point, type Rect, union } from "../geometry";
import type { Battlefield } from "../scene/battlefield";
import type { Camera } from "../scene/camera";
import { terrainRgb } from "../scene/ground";
import { byId, clearedContext, cssColour } from "./dom";

const ALARM_S = 1.5;
const ALARM_RADIUS_PX = 12;

/** The whole field from above, with +y up. Pressing on it moves the camera there. */
export class Minimap {
  private readonly canvas = byId("minimap", HTMLCanvasElement);
  /** From the ground to the canvas, as last drawn. */
  private projection = new DOMMatrix();
  private alarms: (Point & { readonly sinceS: number })[] = [];

  constructor(private readonly camera: Camera) {
    const steer = (event: PointerEvent): void => {
      if (event.buttons !== 1) return;
      this.canvas.setPointerCapture(event.pointerId);
      const { x, y } = new DOMPoint(event.offsetX, event.offsetY).matrixTransform(
        this.projection.inverse(),
      );
      camera.lookAt({ x, y });
    };
    this.canvas.addEventListener("pointerdown", steer);
    this.canvas.addEventListener("pointermove", steer);
  }

  /** Rings the places where a team's regiments have come under attack. */
  raiseAlarms({ events }: HudT, team: number | undefined, nowS: number): void {
    this.alarms = this.alarms.filter(({ sinceS }) => nowS < sinceS + ALARM_S);
    for (const event of events) {
      if (event.team !== team || event.kind !== HudEventKind.UnderAttack) continue;
      this.alarms.push({ x: event.xCm, y: event.yCm, sinceS: nowS });
    }
  }

  draw({ battle, overview }: Battlefield, nowS: number): void {
    if (this.canvas.clientWidth === 0) return;
    const context = clearedContext(this.canvas);
    const { field, terrain } = battle.setup;
    const cmPerPx = this.fit(union(field, overview.area ?? field));
    const { a, b, c, d, e, f } = this.projection;
    context.transform(a, b, c, d, e, f);

    for (const patch of terrain) fill(context, patch.footprint, cssColour(terrainRgb(patch)), 0);
    for (const { footprint, open } of battle.obstacles) {
      if (!open) fill(context, footprint, "#c9c4b6", cmPerPx / 2);
    }
    if (overview.area !== undefined) {
      const { minX, minY, maxX, maxY } = overview.area;
      context.drawImage(overview.picture, minX, minY, maxX - minX, maxY - minY);
    }

    context.lineWidth = 1.2 * cmPerPx;
    context.strokeStyle = "#fff";
    context.beginPath();
    for (const { x, y } of this.camera.footprint()) context.lineTo(x, y);
    context.closePath();
    context.stroke();

    context.strokeStyle = "#ffd666";
    for (const { x, y, sinceS } of this.alarms) {
      const left = 1 - (nowS - sinceS) / ALARM_S;
      if (left <= 0) continue;
      context.beginPath();
      context.arc(x, y, left * ALARM_RADIUS_PX * cmPerPx, 0, 2 * Math.PI);
      context.stroke();
    }
  }

  /** Centres an area on the canvas, and returns the centimetres to a pixel. */
  private fit(area: Rect): number {
    const { minX, minY, maxX, maxY } = grown(area, 500);
    const { clientWidth, clientHeight } = this.canvas;
    const cmPerPx = Math.max((maxX - minX) / clientWidth, (maxY - minY) / clientHeight);
    this.projection = new DOMMatrix()
      .translate(clientWidth / 2, clientHeight / 2)
      .scale(1 / cmPerPx, -1 / cmPerPx)
      .translate(-(minX + maxX) / 2, -(minY + maxY) / 2);
    return cmPerPx;
  }
}

function fill(
  context: CanvasRenderingContext2D,
  { xCm, yCm, halfXCm, halfYCm, angleRad, circle }: FootprintT,
  colour: string,
  leastHalfCm: number,
): void {
  const [halfX, halfY] = [Math.max(halfXCm, leastHalfCm), Math.max(halfYCm, leastHalfCm)];
  context.save();
  context.translate(xCm, yCm);
  context.rotate(angleRad);
  context.beginPath();
  if (circle) context.arc(0, 0, halfX, 0, 2 * Math.PI);
  else context.rect(-halfX, -halfY, 2 * halfX, 2 * halfY);
  context.fillStyle = colour;
  context.fill();
  context.restore();
}
