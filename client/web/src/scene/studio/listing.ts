// What the daemon says of a studio's models; docs/presentation.md describes it.

/** In the order of a style's clips. */
export const CLIP_NAMES = [
  ...["idle", "move", "windup", "recover", "death", "hit"],
  ...[2, 3, 4, 5, 6, 7, 8].flatMap((weapon) => [`windup_${weapon}`, `recover_${weapon}`]),
];

export interface ListedClip {
  readonly animation: number;
  /** Shares of the animation's length. */
  readonly from: number;
  readonly to: number;
  readonly keeps_its_length: boolean;
}

export interface ListedModel {
  readonly file: string;
  /** The address of each file that the model names, by its URI there. */
  readonly files_beside: Readonly<Record<string, string>>;
  readonly clips: Readonly<Partial<Record<string, ListedClip>>>;
  readonly hidden_parts: readonly string[];
  readonly team_parts: readonly string[];
}

export interface Listing {
  readonly types: Readonly<Record<string, ListedModel>>;
  readonly lod_distances_cm: readonly number[];
  readonly warnings: readonly string[];
}

export async function download(address: string): Promise<Response> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} is answered with status ${response.status}`);
  return response;
}

export async function downloadListing(): Promise<Listing> {
  return (await (await download("models.json")).json()) as Listing;
}
