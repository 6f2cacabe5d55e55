import { boundsOf, distance, type Point, type Rect } from "phalanx-client";
import { OrderKind } from "phalanx-client/wire";

import type { Commander } from "../command/commander";
import type { Camera } from "../scene/camera";

const PAN_PX_PER_S = 900;
const TURN_RAD_PER_S = 1.6;
const ZOOM_PER_S = 1.8;
const ZOOM_PER_WHEEL_PX = 0.0015;
const WHEEL_LINE_PX = 33;
/** A press that moves less than this is a click. */
const CLICK_SLACK_PX = 4;
const LEFT_BUTTON = 0;
const RIGHT_BUTTON = 2;

function pixelOf(event: MouseEvent): Point {
  return { x: event.clientX, y: event.clientY };
}

/** Turns the mouse and the keyboard into movements of the camera, selections and orders. */
export class Controls {
  pointer: Point | undefined;
  private drag: { readonly start: Point; readonly selects: boolean } | undefined;
  private readonly heldKeys = new Set<string>();

  /** `shortcuts` is by KeyboardEvent.code, as the keys that steer are: by place, not by letter. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly camera: Camera,
    private readonly commander: Commander,
    private readonly shortcuts: ReadonlyMap<string, () => void>,
  ) {
    canvas.addEventListener("pointerdown", this.press);
    canvas.addEventListener("pointermove", this.move);
    canvas.addEventListener("pointerup", this.release);
    canvas.addEventListener("pointercancel", () => (this.drag = undefined));
    canvas.addEventListener("wheel", this.wheel, { passive: false });
    canvas.addEventListener("contextmenu", (event) => {
      event.preventDefault();
    });
    addEventListener("keydown", this.pressKey);
    addEventListener("keyup", ({ code }) => this.heldKeys.delete(code));
    addEventListener("blur", () => {
      this.heldKeys.clear();
    });
  }

  /** The selection box that is being dragged, in pixels. */
  get box(): Rect | undefined {
    if (this.drag?.selects !== true || this.pointer === undefined) return undefined;
    return boundsOf([this.drag.start, this.pointer]);
  }

  /** Moves the camera by the keys that are held. */
  steer(elapsedS: number): void {
    const held = (...codes: string[]): number =>
      codes.some((code) => this.heldKeys.has(code)) ? elapsedS : 0;
    const right = held("KeyD", "ArrowRight") - held("KeyA", "ArrowLeft");
    const down = held("KeyS", "ArrowDown") - held("KeyW", "ArrowUp");
    const turn = held("KeyE") - held("KeyQ");
    const away = held("Minus", "NumpadSubtract") - held("Equal", "NumpadAdd");
    const { camera } = this;
    if (right !== 0 || down !== 0) camera.slide(right * PAN_PX_PER_S, down * PAN_PX_PER_S);
    if (turn !== 0) camera.turn(turn * TURN_RAD_PER_S);
    if (away !== 0) camera.lookAt(camera.focus, camera.distanceCm * Math.exp(away * ZOOM_PER_S));
  }

  private readonly press = (event: PointerEvent): void => {
    const seated = this.commander.team !== undefined;
    this.pointer = pixelOf(event);
    if (event.button === RIGHT_BUTTON && seated) {
      const kind = event.ctrlKey || event.altKey ? OrderKind.Move : OrderKind.AttackMove;
      this.commander.orderAt(this.pointer, kind, event.shiftKey);
      return;
    }
    this.canvas.setPointerCapture(event.pointerId);
    const selects = seated && event.button === LEFT_BUTTON && event.pointerType !== "touch";
    this.drag = { start: this.pointer, selects };
  };

  private readonly move = (event: PointerEvent): void => {
    if (!event.isPrimary) return;
    if (this.drag?.selects === false && this.pointer !== undefined) {
      this.camera.drag(this.pointer, pixelOf(event));
    }
    this.pointer = pixelOf(event);
  };

  private readonly release = (event: PointerEvent): void => {
    const { drag } = this;
    const end = pixelOf(event);
    this.drag = undefined;
    if (drag?.selects !== true) return;
    if (distance(drag.start, end) < CLICK_SLACK_PX) this.commander.selectAt(end, event.shiftKey);
    else this.commander.selectIn(boundsOf([drag.start, end]), event.shiftKey);
  };

  private readonly wheel = (event: WheelEvent): void => {
    event.preventDefault();
    const px = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PX);
    this.camera.zoom(Math.exp(px * ZOOM_PER_WHEEL_PX), pixelOf(event));
  };

  private readonly pressKey = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey || belongsToWidget(event)) return;
    this.heldKeys.add(event.code);
    if (!event.repeat) this.shortcuts.get(event.code)?.();
  };
}

/** Whether the focused button, slider or list uses this key itself. */
function belongsToWidget({ target, code }: KeyboardEvent): boolean {
  const isCheckbox = target instanceof HTMLInputElement && target.type === "checkbox";
  const isList = target instanceof HTMLSelectElement;
  const isSlider = target instanceof HTMLInputElement && !isCheckbox;
  if (isList || isSlider) return !code.startsWith("Key") && code !== "Escape";
  return target !== document.body && (code === "Space" || code.endsWith("Enter"));
}
