import { type BattleMap, type Point, scatter } from "phalanx-client";
import type { Group } from "three";

import { Figures } from "./figures";
import { surfaceOf } from "./ground/surfaces";
import { Layer, type Materials } from "./materials";
import { assemble, shaded } from "./models/pieces";
import { BLOCK } from "./models/scenery";

/** Any more are only painted. */
const MAX_TILES = 4_000;
const PLANKS_IN_TILE = 2;
const DECK_CM = 8;
const RAIL_CM = 100;
const SIDES: readonly Point[] = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
];

/** Each bridge's tiles, as indices. */
function findBridges({ tiles, layout }: BattleMap): Set<number>[] {
  const isBridge = layout.grounds.map(({ style }) => style === "bridge");
  const left = new Set<number>();
  if (!isBridge.includes(true)) return [];
  for (let tile = 0; tile < tiles.length && left.size < MAX_TILES; tile++) {
    if (isBridge[tiles[tile]]) left.add(tile);
  }
  return Array.from(left).flatMap((first) => {
    if (!left.delete(first)) return [];
    const bridge = new Set([first]);
    for (const tile of bridge) {
      for (const { x, y } of SIDES) {
        const next = tile + x + y * layout.columns;
        if (left.delete(next)) bridge.add(next);
      }
    }
    return [bridge];
  });
}

/** Lays planks over the map's bridges, with a rail wherever the water is beside them. */
export function addBridges(map: BattleMap, materials: Materials, group: Group): void {
  const { area, columns, tileCm, grounds } = map.layout;
  const timber = new Figures(assemble(BLOCK()), materials, group, Layer.Bridges);
  const half = tileCm / 2;
  for (const bridge of findBridges(map)) {
    const tiles = Array.from(bridge, (tile) => {
      const [column, row] = [tile % columns, Math.floor(tile / columns)];
      const [x, y] = [area.minX + column * tileCm + half, area.minY + row * tileCm + half];
      const wetSides = SIDES.filter((side) => {
        const beside = map.groundAt(x + side.x * tileCm, y + side.y * tileCm);
        return beside !== undefined && surfaceOf(beside).water > 0;
      });
      return { column, row, x, y, wetSides, rgb: grounds[map.tiles[tile]].rgb };
    });
    // The planks point along the stream.
    const wet = tiles.flatMap(({ wetSides }) => wetSides);
    const crossesAlongX = 2 * wet.filter(({ x }) => x === 0).length >= wet.length;

    for (const { column, row, x, y, wetSides, rgb } of tiles) {
      for (let plank = 0; plank < PLANKS_IN_TILE; plank++) {
        const offCm = ((plank + 0.5) / PLANKS_IN_TILE - 0.5) * tileCm;
        const light = 1.25 + 0.4 * scatter(crossesAlongX ? column : row, plank);
        const size = [(0.9 * half) / PLANKS_IN_TILE, half, DECK_CM] as const;
        const place = crossesAlongX
          ? ([x + offCm, y, 0, 0] as const)
          : ([x, y + offCm, 0, Math.PI / 2] as const);
        timber.putStill(place, shaded(rgb, light), size);
      }
      for (const side of wetSides) {
        const [edgeX, edgeY, headingRad] = [
          x + side.x * half,
          y + side.y * half,
          Math.atan2(side.y, side.x),
        ];
        timber.putStill([edgeX, edgeY, 0, headingRad], rgb, [9, 9, 1.15 * RAIL_CM]);
        timber.putStill([edgeX, edgeY, RAIL_CM - 14, headingRad], shaded(rgb, 1.15), [6, half, 14]);
      }
    }
  }
  timber.upload();
}
