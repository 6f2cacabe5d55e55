import { boundsOf, distance, type Point, type Rect } from "phalanx-client";

import type { Commander } from "../command/commander";
import type { Camera } from "../scene/camera";
import { showNotice } from "./announcements";

const ZOOM_PER_WHEEL_PX = 0.0015;
const WHEEL_LINE_PX = 33;
/** A press that moves less than this is a click. An order is often given with a moving hand. */
const SLACK_PX = { box: 4, pan: 10, aim: 18 };
const LONG_PRESS_MS = 350;
const LEFT_BUTTON = 0;
const RIGHT_BUTTON = 2;

interface Drag {
  readonly start: Point;
  /** The ground under `start`, which stays where it is if the camera moves. */
  readonly startGround: Point;
  readonly role: keyof typeof SLACK_PX;
  moved: boolean;
}

function pixelOf(event: MouseEvent): Point {
  return { x: event.clientX, y: event.clientY };
}

/** Turns the mouse and fingers into movements of the camera, selections and orders. */
export class Controls {
  /** Undefined while the mouse is off the field, or no finger is on it. */
  pointer: Point | undefined;
  private drag: Drag | undefined;
  private readonly fingers = new Map<number, Point>();
  private longPressTimer: number | undefined;
  private hasWarnedOfMenu = false;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly camera: Camera,
    private readonly commander: () => Commander | undefined,
  ) {
    canvas.addEventListener("pointerdown", this.press);
    canvas.addEventListener("pointermove", this.move);
    canvas.addEventListener("pointerup", this.release);
    canvas.addEventListener("pointercancel", this.lift);
    canvas.addEventListener("pointerleave", () => (this.pointer = undefined));
    canvas.addEventListener("dblclick", (event) => {
      if (!document.body.classList.contains("touch"))
        commander()?.selectRegimentAt(pixelOf(event), event.shiftKey);
    });
    canvas.addEventListener("wheel", this.wheel, { passive: false });
    // A drag with the right button may end over a panel, where Windows would open its menu.
    addEventListener("contextmenu", (event) => {
      if (commander() !== undefined || event.target === canvas) event.preventDefault();
    });
    document.body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
    // A laptop may have both. The panels follow the last one used on the field.
    canvas.addEventListener("pointerup", ({ pointerType }) => {
      document.body.classList.toggle("touch", pointerType === "touch");
    });
  }

  /** The selection box that is being dragged, in pixels. */
  get box(): Rect | undefined {
    if (this.drag?.role !== "box" || this.pointer === undefined) return undefined;
    return boundsOf([this.drag.start, this.pointer]);
  }

  /** Where the line that is being dragged out began. */
  get lineStart(): Point | undefined {
    return this.drag?.role === "aim" && this.drag.moved ? this.drag.startGround : undefined;
  }

  /** Where a finger has rested for long enough, and may now drag. */
  get heldAt(): Point | undefined {
    const { drag } = this;
    return this.fingers.size === 1 && drag?.role !== "pan" && !drag?.moved
      ? drag?.start
      : undefined;
  }

  cancel(): void {
    clearTimeout(this.longPressTimer);
    this.drag = undefined;
  }

  private begin(role: Drag["role"], start: Point): void {
    this.drag = { start, startGround: this.camera.groundAt(start), role, moved: false };
  }

  private readonly press = (event: PointerEvent): void => {
    const commander = this.commander();
    const px = (this.pointer = pixelOf(event));
    this.cancel();
    this.canvas.setPointerCapture(event.pointerId);
    if (event.pointerType === "touch") {
      this.touch(event.pointerId, px);
    } else if (commander === undefined) {
      this.begin("pan", px);
    } else if (event.button === LEFT_BUTTON) {
      this.begin(commander.tool === undefined ? "box" : "aim", px);
    } else if (event.button !== RIGHT_BUTTON) {
      this.begin("pan", px);
    } else if (commander.tool !== undefined) {
      commander.arm(undefined);
    } else if (event.shiftKey) {
      this.queueAtOnce(px, event);
    } else {
      this.begin("aim", px);
    }
  };

  /** Firefox answers Shift and the right button with its own menu, which swallows the release. */
  private queueAtOnce(px: Point, event: PointerEvent): void {
    this.commander()?.command({ at: this.camera.groundAt(px), px }, event);
    if (this.hasWarnedOfMenu || !navigator.userAgent.includes("Firefox")) return;
    this.hasWarnedOfMenu = true;
    showNotice("Queued. Hold Space in place of Shift, and Firefox will not open its menu.");
  }

  private touch(finger: number, px: Point): void {
    const commander = this.commander();
    this.fingers.set(finger, px);
    if (this.fingers.size > 1) return;
    this.begin("pan", px);
    if (commander === undefined) return;
    this.longPressTimer = window.setTimeout(() => {
      this.begin(commander.tool === undefined && !commander.troops.hasUnits ? "box" : "aim", px);
    }, LONG_PRESS_MS);
  }

  private readonly move = (event: PointerEvent): void => {
    const px = pixelOf(event);
    const { drag } = this;
    const before = this.fingers.get(event.pointerId);
    if (before !== undefined) this.fingers.set(event.pointerId, px);
    if (before !== undefined && drag === undefined) {
      const other = [...this.fingers].find(([finger]) => finger !== event.pointerId)?.[1];
      if (other === undefined) this.camera.drag(before, px);
      else if (this.fingers.size === 2) this.pinch(other, before, px);
      return;
    }
    if (drag !== undefined) {
      const from = drag.moved ? (this.pointer ?? px) : drag.start;
      const slackPx = drag.role === "pan" && before === undefined ? 0 : SLACK_PX[drag.role];
      drag.moved ||= distance(drag.start, px) >= slackPx;
      if (drag.moved) clearTimeout(this.longPressTimer);
      if (drag.moved && drag.role === "pan") this.camera.drag(from, px);
    }
    this.pointer = px;
  };

  /** One finger has moved, and the ground under each stays under it. */
  private pinch(stillPx: Point, fromPx: Point, toPx: Point): void {
    const [still, from, to] = [stillPx, fromPx, toPx].map((px) => this.camera.groundAt(px));
    const angle = ({ x, y }: Point): number => Math.atan2(y - still.y, x - still.x);
    const factor = Math.max(distance(still, from), 1) / Math.max(distance(still, to), 1);
    this.camera.zoom(factor, stillPx, angle(from) - angle(to));
  }

  private readonly release = (event: PointerEvent): void => {
    const { drag, lineStart, box } = this;
    const commander = this.commander();
    this.lift(event);
    if (drag === undefined || commander === undefined) return;
    const px = drag.moved ? pixelOf(event) : drag.start;
    const aim = { at: this.camera.groundAt(px), px, from: lineStart };
    if (drag.role === "aim") commander.command(aim, event);
    else if (box !== undefined && drag.moved) commander.selectIn(box, event);
    else if (drag.role === "box") commander.selectAt(px, event);
    else if (event.pointerType === "touch" && !drag.moved) commander.tap(aim);
  };

  private readonly lift = (event: PointerEvent): void => {
    this.fingers.delete(event.pointerId);
    this.cancel();
  };

  private readonly wheel = (event: WheelEvent): void => {
    event.preventDefault();
    const px = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PX);
    this.camera.zoom(Math.exp(px * ZOOM_PER_WHEEL_PX), pixelOf(event));
  };
}
