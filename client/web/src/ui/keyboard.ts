import type { Camera } from "../scene/camera";

const PAN_PX_PER_S = 900;
const TURN_RAD_PER_S = 1.6;
const ZOOM_PER_S = 1.8;

/** Whether the focused button, slider or list uses this key itself. */
function belongsToWidget({ target, code }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest("dialog[open]") !== null) return true;
  if (target.matches("select, [type=range]")) return /^(Arrow|Page|Enter)/.test(code);
  return target.matches(":is(button, input):focus-visible") && /^Space$|Enter$/.test(code);
}

/** Keys go by KeyboardEvent.code: by place, not by letter. */
export class Keyboard {
  private readonly heldKeys = new Set<string>();

  /** `shortcut` gives what a key does, if anything. */
  constructor(
    private readonly camera: Camera,
    shortcut: (event: KeyboardEvent) => (() => void) | undefined,
  ) {
    addEventListener("keydown", (event) => {
      if (event.altKey || belongsToWidget(event)) return;
      if (!event.ctrlKey && !event.metaKey) this.heldKeys.add(event.code);
      const act = shortcut(event);
      if (act !== undefined) event.preventDefault();
      if (!event.repeat) act?.();
    });
    addEventListener("keyup", ({ code }) => this.heldKeys.delete(code));
    addEventListener("blur", () => {
      this.heldKeys.clear();
    });
    // A button that kept the focus after a click would be pressed again by Space.
    addEventListener("mousedown", (event) => {
      if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
    });
  }

  isHeld(code: string): boolean {
    return this.heldKeys.has(code);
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
}
