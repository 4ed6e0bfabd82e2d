// The text that is being edited, and the file that each change is saved to.

import type { Bytes } from "../core";
import type { Helper } from "../kit";
import { LIBRARY, conflictFolder } from "../paths";
import { filesAround, folderOf, foldersNamed } from "../site/site";
import type { Store } from "../store";
import type { Opened } from "../worker/editing";

const FIRST_LINES = 'ACLS\nPRINT "HELLO, WORLD"\n';

export class Manuscript {
  readonly name: string;
  text: string;
  /** Where it is saved. One that is built in, or on a sheet or in a zip, gets a file with its first change. */
  file?: string;
  /** An SD file stays one, as a listing could not hold its package. */
  private readonly isListing: boolean;
  private readonly original?: string;
  private saving: Promise<void> = Promise.resolve();

  private constructor(
    private readonly store: Store,
    private readonly helper: Helper,
    /** What opens it. A new one has nothing yet. */
    public program: string | undefined,
    { name, text, file, form }: Opened,
  ) {
    this.name = name;
    this.text = text.replace(/\r\n?/g, "\n");
    this.file = form === "listing" || form === "other" ? file : undefined;
    this.isListing = form === "listing" || file === undefined;
    this.original = program;
  }

  static blank(store: Store, helper: Helper, name: string): Manuscript {
    return new Manuscript(store, helper, undefined, { name, text: FIRST_LINES });
  }

  static async open(store: Store, helper: Helper, program: string): Promise<Manuscript> {
    return new Manuscript(store, helper, program, await helper.source(filesAround(store, program), program));
  }

  /** Whether it is this program, or a copy of it. */
  isOf(program: string): boolean {
    return program === this.program || program === this.original;
  }

  /** Tells the worker that its questions are about this program, with the files that are now around it. */
  takeUp(): Promise<void> {
    return this.helper.takeUp(filesAround(this.store, this.program ?? ""), this.program ?? "");
  }

  /** A listing is in the store before this returns, so closing the page at once loses nothing. */
  write(text: string): Promise<void> {
    this.text = text;
    if (this.isListing) this.put(new TextEncoder().encode(text));
    else this.saving = this.helper.asSdFile(text).then((bytes) => this.put(bytes));
    return this.saving;
  }

  /** Gives what opens it. Fails if the text could not be saved. */
  async stored(): Promise<string> {
    const isMissing = this.file ? !this.store.files.has(this.file) : this.program === undefined;
    await (isMissing ? this.write(this.text) : this.saving);
    return this.program ?? "";
  }

  /** Keeps another tab's text, which this one is about to replace. */
  keepAside(text: string): void {
    const path = `${conflictFolder()}/${this.name}.PRG`;
    void this.store.change([{ path, bytes: new TextEncoder().encode(text) }], "editor");
    this.store.onConflict(path);
  }

  private put(bytes: Bytes): void {
    if (!this.file) this.program = this.file = this.freeFile();
    void this.store.change([{ path: this.file, bytes }], "editor");
  }

  private freeFile(): string {
    if (this.isListing) return `${foldersNamed(this.store, this.name).free}/${this.name}.PRG`;
    const stem = `${folderOf(this.store, this.program ?? "") ?? LIBRARY}/${this.name}`;
    let path = `${stem}.PTC`;
    for (let number = 2; this.store.files.has(path); number++) path = `${stem}.${number}.PTC`;
    return path;
  }
}
