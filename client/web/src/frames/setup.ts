// What the first frame says of the match, with every optional field settled.
import type * as fb from "#schema/frames";

import type { Rect } from "../geometry";
import { text } from "../net/messages";

export type Rgb = readonly [red: number, green: number, blue: number];

export interface Transform {
  readonly location: fb.Vec3T;
  readonly rotation: fb.QuatT;
  readonly scale: fb.Vec3T;
}

/** How the slots of one style are placed. */
export interface Placement {
  readonly parentScale: fb.Vec3T;
  readonly relative: Transform;
  readonly interpolation: fb.InterpolationT;
}

export interface Team {
  readonly name: string;
  readonly alliance: number;
  readonly colour: number;
  readonly rgb: Rgb;
}

export interface AgentStyle extends Placement {
  readonly name: string;
  readonly mesh: string;
  readonly radiusCm: number;
  readonly heightCm: number;
  readonly clips: readonly fb.ClipT[];
  readonly corpseTicks: number;
}

export interface EffectStyle extends Placement {
  readonly name: string;
  readonly rgb: Rgb;
  readonly durationS: number;
}

export interface PopupStyle {
  readonly rgb: Rgb;
  readonly scale: number;
}

export interface TerrainPatch {
  readonly name: string;
  readonly footprint: fb.FootprintT;
}

export interface Setup {
  readonly name: string;
  readonly tickRateHz: number;
  readonly gridCellCm: number;
  readonly field: Rect;
  readonly fog: boolean;
  readonly delayS: number;
  readonly flashTicks: number;
  readonly easeTicks: number;
  readonly teams: readonly Team[];
  readonly agentStyles: readonly AgentStyle[];
  readonly effectStyles: readonly EffectStyle[];
  readonly popupStyles: readonly PopupStyle[];
  readonly terrain: readonly TerrainPatch[];
  readonly regimentNames: readonly string[];
}

export function required<T>(value: T | null | undefined, what: string): T {
  if (value === null || value === undefined) throw new Error(`a frame lacks ${what}`);
  return value;
}

function rgbOf(colour: number): Rgb {
  return [(colour & 255) / 255, ((colour >> 8) & 255) / 255, ((colour >> 16) & 255) / 255];
}

function readPlacement(
  style: fb.AgentStyleT | fb.EffectStyleT,
  parentScale: fb.Vec3T | null,
): Placement {
  return {
    parentScale: required(parentScale, "a style's scale"),
    interpolation: required(style.interpolation, "a style's interpolation"),
    relative: {
      location: required(style.relative?.location, "a style's relative location"),
      rotation: required(style.relative?.rotation, "a style's relative rotation"),
      scale: required(style.relative?.scale, "a style's relative scale"),
    },
  };
}

export function readSetup(setup: fb.SetupT): Setup {
  return {
    name: text(setup.name),
    tickRateHz: setup.tickRateHz,
    gridCellCm: setup.gridCellCm,
    field: required(setup.field, "the field's extent"),
    fog: setup.fog,
    delayS: setup.delayS,
    flashTicks: setup.flashTicks,
    easeTicks: setup.easeTicks,
    teams: setup.teams.map(({ name, alliance, colour }) => {
      return { name: text(name), alliance, colour, rgb: rgbOf(colour) };
    }),
    agentStyles: setup.agentStyles.map((style) => ({
      ...readPlacement(style, style.scale),
      name: text(style.name),
      mesh: text(style.mesh),
      radiusCm: style.radiusCm,
      heightCm: style.heightCm,
      clips: style.clips,
      corpseTicks: style.corpseTicks,
    })),
    effectStyles: setup.effectStyles.map((style) => ({
      ...readPlacement(style, style.parentScale),
      name: text(style.name),
      rgb: rgbOf(style.colour),
      durationS: style.durationS,
    })),
    popupStyles: setup.popupStyles.map(({ colour, scale }) => ({ rgb: rgbOf(colour), scale })),
    terrain: setup.terrain.map(({ name, footprint }) => {
      return { name: text(name), footprint: required(footprint, "a patch's outline") };
    }),
    regimentNames: setup.regimentNames,
  };
}
