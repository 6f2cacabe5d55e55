// What the first frame says of the match, with every optional field settled.
import * as fb from "#schema/frames";

import { gridArea, type Point, type Rect } from "../geometry.js";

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

/** Of an obstacle, a terrain patch or a kind of ground. */
export interface Look {
  readonly name: string;
  readonly style: string;
  readonly rgb: Rgb;
}

export interface ShapeStyle extends Look {
  /** A polygon's corners or a line's bends, relative to the footprint; else empty. */
  readonly outline: readonly Point[];
  /** 0 unless it is a line. */
  readonly lineWidthCm: number;
}

/** An obstacle or a terrain patch. */
export interface Shape {
  readonly footprint: fb.FootprintT;
  readonly look: ShapeStyle;
}

export interface Ground extends Look {
  readonly blocksWalkers: boolean;
  readonly heightCm: number;
}

export interface MapLayout {
  readonly area: Rect;
  readonly tileCm: number;
  readonly columns: number;
  readonly rows: number;
  readonly heightColumns: number;
  readonly heightRows: number;
  readonly lowestCm: number;
  readonly highestCm: number;
  readonly grounds: readonly Ground[];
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
  readonly terrain: readonly Shape[];
  readonly obstacleStyles: readonly ShapeStyle[];
  readonly map: MapLayout | undefined;
  readonly regimentNames: readonly string[];
  /** The rules that a player needs: types, prices, abilities, and what can be built. */
  readonly catalogue: fb.CatalogueT;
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

function readLook({ name, style, colour }: fb.ShapeStyleT | fb.GroundT): Look {
  return { name: name ?? "", style: style ?? "", rgb: rgbOf(colour) };
}

function readShapeStyle(style: fb.ShapeStyleT): ShapeStyle {
  return { ...readLook(style), outline: style.outlineCm, lineWidthCm: style.lineWidthCm };
}

function readMapLayout(map: fb.MapLayoutT): MapLayout {
  const { tileCm, columns, rows, heightColumns, heightRows, lowestCm, highestCm } = map;
  const area = gridArea({ x: map.originXCm, y: map.originYCm }, tileCm, columns, rows);
  const grounds = map.grounds.map((ground) => ({
    ...readLook(ground),
    heightCm: ground.heightCm,
    blocksWalkers: ground.blocksWalkers,
  }));
  return { area, tileCm, columns, rows, heightColumns, heightRows, lowestCm, highestCm, grounds };
}

/** The daemon of release 0.1.0 sends none. */
function bareCatalogue({ agentStyles }: fb.SetupT): fb.CatalogueT {
  const types = agentStyles.map(({ name }) => new fb.TypeInfoT(name));
  return Object.assign(new fb.CatalogueT(), { rulesVersion: 1, types });
}

export function readSetup(setup: fb.SetupT): Setup {
  return {
    name: setup.name ?? "",
    tickRateHz: setup.tickRateHz,
    gridCellCm: setup.gridCellCm,
    field: required(setup.field, "the field's extent"),
    fog: setup.fog,
    delayS: setup.delayS,
    flashTicks: setup.flashTicks,
    easeTicks: setup.easeTicks,
    teams: setup.teams.map(({ name, alliance, colour }) => {
      return { name: name ?? "", alliance, colour, rgb: rgbOf(colour) };
    }),
    agentStyles: setup.agentStyles.map((style) => ({
      ...readPlacement(style, style.scale),
      name: style.name ?? "",
      mesh: style.mesh ?? "",
      radiusCm: style.radiusCm,
      heightCm: style.heightCm,
      clips: style.clips,
      corpseTicks: style.corpseTicks,
    })),
    effectStyles: setup.effectStyles.map((style) => ({
      ...readPlacement(style, style.parentScale),
      name: style.name ?? "",
      rgb: rgbOf(style.colour),
      durationS: style.durationS,
    })),
    popupStyles: setup.popupStyles.map(({ colour, scale }) => ({ rgb: rgbOf(colour), scale })),
    terrain: setup.terrainStyles.map((style, index) => ({
      footprint: required(setup.terrain.at(index)?.footprint, "a patch's footprint"),
      look: readShapeStyle(style),
    })),
    obstacleStyles: setup.obstacleStyles.map(readShapeStyle),
    map: setup.map === null ? undefined : readMapLayout(setup.map),
    regimentNames: setup.regimentNames,
    catalogue: setup.catalogue ?? bareCatalogue(setup),
  };
}
