// What the site's parts share.

import type { Playing, StoredFile } from "../core";
import type { Editor } from "../editor/editor";
import type { RemoteWorker, WorkerFactory } from "../workers";
import { DATA, LIBRARY, SHARED, isBelow, nameOf, parentOf } from "../paths";
import type { Machine } from "../player/machine";
import type { Store } from "../store";
import type { Persistence } from "./persistence";

/** A program, and how it is run. */
export type Runnable = Required<Pick<Playing, "name" | "program" | "speed" | "model">>;

export interface Site {
  workers: WorkerFactory;
  store: Store;
  machine: Machine;
  persistence: Persistence;
  /** The worker that reads files and codes, and the editor. Each is started on first use. */
  reader(): Promise<RemoteWorker>;
  editor(): Promise<Editor>;
  /** The path that opens the editor's program, if the editor is open. */
  writing(): Promise<string | undefined>;
  /** Brings the screens into view, and gives them the keyboard focus. */
  showMachine(): Promise<void>;
  /** The program in the editor if that is open, or else the one that is playing. */
  current(): Promise<Playing | Runnable | undefined>;
}

/** The store's folder that a program is in. A built-in program has none. */
function folderOf(store: Store, program: string): string | undefined {
  if (!isBelow(program, LIBRARY)) return undefined;
  // The path may point inside a zip or a QR sheet.
  for (let path = program; path; path = parentOf(path)) {
    if (store.files.has(path)) return parentOf(path);
  }
  return program;
}

/** The folders that a program may load from. */
export function foldersAround(store: Store, program: string): string[] {
  const folder = folderOf(store, program) ?? `${DATA}/saves`;
  // Where files are sorted by type, `PRG/GAME` also sees `GRP/MAP`.
  return [SHARED, nameOf(folder) === "PRG" ? parentOf(folder) : folder];
}

export function filesAround(store: Store, program: string): StoredFile[] {
  return store.below(...foldersAround(store, program));
}
