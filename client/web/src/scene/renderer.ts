import { LinearSRGBColorSpace, WebGLRenderer } from "three";

import type { Battlefield } from "./battlefield";
import type { Camera } from "./camera";
import { Materials } from "./materials";

const MAX_PIXEL_RATIO = 2;

export class Renderer {
  readonly materials = new Materials();
  private readonly webgl: WebGLRenderer;

  /** `frugal` does without antialiasing, shadows and a dense screen's extra pixels. */
  constructor(
    canvas: HTMLCanvasElement,
    private readonly frugal: boolean,
  ) {
    this.webgl = new WebGLRenderer({ canvas, antialias: !frugal, stencil: true });
    this.webgl.outputColorSpace = LinearSRGBColorSpace;
    this.materials.shadow.visible = !frugal;
  }

  resize(widthPx: number, heightPx: number): void {
    const ratio = Math.min(devicePixelRatio, this.frugal ? 1 : MAX_PIXEL_RATIO);
    this.webgl.setDrawingBufferSize(widthPx, heightPx, ratio);
  }

  draw({ battle, group }: Battlefield, camera: Camera, nowS: number, showGrid: boolean): void {
    const { uniforms } = this.materials;
    uniforms.nowS.value = battle.shownS(nowS);
    uniforms.blend.value = battle.clock.blendAt(nowS);
    uniforms.cameraDistanceCm.value = camera.distanceCm;
    uniforms.focalLengthPx.value = camera.focalLengthPx;
    uniforms.cellSizeCm.value = showGrid ? battle.setup.gridCellCm : 0;
    this.webgl.render(group, camera.lens);
  }
}
