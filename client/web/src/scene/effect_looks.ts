// How each named effect is drawn. An unknown name is a puff of the style's own colour.
import type { Rgb } from "phalanx-client";

import { gem, IRON, type Paint, type Piece, rod, TEAM } from "./models/pieces";
import type { Spray } from "./particles";

const SMOKE_RGB: Rgb = [0.24, 0.22, 0.21];
const FLASH_RGB: Rgb = [1, 0.9, 0.6];
const FEATHER: Paint = [1, 1, 1, 0];

// prettier-ignore
const SPRAYS = {
  puff:   { count: 3, opacity: 0.45, glow: 0,   radius: [0.4, 1],    life: 1,   outward: 0.8, upward: 0.7 },
  sparks: { count: 4, opacity: 1,    glow: 0.5, radius: [0.25, 0.1], life: 1,   outward: 2.2, upward: 3, fall: 2.5, maxCm: 12 },
  debris: { count: 9, opacity: 1,    glow: 0,   radius: [0.1, 0.08], life: 1,   outward: 1.6, upward: 4, fall: 4 },
  flash:  { count: 1, opacity: 1,    glow: 0.8, radius: [0.6, 1.3],  life: 0.5, outward: 0,   upward: 0.3, rgb: FLASH_RGB },
  fire:   { count: 8, opacity: 0.9,  glow: 0.5, radius: [0.3, 0.65], life: 1,   outward: 0.9, upward: 0.9 },
  smoke:  { count: 5, opacity: 0.4,  glow: 0,   radius: [0.3, 1],    life: 3,   outward: 0.7, upward: 2.6, rgb: SMOKE_RGB },
  flame:  { count: 1, opacity: 0.85, glow: 0.6, radius: [0.9, 0.3],  life: 1,   outward: 0.6, upward: 3.5, maxCm: 110 },
  glow:   { count: 1, opacity: 0.7,  glow: 0.7, radius: [1, 0.6],    life: 1,   outward: 0,   upward: 0 },
  mist:   { count: 1, opacity: 0.25, glow: 0.3, radius: [0.6, 1],    life: 1,   outward: 0.8, upward: 1 },
} as const satisfies Record<string, Spray>;

const BURSTS = new Map<string, readonly Spray[]>([
  ["sparks", [SPRAYS.sparks]],
  ["blast", [SPRAYS.smoke, SPRAYS.fire, SPRAYS.flash, SPRAYS.debris]],
  ["rubble", [SPRAYS.smoke, SPRAYS.puff, SPRAYS.debris]],
  ["beam", [SPRAYS.glow]],
  ["cast", [SPRAYS.glow, SPRAYS.sparks]],
  ["heal", [SPRAYS.mist, SPRAYS.flame]],
]);

export function burstSprays(name: string): readonly Spray[] {
  return BURSTS.get(name) ?? [SPRAYS.puff];
}

/** What an attached effect that has no model gives off all the time. */
export function attachedSpray(name: string): Spray {
  return name === "fire" ? SPRAYS.flame : SPRAYS.mist;
}

export interface Missile {
  /** For a radius of 1. */
  readonly pieces: () => Piece[];
  readonly transparency: number;
}

export const MISSILES = new Map<string, Missile>([
  ["arrow", { pieces: arrow, transparency: 0 }],
  ["bolt", { pieces: arrow, transparency: 0 }],
  ["boulder", { pieces: () => [[gem(1, [0, 0, 0]), IRON]], transparency: 0 }],
  ["trail", { pieces: () => [[rod([-8, 0, 0], [0, 0, 0], 0, 0.12), TEAM]], transparency: 0.6 }],
]);

function arrow(): Piece[] {
  return [
    [rod([-1.2, 0, 0], [0.8, 0, 0], 0.08), TEAM],
    [rod([0.8, 0, 0], [1.3, 0, 0], 0.18, 0), IRON],
    [rod([-1.3, 0, 0], [-0.7, 0, 0], 0.2, 0), FEATHER],
  ];
}
