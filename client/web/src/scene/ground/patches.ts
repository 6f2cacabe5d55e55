import {
  areaOf,
  encloses,
  grown,
  intersection,
  longerSide,
  paint,
  type Rect,
  type Shape,
  union,
} from "phalanx-client";

import { cssColour } from "../../ui/dom";
import type { Materials } from "../materials";
import { GroundPicture } from "./ground_picture";
import { nearRgb, surfaceOf } from "./surfaces";

const SIDE_PX = 1_024;
const SHORE_CM = 90;
/** The pictures reach this share of the view beyond it, so that a pan seldom needs new ones. */
const MARGIN_SHARE = 0.25;

/** Terrain patches and flat obstacles, painted for the ground in view. */
export class Patches {
  private readonly colours: GroundPicture;
  /** Red is how much is water, green grass, and blue stone. */
  private readonly surfaces: GroundPicture;
  private shapes: readonly Shape[] = [];
  private paintedFor: Rect | undefined;

  constructor({ pictures }: Materials) {
    this.colours = new GroundPicture(pictures.patchColours);
    this.surfaces = new GroundPicture(pictures.patchSurfaces);
  }

  /** Later shapes lie on top. */
  setShapes(shapes: readonly Shape[]): void {
    this.shapes = shapes;
    this.paintedFor = undefined;
  }

  cover(view: Rect): void {
    const { paintedFor, shapes } = this;
    const fits = paintedFor !== undefined && longerSide(paintedFor) < 3 * longerSide(view);
    if (fits && encloses(paintedFor, view)) return;
    this.paintedFor = grown(view, MARGIN_SHARE * longerSide(view));

    const all = shapes.length === 0 ? undefined : shapes.map(areaOf).reduce(union);
    const area =
      all && intersection(this.paintedFor, grown(all, 4 * SHORE_CM + longerSide(view) / 100));
    const visible = area !== undefined && area.minX < area.maxX && area.minY < area.maxY;
    if (visible) this.paint(area);
    this.colours.show(visible);
    this.surfaces.show(visible);
  }

  dispose(): void {
    this.colours.dispose();
    this.surfaces.dispose();
  }

  private paint(area: Rect): void {
    const [colours, surfaces] = [this.colours, this.surfaces].map((picture) => {
      const context = picture.repaint(area, SIDE_PX, SIDE_PX);
      context.scale(SIDE_PX / (area.maxX - area.minX), SIDE_PX / (area.maxY - area.minY));
      context.translate(-area.minX, -area.minY);
      return context;
    });
    for (const shape of this.shapes) {
      if (surfaceOf(shape.look).water > 0)
        paint(colours, shape, "rgb(168 158 120 / 0.8)", SHORE_CM);
    }
    for (const shape of this.shapes) {
      const { water, grass, stone } = surfaceOf(shape.look);
      paint(colours, shape, cssColour(nearRgb(shape.look)));
      paint(surfaces, shape, cssColour([water, grass, stone]));
    }
  }
}
