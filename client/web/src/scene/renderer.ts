import { Color, LinearSRGBColorSpace, WebGLRenderer } from "three";

import type { Battlefield } from "./battlefield";
import type { Camera } from "./camera";
import { Materials } from "./materials";

const MAX_PIXEL_RATIO = 2;
const BEYOND_THE_MAP_RGB = [0.11, 0.125, 0.14] as const;

export class Renderer {
  readonly materials = new Materials();
  private readonly webgl: WebGLRenderer;
  private readonly gl: WebGL2RenderingContext;
  private endOfLastDraw: WebGLSync | null = null;

  /** `frugal` does without antialiasing, shadows and a dense screen's extra pixels. */
  constructor(
    canvas: HTMLCanvasElement,
    private readonly frugal: boolean,
  ) {
    this.webgl = new WebGLRenderer({ canvas, antialias: !frugal, stencil: true });
    this.gl = this.webgl.getContext() as WebGL2RenderingContext;
    this.webgl.outputColorSpace = LinearSRGBColorSpace;
    this.webgl.setClearColor(new Color().setRGB(...BEYOND_THE_MAP_RGB));
    for (const { shadow } of Object.values(this.materials.solids)) shadow.visible = !frugal;
    canvas.addEventListener("webglcontextlost", () => (this.endOfLastDraw = null));
  }

  /** Draws that queue up behind a slow GPU block the page until the daemon thinks it dead. */
  get isBusy(): boolean {
    const { gl, endOfLastDraw } = this;
    if (endOfLastDraw === null) return false;
    return gl.getSyncParameter(endOfLastDraw, gl.SYNC_STATUS) === gl.UNSIGNALED;
  }

  resize(widthPx: number, heightPx: number): void {
    const ratio = Math.min(devicePixelRatio, this.frugal ? 1 : MAX_PIXEL_RATIO);
    this.webgl.setDrawingBufferSize(widthPx, heightPx, ratio);
  }

  draw({ battle, group }: Battlefield, camera: Camera, showGrid: boolean): void {
    const { uniforms } = this.materials;
    uniforms.nowS.value = battle.shownS;
    uniforms.blend.value = battle.clock.fraction;
    uniforms.cameraDistanceCm.value = camera.distanceCm;
    uniforms.focalLengthPx.value = camera.focalLengthPx;
    uniforms.cellSizeCm.value = showGrid ? battle.setup.gridCellCm : 0;
    this.webgl.render(group, camera.lens);
    this.gl.deleteSync(this.endOfLastDraw);
    this.endOfLastDraw = this.gl.fenceSync(this.gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  }
}
