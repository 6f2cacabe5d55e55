// A small picture of a unit type's built-in model, for its buttons.
import type { AgentStyle, Rgb } from "phalanx-client";
import { Box3, Euler, Triangle, Vector3 } from "three";

import { modelFor } from "../scene/models/catalogue";
import { canvasContext, cssColour, make } from "./dom";

const SIDE_PX = 64;
/** Afterwards x runs to the right, y up, and z toward the viewer. */
const TO_THREE_QUARTER_VIEW = new Euler(-1.2, 0, -0.7);
const TO_LIGHT = new Vector3(0.3, 0.6, 0.75).normalize();

export function portraitOf(style: AgentStyle, teamRgb: Rgb): HTMLCanvasElement {
  const shape = modelFor(style).shape.toNonIndexed();
  const [position, paint] = [shape.getAttribute("position"), shape.getAttribute("paint")];
  const corners = Array.from({ length: position.count }, (_, vertex) =>
    new Vector3().fromBufferAttribute(position, vertex).applyEuler(TO_THREE_QUARTER_VIEW),
  );
  const faces = Array.from({ length: corners.length / 3 }, (_, face) => {
    const [a, b, c] = corners.slice(3 * face, 3 * face + 3);
    return { first: 3 * face, a, b, c, normal: Triangle.getNormal(a, b, c, new Vector3()) };
  }).filter(({ normal }) => normal.z > 0);
  faces.sort((p, q) => p.a.z + p.b.z + p.c.z - (q.a.z + q.b.z + q.c.z));

  const canvas = Object.assign(make("canvas", "portrait"), { width: SIDE_PX, height: SIDE_PX });
  const context = canvasContext(canvas);
  const { min, max } = new Box3().setFromPoints(corners);
  const scale = (0.94 * SIDE_PX) / Math.max(max.x - min.x, max.y - min.y);
  context.setTransform(scale, 0, 0, -scale, SIDE_PX / 2, SIDE_PX / 2);
  context.translate(-(min.x + max.x) / 2, -(min.y + max.y) / 2);
  context.lineWidth = 0.6 / scale;
  context.lineJoin = "round";
  for (const { first, a, b, c, normal } of faces) {
    const light = 0.6 + 0.6 * Math.max(normal.dot(TO_LIGHT), 0);
    const lit = (channel: number): number =>
      light * paint.getComponent(first, channel) * (1 + (teamRgb[channel] - 1) * paint.getW(first));
    context.fillStyle = context.strokeStyle = cssColour([lit(0), lit(1), lit(2)]);
    context.beginPath();
    for (const { x, y } of [a, b, c]) context.lineTo(x, y);
    context.closePath();
    context.fill();
    context.stroke();
  }
  return canvas;
}
