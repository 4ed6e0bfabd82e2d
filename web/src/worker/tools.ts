// Jobs that get a worker of their own, which is ended when they are done or given up.

import { zipSync } from "fflate";
import * as core from "../../generated/petit.js";
import type { Bytes, Measured, Packed, StoredFile, Wish } from "../core";
import { withTree } from "./tree";

export const tools = {
  measure: (files: StoredFile[], wish: Wish): Measured =>
    withTree(files, (tree) => core.measure(tree, wish) as Measured),

  pack: (files: StoredFile[], program: string, form: "zip" | "sd" | "qr"): Packed =>
    withTree(files, (tree) => core.pack(tree, program, form) as Packed),

  zip: (files: StoredFile[]): Bytes => zipSync(Object.fromEntries(files.map(({ path, bytes }) => [path, bytes]))),
};
