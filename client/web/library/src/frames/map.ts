// The painted part of a battlefield; docs/frames.md defines its pieces and its heights.
import { decompress } from "fzstd";

import type { Ground, MapLayout } from "./setup.js";

const TOP_LEVEL = 65_535;

/** Rows run along x, from the lowest y. */
export class BattleMap {
  readonly tiles: Uint8Array;
  readonly levels: Uint16Array;
  private tilesRead = 0;
  private levelsRead = 0;

  constructor(readonly layout: MapLayout) {
    this.tiles = new Uint8Array(layout.columns * layout.rows);
    this.levels = new Uint16Array(layout.heightColumns * layout.heightRows);
  }

  /** How much of it has come, from 0 to 1. */
  get progress(): number {
    return (this.tilesRead + this.levelsRead) / (this.tiles.length + this.levels.length);
  }

  /** It throws if the piece does not fit. */
  addPiece(compressed: Uint8Array): void {
    const bytes = decompress(compressed);
    if (this.tilesRead < this.tiles.length) {
      this.tiles.set(bytes, this.tilesRead);
      this.tilesRead += bytes.length;
    } else {
      this.addLevels(bytes);
    }
  }

  heightAt(xCm: number, yCm: number): number {
    const { levels } = this;
    if (levels.length === 0) return 0;
    const { area, heightColumns: columns, heightRows: rows, lowestCm, highestCm } = this.layout;
    const x = amongLevels((xCm - area.minX) / (area.maxX - area.minX), columns);
    const y = amongLevels((yCm - area.minY) / (area.maxY - area.minY), rows);
    const [left, bottom] = [Math.floor(x), Math.floor(y)];
    const right = Math.min(left + 1, columns - 1);
    const low = bottom * columns;
    const high = Math.min(bottom + 1, rows - 1) * columns;
    const below = levels[low + left] + (levels[low + right] - levels[low + left]) * (x - left);
    const above = levels[high + left] + (levels[high + right] - levels[high + left]) * (x - left);
    const level = below + (above - below) * (y - bottom);
    return lowestCm + ((highestCm - lowestCm) * level) / TOP_LEVEL;
  }

  /** Undefined beyond the map's edge. */
  groundAt(xCm: number, yCm: number): Ground | undefined {
    const { area, tileCm, columns, rows, grounds } = this.layout;
    const column = Math.floor((xCm - area.minX) / tileCm);
    const row = Math.floor((yCm - area.minY) / tileCm);
    if (column < 0 || row < 0 || column >= columns || row >= rows) return undefined;
    return grounds[this.tiles[row * columns + column]];
  }

  private addLevels(bytes: Uint8Array): void {
    const { levels, levelsRead } = this;
    const { heightColumns } = this.layout;
    const count = bytes.length / 2;
    if (!Number.isInteger(count) || levelsRead + count > levels.length) {
      throw new Error("a piece does not fit the map");
    }
    const level = (index: number): number => (index < 0 ? 0 : levels[index]);
    for (let i = 0, at = levelsRead; i < count; i++, at++) {
      const zigzag = bytes[i] | (bytes[count + i] << 8);
      const predicted = level(at - 1) + level(at - heightColumns) - level(at - heightColumns - 1);
      levels[at] = predicted + ((zigzag >> 1) ^ -(zigzag & 1));
    }
    this.levelsRead += count;
  }
}

/** Each level stands at the centre of its pixel. */
function amongLevels(share: number, levels: number): number {
  return Math.min(Math.max(share * levels - 0.5, 0), levels - 1);
}
