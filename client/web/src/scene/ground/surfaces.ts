import type { Look, Rgb } from "phalanx-client";

/** What the ground's shader makes of a style. */
export interface Surface {
  /** 1 for deep water. */
  readonly water: number;
  /** 1 where the colour varies as grass does. */
  readonly grass: number;
  /** 1 for bare stone. */
  readonly stone: number;
}

const PLAIN: Surface = { water: 0, grass: 0, stone: 0 };
const SURFACES = new Map<string, Surface>([
  ["open", { ...PLAIN, grass: 1 }],
  ["woods", { ...PLAIN, grass: 0.35 }],
  ["water", { ...PLAIN, water: 1 }],
  ["ford", { ...PLAIN, water: 0.62 }],
  ["rock", { ...PLAIN, stone: 1 }],
  ["wall", { ...PLAIN, stone: 1 }],
]);
const FLAT_STYLES = new Set([
  "open",
  "woods",
  "water",
  "ford",
  "road",
  "bridge",
  "mud",
  "sand",
  "snow",
]);

export function surfaceOf({ style }: Look): Surface {
  return SURFACES.get(style) ?? PLAIN;
}

/** Close up, woods are their floor, which is lighter than their trees. */
export function nearRgb({ style, rgb }: Look): Rgb {
  return style === "woods" ? [1.6 * rgb[0], 1.25 * rgb[1], 1.2 * rgb[2]] : rgb;
}

/** Whether an obstacle of this look is painted on the ground, whatever its height. */
export function liesFlat({ style }: Look): boolean {
  return FLAT_STYLES.has(style);
}
