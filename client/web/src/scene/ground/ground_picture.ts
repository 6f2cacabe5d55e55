import type { Rect } from "phalanx-client";
import { CanvasTexture, LinearFilter, type Texture, type Vector4 } from "three";

import { canvasContext } from "../../ui/dom";

/** How the shaders find a picture: its texture, and its corner and size, which is 0 for none. */
export interface PictureUniform {
  readonly texture: { value: Texture | null };
  readonly area: { value: Vector4 };
}

export function setArea(uniform: Vector4, area: Rect | undefined): void {
  if (area === undefined) uniform.set(0, 0, 0, 0);
  else uniform.set(area.minX, area.minY, area.maxX - area.minX, area.maxY - area.minY);
}

/** A canvas that lies on the ground, over hill and dale. Its first row is the one with the least y. */
export class GroundPicture {
  readonly canvas = document.createElement("canvas");
  area: Rect | undefined;
  private readonly texture = new CanvasTexture(this.canvas);

  constructor(private readonly uniform: PictureUniform) {
    Object.assign(this.texture, { flipY: false, premultiplyAlpha: true });
    Object.assign(this.texture, { generateMipmaps: false, minFilter: LinearFilter });
    uniform.texture.value = this.texture;
    this.show(false);
  }

  /** Gives a blank canvas to paint, which is measured in pixels. */
  repaint(area: Rect, widthPx: number, heightPx: number): CanvasRenderingContext2D {
    // A texture keeps the size that it was first uploaded with.
    if (widthPx !== this.canvas.width || heightPx !== this.canvas.height) this.texture.dispose();
    Object.assign(this.canvas, { width: widthPx, height: heightPx });
    this.texture.needsUpdate = true;
    this.area = area;
    return canvasContext(this.canvas);
  }

  /** Paints a pixel for each cell that `colourOf` gives red, green, blue and alpha for. */
  repaintCells(
    area: Rect,
    columns: number,
    rows: number,
    colourOf: (cell: number) => ArrayLike<number> | undefined,
  ): void {
    this.area = undefined;
    if (columns * rows === 0) return;
    const image = new ImageData(columns, rows);
    for (let cell = 0; cell < columns * rows; cell++) {
      const colour = colourOf(cell);
      if (colour !== undefined) image.data.set(colour, 4 * cell);
    }
    this.repaint(area, columns, rows).putImageData(image, 0, 0);
  }

  /** Call it after each repainting too. */
  show(visible: boolean): void {
    setArea(this.uniform.area.value, visible ? this.area : undefined);
  }

  dispose(): void {
    this.texture.dispose();
  }
}
