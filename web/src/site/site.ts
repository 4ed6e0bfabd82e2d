// What the site's parts share.

import type { Playing, StoredFile } from "../core";
import type { Desk } from "../editor/desk";
import type { Kit } from "../kit";
import { DATA, LIBRARY, SHARED, isBelow, nameOf, parentOf } from "../paths";
import type { Machine } from "../player/machine";
import type { Store } from "../store";

export interface Site {
  kit: Kit;
  store: Store;
  machine: Machine;
  /** The editor, which is loaded when it is first wanted. */
  desk(): Promise<Desk>;
  /** The program in the editor if that is open, or else the one that is playing. */
  current(): Promise<Playing | undefined>;
}

/** The store's folder that a program is in. A built-in program has none. */
export function folderOf(store: Store, program: string): string | undefined {
  if (!isBelow(program, LIBRARY)) return undefined;
  // The path may lead on into a zip or a sheet.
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

/** The library's folders that are named for `name`, and the first such name that is free. */
export function foldersNamed(store: Store, name: string): { taken: string[]; free: string } {
  const used = new Set([...store.files.keys()].map((path) => path.split("/", 2).join("/").toLowerCase()));
  const taken: string[] = [];
  // After a dot, because the name before it may choose a project's main program.
  for (let free = `${LIBRARY}/${name}`; ; free = `${LIBRARY}/${name}.${taken.length + 1}`) {
    if (!used.has(free.toLowerCase())) return { taken, free };
    taken.push(free);
  }
}
