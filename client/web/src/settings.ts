// What the page's address asks for; docs/viewer.md lists the parameters.
import { boundsOf, type Identity, type Rect } from "phalanx-client";

export interface Settings {
  readonly identity: Identity;
  readonly view: Rect | undefined;
  readonly rateHz: number;
  readonly maxUnits: number;
  readonly maxDrawsPerS: number;
  readonly frugal: boolean;
}

function readNumber(query: URLSearchParams, key: string, min: number, max: number): number | null {
  const given = query.get(key);
  if (given === null) return null;
  const value = given.trim() === "" ? NaN : Number(given);
  if (value >= min && value <= max) return value;
  throw new Error(`${key}=${given} in the address must be a number from ${min} to ${max}.`);
}

function readView(given: string | null): Rect | undefined {
  if (given === null) return undefined;
  const numbers = given.split(",").map((part) => (part.trim() === "" ? NaN : Number(part)));
  if (numbers.length !== 4 || !numbers.every(Number.isFinite)) {
    throw new Error(`view=${given} in the address must be X0,Y0,X1,Y1 in centimetres.`);
  }
  const [x0, y0, x1, y1] = numbers;
  return boundsOf([
    { x: x0, y: y0 },
    { x: x1, y: y1 },
  ]);
}

/** Throws an error for the user to read if a parameter is malformed. */
export function readSettings(address: URL): Settings {
  const query = address.searchParams;
  // A browser keeps the fragment to itself, so a token there reaches no proxy's log.
  const token = new URLSearchParams(address.hash.slice(1)).get("token");
  const quality = query.get("quality") ?? "high";
  if (quality !== "high" && quality !== "low") {
    throw new Error(`quality=${quality} in the address must be high or low.`);
  }
  return {
    identity: {
      name: query.get("name") ?? "browser",
      seat: query.get("seat") ?? undefined,
      token: token ?? undefined,
    },
    view: readView(query.get("view")),
    rateHz: readNumber(query, "rate", 1, 240) ?? 20,
    maxUnits: Math.round(readNumber(query, "max_units", 0, 2_000_000) ?? 40_000),
    maxDrawsPerS: readNumber(query, "fps", 0.1, 1_000) ?? Infinity,
    frugal: quality === "low",
  };
}
