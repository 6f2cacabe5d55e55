import { longerSide, type Rect, type Terrain } from "phalanx-client";
import {
  Box3,
  type BufferGeometry,
  Frustum,
  type Group,
  Matrix4,
  PlaneGeometry,
  Vector3,
} from "three";

import type { Camera } from "../camera";
import { Instances } from "../instances";
import { Layer, type Materials } from "../materials";

const CELLS_IN_SQUARE = 16;
/** A square is quartered while its cells look larger than this. Rock needs the finer ones. */
const LARGEST_CELL_PX = { hills: 16, rock: 9 };

/** A grid from 0 to 1. Round it hangs a skirt, whose z is -1, to hide the cracks between squares. */
function squareWithSkirt(): BufferGeometry {
  const side = CELLS_IN_SQUARE + 2;
  const square = new PlaneGeometry(side, side, side, side)
    .deleteAttribute("normal")
    .deleteAttribute("uv");
  const position = square.getAttribute("position");
  for (let vertex = 0; vertex < position.count; vertex++) {
    const place = [position.getX(vertex), position.getY(vertex)].map(
      (it) => it / CELLS_IN_SQUARE + 0.5,
    );
    const [x, y] = place.map((it) => Math.min(Math.max(it, 0), 1));
    position.setXYZ(vertex, x, y, x === place[0] && y === place[1] ? 0 : -1);
  }
  return square;
}

/** A map's ground in view, as squares that are smaller near the eye, so its size does not matter. */
export class Hills {
  private readonly squares = new Instances(squareWithSkirt(), ["square"]);

  constructor(
    private readonly terrain: Terrain,
    private readonly area: Rect,
    materials: Materials,
    group: Group,
  ) {
    group.add(this.squares.mesh(materials.hills, Layer.Ground));
  }

  refill({ lens, focalLengthPx }: Camera): void {
    const { terrain, area, squares } = this;
    const frustum = new Frustum().setFromProjectionMatrix(
      new Matrix4().multiplyMatrices(lens.projectionMatrix, lens.matrixWorldInverse),
    );
    const hasRock = terrain.greatestLiftCm > 0;
    const largestCellPx = hasRock ? LARGEST_CELL_PX.rock : LARGEST_CELL_PX.hills;
    // Corners then fall on the edges and on the centres of tiles, which gives rock steep faces.
    const smallestCm = (CELLS_IN_SQUARE * terrain.detailCm) / (hasRock ? 4 : 2);
    const box = new Box3();
    const middle = new Vector3();
    const visit = (x: number, y: number, sideCm: number): void => {
      box.min.set(x, y, terrain.lowestCm - sideCm);
      box.max.set(x + sideCm, y + sideCm, terrain.highestCm + terrain.greatestLiftCm);
      if (x >= area.maxX || y >= area.maxY || !frustum.intersectsBox(box)) return;
      const half = sideCm / 2;
      middle.set(x + half, y + half, terrain.heightAt(x + half, y + half));
      const distanceCm = Math.max(middle.distanceTo(lens.position) - half, 1);
      const cellPx = (sideCm / CELLS_IN_SQUARE / distanceCm) * focalLengthPx;
      if (sideCm <= smallestCm || cellPx <= largestCellPx) {
        squares.put(x, y, sideCm, 0);
        return;
      }
      for (const dy of [0, half]) for (const dx of [0, half]) visit(x + dx, y + dy, half);
    };
    squares.clear();
    visit(
      area.minX,
      area.minY,
      smallestCm * 2 ** Math.ceil(Math.log2(longerSide(area) / smallestCm)),
    );
    squares.upload();
  }
}
