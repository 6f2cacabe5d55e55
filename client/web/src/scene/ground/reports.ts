// The grids that frames report, as pictures for the ground and for the minimap.
import { gridArea, type Rect, type Team } from "phalanx-client";
import type * as fb from "phalanx-client/frames";

import type { GroundPicture } from "./ground_picture";

const SEEN = [255, 255, 255, 255];

function areaOf(grid: fb.Overview | fb.Fog): Rect {
  const origin = { x: grid.originXCm(), y: grid.originYCm() };
  return gridArea(origin, grid.cellCm(), grid.columns(), grid.rows());
}

/** By team and density. */
export function paintOverview(
  picture: GroundPicture,
  overview: fb.Overview,
  teams: readonly Team[],
): void {
  const count = overview.countArray() ?? new Uint8Array();
  const team = overview.teamArray() ?? new Uint8Array();
  const fullest = count.reduce((most, units) => Math.max(most, units), 1);
  picture.repaintCells(areaOf(overview), overview.columns(), overview.rows(), (cell) => {
    if (count[cell] === 0) return undefined;
    const rgb = teams.at(team[cell])?.rgb ?? [1, 1, 1];
    const opacity = 0.55 + 0.45 * Math.sqrt(count[cell] / fullest);
    return [...rgb, opacity].map((channel) => 255 * channel);
  });
}

/** Opaque where the ground is in sight. */
export function paintFog(picture: GroundPicture, fog: fb.Fog): void {
  const seen = fog.seenArray() ?? new Uint8Array();
  picture.repaintCells(areaOf(fog), fog.columns(), fog.rows(), (cell) =>
    seen[cell] === 0 ? undefined : SEEN,
  );
}
