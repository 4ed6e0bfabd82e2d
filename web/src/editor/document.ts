// The text that is being edited, and the file that each change is saved to.

import type { Change, Source } from "../core";
import type { RemoteWorker } from "../workers";
import { LIBRARY, conflictFolder } from "../paths";
import { type Written, setBookmarks } from "../site/bookmarks";
import { filesAround } from "../site/site";
import type { Store } from "../store";

const FIRST_LINES = 'ACLS\nPRINT "HELLO, WORLD"\n';
/** The device's limit for a program's name. */
export const LONGEST_NAME = 8;

/** Returns `name`, with a number added if it is taken, so that no two tiles of the library look alike. */
function freeName(store: Store, name: string): string {
  const taken = new Set([...store.files.keys()].map((path) => path.split("/", 2).join("/").toUpperCase()));
  for (let number = 1; ; number++) {
    const free = number === 1 ? name : name.slice(0, LONGEST_NAME - String(number).length) + number;
    if (!taken.has(`${LIBRARY}/${free}`.toUpperCase())) return free;
  }
}

export class EditedProgram {
  name: string;
  text: string;
  /** The file that the text is saved to. A new or built-in program gets one at its first change. */
  file?: string;
  private readonly original?: string;
  /** Changes to store along with the first edit, such as a copy of the earlier version. */
  private preparation: Change[];
  private saving: Promise<void> = Promise.resolve();

  private constructor(
    private readonly store: Store,
    private readonly remote: RemoteWorker,
    /** The path that opens the program. A new program has none yet. */
    public program: string | undefined,
    private readonly source: Source,
  ) {
    this.name = source.name;
    this.text = source.text.replace(/\r\n?/g, "\n");
    this.file = source.file;
    this.preparation = source.preparation;
    this.original = program;
  }

  static blank(store: Store, remote: RemoteWorker, name: string): EditedProgram {
    return new EditedProgram(store, remote, undefined, {
      name: freeName(store, name),
      text: FIRST_LINES,
      preparation: [],
    });
  }

  static async open(store: Store, remote: RemoteWorker, { program, file }: Written): Promise<EditedProgram> {
    return new EditedProgram(store, remote, program, await remote.source(filesAround(store, program), program, file));
  }

  /** Whether this is `program`, or an edited copy of it. */
  isOf(program: string): boolean {
    return program === this.program || program === this.original;
  }

  /** The paths that reopen the program after a reload. */
  place(): Written | undefined {
    const file = this.file && this.store.files.has(this.file) ? this.file : undefined;
    return this.program === undefined ? undefined : { program: this.program, file };
  }

  /** Tells the worker that later queries are about this program, and sends it the files around the program. */
  setProgram(): Promise<void> {
    return this.remote.setProgram(filesAround(this.store, this.program ?? ""), this.program ?? "");
  }

  /**
   * Saves the text. It is in the store before this returns, so closing the page at once loses nothing. An SD file
   * cannot hold every text, so the text is kept as a draft until the SD file has been rewritten.
   */
  write(text: string): Promise<void> {
    const [bytes, { draft }] = [new TextEncoder().encode(text), this.source];
    const file = this.ownFile();
    this.text = text;
    void this.store.change([...this.preparation.splice(0), { path: draft ?? file, bytes }], "editor");
    setBookmarks(this.store, { written: this.place() });
    if (draft) this.saving = this.writeSdFile(file, draft, text);
    return this.saving;
  }

  /** Waits until the text is saved, and returns the path that opens the program. Fails if it could not be saved. */
  async stored(): Promise<string> {
    const { draft } = this.source;
    const isBehind = this.program === undefined || (draft !== undefined && this.store.files.has(draft));
    await (isBehind ? this.write(this.text) : this.saving);
    return this.program ?? "";
  }

  /** Stores another tab's text as a conflicting version, because this tab is about to overwrite it. */
  keepAside(text: string): void {
    const file = this.source.draft ? `${this.file}.PRG` : this.file;
    const path = `${conflictFolder()}/${file}`;
    void this.store.change([{ path, bytes: new TextEncoder().encode(text) }], "editor");
    this.store.onConflict(path);
  }

  private async writeSdFile(file: string, draft: string, text: string): Promise<void> {
    const bytes = await this.remote.withText(this.store.files.get(file) ?? new Uint8Array(), this.name, text);
    if (text === this.text) void this.store.change([{ path: file, bytes }, { path: draft }], "editor");
  }

  private ownFile(): string {
    if (!this.file) {
      this.name = freeName(this.store, this.name);
      this.file = `${LIBRARY}/${this.name}/${this.name}.PRG`;
    }
    // From now on, run this copy instead of the built-in program, the zip or the QR sheet.
    if (!this.store.files.has(this.file)) this.program = this.file;
    return this.file;
  }
}
