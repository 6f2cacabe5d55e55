import { CanvasTexture, type Group, Mesh, MeshBasicMaterial } from "three";

import type * as fb from "#schema/frames";

import type { Setup } from "../frames/setup";
import type { Rect } from "../geometry";
import { canvasContext } from "../ui/dom";
import { quad } from "./instances";
import { Layer } from "./materials";

/** The whole battle as a picture of one pixel a cell, for the minimap and for the ground. */
export class Overview {
  /** Its first row is the one with the least y. */
  readonly picture = document.createElement("canvas");
  area: Rect | undefined;
  private readonly texture = new CanvasTexture(this.picture);
  private readonly mesh = new Mesh(
    quad(),
    new MeshBasicMaterial({ map: this.texture, transparent: true, depthTest: false }),
  );

  constructor(
    private readonly setup: Setup,
    group: Group,
  ) {
    this.texture.flipY = false;
    this.mesh.renderOrder = Layer.Dots;
    this.mesh.visible = false;
    group.add(this.mesh);
  }

  set onGround(visible: boolean) {
    this.mesh.visible = visible;
  }

  update(overview: fb.Overview): void {
    const [columns, rows] = [overview.columns(), overview.rows()];
    const [count, team] = [overview.countArray(), overview.teamArray()];
    if (count === null || team === null || count.length === 0) {
      this.area = undefined;
      this.mesh.scale.set(0, 0, 0);
      return;
    }
    const fullest = count.reduce((most, units) => Math.max(most, units), 1);
    const image = new ImageData(columns, rows);
    count.forEach((units, cell) => {
      if (units === 0) return;
      const [red, green, blue] = this.setup.teams.at(team[cell])?.rgb ?? [1, 1, 1];
      const opacity = 0.55 + 0.45 * Math.sqrt(units / fullest);
      image.data.set([255 * red, 255 * green, 255 * blue, 255 * opacity], 4 * cell);
    });
    // A texture keeps the size that it was first uploaded with.
    if (columns !== this.picture.width || rows !== this.picture.height) this.texture.dispose();
    Object.assign(this.picture, { width: columns, height: rows });
    canvasContext(this.picture).putImageData(image, 0, 0);
    this.texture.needsUpdate = true;

    const [minX, minY] = [overview.originXCm(), overview.originYCm()];
    const [widthCm, depthCm] = [columns * overview.cellCm(), rows * overview.cellCm()];
    this.area = { minX, minY, maxX: minX + widthCm, maxY: minY + depthCm };
    this.mesh.position.set(minX + widthCm / 2, minY + depthCm / 2, 0);
    this.mesh.scale.set(widthCm / 2, depthCm / 2, 1);
  }

  dispose(): void {
    this.texture.dispose();
    this.mesh.material.dispose();
  }
}
