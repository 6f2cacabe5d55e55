import type { Point } from "phalanx-client";

/** Where the player points. */
export interface Aim {
  readonly at: Point;
  /** Undefined on the minimap, where only the ground can be meant. */
  readonly px?: Point;
  /** Where the drag began, if it is one. */
  readonly from?: Point;
}

export interface Modifiers {
  readonly shiftKey: boolean;
  readonly ctrlKey: boolean;
  readonly altKey: boolean;
}

export interface Outline {
  readonly corners: readonly Point[];
  readonly heightCm?: number;
  /** A reach is a dashed line, and the others are filled. */
  readonly kind: "good" | "bad" | "reach";
}

/** What an order would do, for drawing on the ground. */
export interface Preview {
  readonly outlines: readonly Outline[];
  readonly dots?: readonly Point[];
  readonly arrow?: readonly [from: Point, to: Point];
  readonly label?: string;
}

/** An order that still needs a place or a target. */
export interface Tool {
  readonly id: string;
  readonly hint: string;
  preview(aim: Aim): Preview | undefined;
  /** Returns why not, if the order cannot be given there. */
  use(aim: Aim, modifiers: Modifiers): string | undefined;
}

const CIRCLE_CORNERS = 40;

export function circleRound({ x, y }: Point, radiusCm: number): Point[] {
  return Array.from({ length: CIRCLE_CORNERS }, (_, corner) => {
    const rad = (2 * Math.PI * corner) / CIRCLE_CORNERS;
    return { x: x + radiusCm * Math.cos(rad), y: y + radiusCm * Math.sin(rad) };
  });
}
