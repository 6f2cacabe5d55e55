// The figures of the match and of the connection.
import type { Battle, Point, Setup } from "phalanx-client";
import type { Frame } from "phalanx-client/frames";
import { type ClientStatusT, Load, type MatchStatusT, Role } from "phalanx-client/wire";

import { formatCount } from "../words";
import { byId, make, setText } from "./dom";

const MAX_LISTED_CLIENTS = 8;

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

export function showSealedOrder(tick: number | undefined): void {
  setText("last-order", tick === undefined ? "sealed" : `tick ${tick}`);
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

/** Figures that have stopped coming must not pass for present ones. */
export function showNoConnection(): void {
  setText("load", "no connection");
  setText("faults", "–");
  byId("peers", HTMLElement).replaceChildren();
}

export function unfoldStatistics(unfolded: boolean): void {
  byId("overlay", HTMLElement).hidden = !unfolded;
  byId("show-stats", HTMLElement).setAttribute("aria-pressed", String(unfolded));
}
