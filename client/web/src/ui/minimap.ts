import { grown, paint, type Point, type Rect, union } from "phalanx-client";
import { HudEventKind, type HudT } from "phalanx-client/frames";

import type { Commander } from "../command/commander";
import type { Battlefield } from "../scene/battlefield";
import type { Camera } from "../scene/camera";
import type { GroundPicture } from "../scene/ground/ground_picture";
import { byId, clearedContext, cssColour } from "./dom";

const RIGHT_BUTTON = 2;
const ALARM_S = 1.5;
const ALARM_RADIUS_PX = 12;
const MARGIN_CM = 500;
const FOG_COLOUR = "rgb(8 12 22 / 0.5)";

/** The whole field from above, with +y up. It takes orders as the field does, and else moves the camera. */
export class Minimap {
  private readonly canvas = byId("minimap", HTMLCanvasElement);
  /** From the ground to the canvas, as last drawn. */
  private projection = new DOMMatrix();
  private alarms: (Point & { readonly sinceS: number })[] = [];

  private isSteering = false;

  constructor(
    private readonly camera: Camera,
    commander: () => Commander | undefined,
  ) {
    const groundAt = ({ offsetX, offsetY }: PointerEvent): Point => {
      const { x, y } = new DOMPoint(offsetX, offsetY).matrixTransform(this.projection.inverse());
      return { x, y };
    };
    this.canvas.addEventListener("pointerdown", (event) => {
      const player = commander();
      const orders = event.button === RIGHT_BUTTON || (event.button === 0 && player?.tool);
      this.isSteering = !orders;
      this.canvas.setPointerCapture(event.pointerId);
      if (orders) player?.command({ at: groundAt(event) }, event);
      else camera.lookAt(groundAt(event));
    });
    this.canvas.addEventListener("pointermove", (event) => {
      if (this.isSteering && event.buttons !== 0) camera.lookAt(groundAt(event));
    });
    this.canvas.addEventListener("lostpointercapture", () => (this.isSteering = false));
  }

  /** Rings the places where a team's regiments have come under attack. */
  raiseAlarms({ events }: HudT, team: number | undefined, nowS: number): void {
    this.alarms = this.alarms.filter(({ sinceS }) => nowS < sinceS + ALARM_S);
    for (const event of events) {
      if (event.team !== team || event.kind !== HudEventKind.UnderAttack) continue;
      this.alarms.push({ x: event.xCm, y: event.yCm, sinceS: nowS });
    }
  }

  draw({ battle, overview, fog, mapPicture }: Battlefield, nowS: number): void {
    if (this.canvas.clientWidth === 0) return;
    const context = clearedContext(this.canvas);
    const { field, map, terrain } = battle.setup;
    this.canvas.classList.toggle("plain", map === undefined);
    const cmPerPx = this.fit(map?.area ?? grown(union(field, overview.area ?? field), MARGIN_CM));
    const { a, b, c, d, e, f } = this.projection;
    context.transform(a, b, c, d, e, f);

    // The fog is cut out of an empty canvas, and the ground then goes under it, topmost first.
    if (battle.setup.fog)
      drawFog(context, fog, map?.area ?? grown(field, this.canvas.width * cmPerPx));
    context.globalCompositeOperation = "destination-over";
    const closed = battle.obstacles.filter(({ open }) => !open);
    for (const shape of [...terrain, ...closed].reverse()) {
      paint(context, shape, cssColour(shape.look.rgb), cmPerPx / 2);
    }
    if (mapPicture !== undefined) drawOver(context, mapPicture, field);
    context.globalCompositeOperation = "source-over";
    if (overview.area !== undefined) drawOver(context, overview.canvas, overview.area);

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
  private fit({ minX, minY, maxX, maxY }: Rect): number {
    const { clientWidth, clientHeight } = this.canvas;
    const cmPerPx = Math.max((maxX - minX) / clientWidth, (maxY - minY) / clientHeight);
    this.projection = new DOMMatrix()
      .translate(clientWidth / 2, clientHeight / 2)
      .scale(1 / cmPerPx, -1 / cmPerPx)
      .translate(-(minX + maxX) / 2, -(minY + maxY) / 2);
    return cmPerPx;
  }
}

function drawOver(
  context: CanvasRenderingContext2D,
  picture: HTMLCanvasElement,
  { minX, minY, maxX, maxY }: Rect,
): void {
  context.drawImage(picture, minX, minY, maxX - minX, maxY - minY);
}

/** Darkens an area, but for where the fog's picture is opaque. */
function drawFog(context: CanvasRenderingContext2D, fog: GroundPicture, area: Rect): void {
  context.fillStyle = FOG_COLOUR;
  context.fillRect(area.minX, area.minY, area.maxX - area.minX, area.maxY - area.minY);
  context.globalCompositeOperation = "destination-out";
  if (fog.area !== undefined) drawOver(context, fog.canvas, fog.area);
}
