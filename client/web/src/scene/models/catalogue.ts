import type { AgentStyle } from "phalanx-client";
import { type BufferGeometry, MathUtils } from "three";

import { barracks, keep, mine, nest } from "./buildings";
import {
  archer,
  cavalry,
  flyer,
  footman,
  general,
  ghoul,
  giant,
  mage,
  priest,
  spearman,
  worker,
} from "./creatures";
import { catapult, pawn, ram, tower } from "./machines";
import { assemble, type Piece } from "./pieces";

/** Each model, and the radius of the body that it is drawn for. */
const MODELS = new Map<string, readonly [() => Piece[], number]>([
  ["infantry", [footman, 38]],
  ["footman", [footman, 38]],
  ["spearman", [spearman, 38]],
  ["archer", [archer, 35]],
  ["cavalry", [cavalry, 46]],
  ["giant", [giant, 52]],
  ["ghoul", [ghoul, 32]],
  ["flyer", [flyer, 50]],
  ["ram", [ram, 90]],
  ["catapult", [catapult, 105]],
  ["tower", [tower, 105]],
  ["worker", [worker, 36]],
  ["priest", [priest, 36]],
  ["mage", [mage, 36]],
  ["general", [general, 46]],
  ["keep", [keep, 100]],
  ["barracks", [barracks, 100]],
  ["mine", [mine, 100]],
  ["nest", [nest, 100]],
]);

/** How far a model may be squashed or stretched to reach its style's height. */
const MAX_STRETCH = 1.3;

export interface Model {
  readonly shape: BufferGeometry;
  /** What to scale the shape by. */
  readonly across: number;
  readonly up: number;
  readonly heightCm: number;
}

/** The model that a style's mesh names, at the size of the style's body. */
export function modelFor(style: AgentStyle): Model {
  const [pieces, radiusCm] = MODELS.get(style.mesh) ?? [pawn, 40];
  const shape = assemble(pieces());
  shape.computeBoundingBox();
  const topCm = shape.boundingBox?.max.z ?? style.heightCm;
  const across = style.radiusCm / radiusCm;
  const up = MathUtils.clamp(style.heightCm / topCm, across / MAX_STRETCH, across * MAX_STRETCH);
  return { shape, across, up, heightCm: up * topCm };
}
