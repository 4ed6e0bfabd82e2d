// Works out what a heap of files is, by the desktop's rules. Nothing is stored here.

import * as core from "../../generated/petit.js";
import type { Bytes, Progress, StoredFile } from "../core";
import { MARKER, isBelow, plainName, stemOf } from "../paths";
import { withTree } from "./tree";

export interface Reading {
  /** What to call their folder. */
  name: string;
  /** Counted from that folder. Zips are unpacked, and complete sets of codes have become SD files. */
  files: StoredFile[];
  found:
    | { kind: "program"; /** Empty for the folder itself. */ path: string }
    | { kind: "resources"; names: string[] }
    | { kind: "library" | "backup" | "nothing" };
  /** The sets of codes that are not complete yet. */
  sets: Progress[];
}

/** Lasts, so that the parts of a set may come in several drops and from the camera. */
let collector: core.Collector | undefined;

function unzipped(files: StoredFile[]): StoredFile[] {
  return files.flatMap((file) => {
    if (file.path.includes("/") || !/\.zip$/i.test(file.path)) return [file];
    const inner = withTree([file], (tree) => core.unzip(tree, file.path) as StoredFile[]);
    return inner.map(({ path, bytes }) => ({ path: `${plainName(stemOf(file.path))}/${path}`, bytes }));
  });
}

/** The store holds listings in UTF-8 alone, so that it need not remember an encoding for each. */
function inUtf8(file: StoredFile, encoding: string): StoredFile {
  if (core.formOf(file.bytes.subarray(0, 64)) !== "listing" || /\.zip$/i.test(file.path)) return file;
  return { ...file, bytes: core.toUtf8(file.bytes, encoding) as Bytes };
}

/** Reads the codes in the images, and gives the files that hold none. */
function withoutCodes(files: StoredFile[], tell: (done: number, all: number) => void): StoredFile[] {
  const codes = (collector ??= new core.Collector());
  const images = files.filter(({ bytes }) => core.formOf(bytes.subarray(0, 64)) === "image");
  const sheets = images.filter((image, done) => {
    tell(done, images.length);
    try {
      return withTree([image], (tree) => codes.readImage(tree, image.path));
    } catch (error) {
      // Among many, one damaged image is no reason to refuse the rest.
      if (files.length === 1) throw error;
      return false;
    }
  });
  const isSheet = new Set(sheets);
  return files.filter((file) => !isSheet.has(file));
}

function identify(files: StoredFile[], top: string | undefined): Reading["found"] {
  if (files.length === 0) return { kind: "nothing" };
  return withTree(files, (tree) => {
    const isAlone = files.length === 1;
    if (isAlone || !core.hasProgramFile(tree)) {
      const names = files.flatMap(({ path }) => {
        try {
          return core.resourceName(tree, path) ?? [];
        } catch (error) {
          if (isAlone) throw error;
          return [];
        }
      });
      if (names.length > 0) return { kind: "resources", names };
    }
    const path = isAlone && !/\.zip$/i.test(files[0].path) ? files[0].path : (top ?? ".");
    const chosen = core.chooseProgram(tree, path);
    return chosen === undefined ? { kind: "library" } : { kind: "program", path: within(top, chosen) };
  });
}

const within = (top: string | undefined, path: string): string => (top ? path.slice(top.length + 1) : path);

function finish(others: StoredFile[], top: string | undefined): Reading {
  const codes = (collector ??= new core.Collector());
  const decoded = codes.takeFiles() as StoredFile[];
  const files = [...others, ...decoded.map((file) => ({ ...file, path: top ? `${top}/${file.path}` : file.path }))];
  const leading = files.find(({ path }) => /\.(prg|bas)$|(?<!-[A-Z]{3})\.ptc$/i.test(path)) ?? files.at(0);
  return {
    name: top ?? plainName(stemOf(leading?.path ?? "")),
    found: identify(files, top),
    files: files.map(({ path, bytes }) => ({ path: within(top, path), bytes })),
    sets: codes.progress() as Progress[],
  };
}

export const reading = {
  /** `tell` hears how many images have been read. A file that cannot be used throws the desktop's message. */
  read(given: StoredFile[], encoding: string | undefined, tell: (done: number, all: number) => void): Reading {
    let files = unzipped(given);
    // An empty zip: the message is that of the desktop.
    if (files.length === 0) withTree(given, (tree) => core.chooseProgram(tree, given[0].path));
    const first = files[0].path.split("/")[0];
    const top = files.every(({ path }) => isBelow(path, first)) ? first : undefined;
    if (top && files.some(({ path }) => within(top, path) === MARKER)) {
      const stored = files.map(({ path, bytes }) => ({ path: within(top, path), bytes }));
      return { name: top, files: stored, found: { kind: "backup" }, sets: [] };
    }
    if (encoding) files = files.map((file) => inUtf8(file, encoding));
    return finish(withTree(files, core.hasProgramFile) ? files : withoutCodes(files, tell), top);
  },

  /** Nothing if the frame shows no part. */
  readCamera(rgba: ArrayBuffer, width: number, height: number): Reading | undefined {
    const codes = (collector ??= new core.Collector());
    return codes.readCamera(new Uint8Array(rgba), width, height) ? finish([], undefined) : undefined;
  },

  forgetCodes(): void {
    collector?.free();
    collector = undefined;
  },
};
