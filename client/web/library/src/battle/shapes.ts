// The ground that an obstacle or a terrain patch covers.
import type { Shape } from "../frames/setup.js";
import { boundsOf, grown, type Point, type Rect } from "../geometry.js";

/** From the shape's own axes to the world's. */
export function inWorld({ footprint }: Shape, { x, y }: Point): Point {
  const [cos, sin] = [Math.cos(footprint.angleRad), Math.sin(footprint.angleRad)];
  return { x: footprint.xCm + cos * x - sin * y, y: footprint.yCm + sin * x + cos * y };
}

/** In the shape's own axes: a polygon's or a box's corners, or a line's bends. */
export function cornersOf({ footprint, look }: Shape): readonly Point[] {
  if (look.outline.length > 0) return look.outline;
  const [x, y] = [footprint.halfXCm, footprint.halfYCm];
  return [
    { x, y },
    { x: -x, y },
    { x: -x, y: -y },
    { x, y: -y },
  ];
}

/** A line's stretches, or the edges round any other shape but a circle, in its own axes. */
export function edgesOf(shape: Shape): (readonly [from: Point, to: Point])[] {
  const corners = cornersOf(shape);
  const edges = corners.map(
    (from, index) => [from, corners[(index + 1) % corners.length]] as const,
  );
  return shape.look.lineWidthCm > 0 ? edges.slice(0, -1) : edges;
}

export function areaOf(shape: Shape): Rect {
  const corners = cornersOf(shape).map((corner) => inWorld(shape, corner));
  return grown(boundsOf(corners), shape.look.lineWidthCm / 2);
}

export function covers(shape: Shape, point: Point): boolean {
  const { xCm, yCm, halfXCm, halfYCm, angleRad, circle } = shape.footprint;
  const [dx, dy] = [point.x - xCm, point.y - yCm];
  if (circle) return Math.hypot(dx, dy) <= halfXCm;
  const [cos, sin] = [Math.cos(angleRad), Math.sin(angleRad)];
  const [x, y] = [cos * dx + sin * dy, cos * dy - sin * dx];
  if (Math.abs(x) > halfXCm || Math.abs(y) > halfYCm) return false;

  const { outline, lineWidthCm } = shape.look;
  if (outline.length === 0) return true;
  if (lineWidthCm > 0) {
    return outline.some((to, i) => i > 0 && gapCm({ x, y }, outline[i - 1], to) <= lineWidthCm / 2);
  }
  let inside = false;
  let a = outline[outline.length - 1];
  for (const b of outline) {
    if (a.y < y !== b.y < y && x < a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y)) inside = !inside;
    a = b;
  }
  return inside;
}

function gapCm({ x, y }: Point, from: Point, to: Point): number {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = ((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.min(Math.max(along, 0), 1);
  return Math.hypot(from.x + share * dx - x, from.y + share * dy - y);
}

/** Fills a shape, grown by a margin, on a canvas that is measured in the world's centimetres. */
export function paint(
  context: CanvasRenderingContext2D,
  shape: Shape,
  colour: string,
  marginCm = 0,
): void {
  const { xCm, yCm, halfXCm, circle } = shape.footprint;
  const { lineWidthCm } = shape.look;
  context.fillStyle = context.strokeStyle = colour;
  context.lineCap = context.lineJoin = "round";
  context.beginPath();
  if (circle) {
    context.arc(xCm, yCm, halfXCm, 0, 2 * Math.PI);
  } else {
    for (const corner of cornersOf(shape)) {
      const { x, y } = inWorld(shape, corner);
      context.lineTo(x, y);
    }
  }
  if (lineWidthCm === 0) {
    context.closePath();
    context.fill();
  }
  if (lineWidthCm + marginCm === 0) return;
  context.lineWidth = lineWidthCm + 2 * marginCm;
  context.stroke();
}
