// The site's own files.

/** Put in by the build, as each name holds a hash of its contents. */
declare const ASSET_NAMES: Record<"core" | "worker" | "single", string>;

export const ASSETS = ASSET_NAMES;

export async function fetchAsset(name: string): Promise<Response> {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${response.status} ${response.statusText}`);
  return response;
}
