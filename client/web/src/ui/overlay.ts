// The panels that only report: the match's figures, the teams, and messages to the user.
import type { Battle, Point, Setup } from "phalanx-client";
import type { Frame, HudT } from "phalanx-client/frames";
import { type ClientStatusT, Load, type MatchStatusT, Role } from "phalanx-client/wire";

import { byId, cssColour, formatCount, make, setText } from "./dom";

const MAX_LISTED_CLIENTS = 8;
const NOTICE_MS = 8_000;

function formatHash(hash: bigint): string {
  return hash.toString(16).padStart(16, "0");
}

export function showFrame(frame: Frame, { fog }: Setup): void {
  setText("tick", String(frame.tick()));
  setText("state-hash", fog ? "hidden by fog" : formatHash(frame.stateHash()));
  setText("grid-hash", fog ? "hidden by fog" : formatHash(frame.gridHash()));
}

export function showRates(bytesPerS: number, framesPerS: number): void {
  const megabitsPerS = (8 * bytesPerS) / 1e6;
  setText("bandwidth", `${megabitsPerS.toFixed(2)} Mbit/s, ${framesPerS.toFixed(0)} Hz`);
}

export function showDelays(roundTripS: number | undefined, bufferS: number): void {
  const inMs = (seconds: number): string => `${Math.round(1000 * seconds)} ms`;
  setText("round-trip", roundTripS === undefined ? "–" : inMs(roundTripS));
  setText("buffer", inMs(bufferS));
}

export function showSealedOrder(tick: number): void {
  setText("last-order", `tick ${tick}`);
}

/** Undefined when only the overview is sent. */
export function showUnitsInView(count: number | undefined): void {
  setText("in-view", count === undefined ? "overview" : `${formatCount(count)} units`);
}

export function showCursor({ x, y }: Point, { setup, terrain }: Battle): void {
  const cellCm = setup.gridCellCm;
  const ground = terrain.map?.groundAt(x, y);
  const heightM = (terrain.heightAt(x, y) / 100).toFixed(1);
  setText("ground", ground === undefined ? "–" : `${ground.name}, ${heightM} m`);
  setText("cursor", `${Math.round(x)}, ${Math.round(y)} cm`);
  setText("cell", `${Math.floor(x / cellCm)}, ${Math.floor(y / cellCm)}`);
}

function clientRow(client: ClientStatusT, teams: readonly string[]): HTMLElement {
  const seats = client.seats.map((team) => teams.at(team) ?? "?");
  const role = client.role === Role.Peer ? `peer, lag ${client.lagTicks}` : "viewer";
  const name = make("span", "name", (client.name ?? "") || "unnamed");
  return make("li", "", name, make("span", "detail", [...seats, role].join(", ")));
}

function describeLoad({ load, speedPercent }: MatchStatusT): string {
  if (load === Load.Normal) return "keeping up";
  return load === Load.Slowed ? `slowed to ${speedPercent}%` : "fewer frames";
}

export function showStatus(status: MatchStatusT, teams: readonly string[]): void {
  setText("faults", `${status.desyncs} desyncs, ${status.lateTicks} late`);
  setText("load", describeLoad(status));
  const rows = status.clients.slice(0, MAX_LISTED_CLIENTS).map((row) => clientRow(row, teams));
  const unlisted = status.peerCount + status.thinClientCount - rows.length;
  if (unlisted > 0) rows.push(make("li", "detail", `and ${unlisted} more`));
  byId("peers", HTMLElement).replaceChildren(...rows);
}

function seatLink(label: string, seat: string | undefined): HTMLElement {
  const url = new URL(location.href);
  if (seat === undefined) url.searchParams.delete("seat");
  else url.searchParams.set("seat", seat);
  return Object.assign(make("a", "", label), { href: url.href });
}

function leaveLink(leave: () => boolean): HTMLElement {
  const onclick = (event: MouseEvent): void => {
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!opensElsewhere && !leave()) event.preventDefault();
  };
  return Object.assign(seatLink("leave", undefined), { onclick });
}

/** Lists the teams. A spectator may take a seat, and a player may leave its own. */
export function showSetup(
  { name, teams, delayS }: Setup,
  seat: number | undefined,
  leave: () => boolean,
): void {
  document.title = `${name} – Phalanx`;
  setText("scenario", delayS > 0 ? `${name}, ${delayS.toFixed(0)} s behind` : name);
  const rows = teams.map((team, index) => {
    const swatch = make("span", "swatch");
    swatch.style.background = cssColour(team.rgb);
    const alive = Object.assign(make("span", "alive"), { id: `alive-${index}` });
    const offer = seat === undefined ? seatLink("play", team.name) : make("span", "");
    const link = index === seat ? leaveLink(leave) : offer;
    const player = Object.assign(make("span", "name detail"), { id: `seat-${index}` });
    return make("div", "team", swatch, make("span", "name", team.name), player, alive, link);
  });
  byId("teams", HTMLElement).replaceChildren(...rows);
}

export function showTeamStrengths({ teams }: HudT): void {
  for (const { team, alive } of teams) setText(`alive-${team}`, formatCount(alive));
}

/** What stands between the user and a running battle; empty if nothing does. */
export function showBanner(message: string): void {
  setText("banner", message);
  byId("banner", HTMLElement).hidden = message === "";
}

let noticeTimer: number | undefined;

export function showNotice(message: string): void {
  const notice = byId("notice", HTMLElement);
  notice.textContent = message;
  notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => (notice.hidden = true), NOTICE_MS);
}
