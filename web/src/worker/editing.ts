// Answers the editor's questions about one program.

import * as core from "../../generated/petit.js";
import type { Bytes, Colour, Completions, DeviceSymbol, Finding, Help, Hint, Range, Source, StoredFile } from "../core";
import { stemOf } from "../paths";
import { withTree } from "./tree";

/** `form` is that of the file in the store. A built-in program, or one in a zip, has none. */
export type Opened = Source & { form?: string };

let draft: core.Draft | undefined;
let known: string | undefined;

function draftOf(text: string): core.Draft {
  if (!draft) throw new Error("no program has been taken up");
  if (text !== known) draft.setText(text);
  known = text;
  return draft;
}

export const editing = {
  /** A listing is given as it was typed, even if it does not open. */
  source(files: StoredFile[], program: string): Opened {
    const formOf = (path?: string): string | undefined => {
      const file = files.find((file) => file.path === path);
      return file && core.formOf(file.bytes.subarray(0, 64));
    };
    const source =
      formOf(program) === "listing" && !/\.zip$/i.test(program)
        ? { name: stemOf(program), file: program, text: "" }
        : withTree(files, (tree) => core.source(tree, program) as Source);
    const form = formOf(source.file);
    const listing = form === "listing" && files.find(({ path }) => path === source.file);
    const text = listing ? new TextDecoder().decode(core.toUtf8(listing.bytes, "utf-8")) : source.text;
    return { ...source, text, form };
  },

  /** Says which program the further questions are about, and which files are around it. */
  takeUp(files: StoredFile[], program: string): void {
    draft?.free();
    draft = known = undefined;
    draft = withTree(files, (tree) => new core.Draft(tree, program));
  },

  asSdFile: (text: string): Bytes => draftOf(text).asSdFile(text) as Bytes,
  findings: (text: string, model: string): Finding[] => draftOf(text).findings(model) as Finding[],
  completions: (text: string, line: number, column: number): Completions | undefined =>
    draftOf(text).completions(line, column) as Completions | undefined,
  help: (text: string, line: number, column: number): Help | undefined =>
    draftOf(text).help(line, column) as Help | undefined,
  hint: (text: string, line: number, column: number): Hint | undefined =>
    draftOf(text).hint(line, column) as Hint | undefined,
  definition: (text: string, line: number, column: number): Range | undefined =>
    draftOf(text).definition(line, column) as Range | undefined,
  colours: (lines: string): Colour[] => core.colours(lines) as Colour[],
  symbols: (): DeviceSymbol[] => core.symbols() as DeviceSymbol[],
};
