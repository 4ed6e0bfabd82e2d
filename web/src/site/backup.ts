// Backups: makes a zip of the whole store, and restores the files from one.

import { areEqual } from "../bytes";
import type { StoredFile } from "../core";
import { download } from "../dom";
import { Failure } from "../failure";
import { notify, post } from "../notices";
import { BOOKMARKS, CONFLICTS, DATA, LIBRARY, MARKER, SHARED, STORE_VERSION, conflictFolder, isBelow } from "../paths";
import { type Store, timeOf } from "../store";
import { say } from "../words";
import type { Site } from "./site";

/** What `petit-store.json` holds. A zip's own times are too coarse to tell which of two files is the newer. */
interface Marker {
  version: number;
  written?: Record<string, number>;
}

/** Leaves out the bookmarks, and the library's previews, which are made again when they are missing. */
const isWorthKeeping = ({ path }: StoredFile): boolean => !isBelow(path, `${DATA}/pictures`) && path !== BOOKMARKS;

/** Downloads files as a zip, with paths relative to `folder`. */
export async function downloadZip(site: Site, name: string, files: StoredFile[], folder = ""): Promise<void> {
  const entries = files.map(({ path, bytes }) => ({
    path: folder ? path.slice(folder.length + 1) : path,
    bytes,
    written: site.store.written.get(path) ?? Date.now(),
  }));
  download(`${name}.zip`, await site.workers.run((remote) => remote.zip(entries)));
}

export function downloadAll(site: Site): Promise<void> {
  const marker: Marker = { version: STORE_VERSION, written: Object.fromEntries(site.store.written) };
  const bytes = new TextEncoder().encode(JSON.stringify(marker));
  return downloadZip(site, "petit", [{ path: MARKER, bytes }, ...site.store.below().filter(isWorthKeeping)]);
}

function markerOf(files: StoredFile[]): Marker {
  try {
    const text = new TextDecoder().decode(files.find(({ path }) => path === MARKER)?.bytes);
    return { version: STORE_VERSION, ...(JSON.parse(text) as Partial<Marker>) };
  } catch {
    return { version: STORE_VERSION };
  }
}

/**
 * Restores a backup. If a different file already exists, the backup's copy is kept as a version that "My files" can
 * restore.
 */
export function restore(store: Store, files: StoredFile[], showFiles: HTMLElement): void {
  const { version, written } = markerOf(files);
  if (version > STORE_VERSION) throw new Failure(say("newerBackup"));
  const time = ({ path }: StoredFile): number => timeOf({ path, written: written?.[path] });
  const isOurs = (path: string): boolean => [LIBRARY, SHARED, DATA, CONFLICTS].some((folder) => isBelow(path, folder));
  const differing = files
    .filter(({ path, bytes }) => isOurs(path) && !areEqual(store.files.get(path), bytes))
    .sort((one, other) => time(one) - time(other));
  const absent = differing.filter(({ path }) => !store.files.has(path));
  const rivals = differing.filter(({ path }) => store.files.has(path) && !path.endsWith(".json"));
  const aside = conflictFolder();
  void store.change([...absent, ...rivals.map(({ path, bytes }) => ({ path: `${aside}/${path}`, bytes }))], "page");
  notify(say("restored", absent.length));
  if (rivals.length > 0) post(say("keptAside", rivals.length), "", showFiles);
}
