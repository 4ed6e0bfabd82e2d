// Takes in files: has a worker read them, puts them in the store, and plays what can be played.

import { proxy, transfer } from "comlink";
import { areEqual } from "../bytes";
import type { Device, StoredFile } from "../core";
import { button, causeOf } from "../dom";
import type { Helper } from "../kit";
import { ask, notify, post } from "../notices";
import {
  CONFLICTS,
  DATA,
  LIBRARY,
  MARKER,
  MOST_BYTES,
  MOST_FILES,
  SHARED,
  STORE_VERSION,
  conflictFolder,
  isBelow,
  nameOf,
  plainName,
} from "../paths";
import { say } from "../words";
import type { Reading } from "../worker/reading";
import type { Given } from "./gathering";
import { Scanner } from "./scanner";
import { type Site, folderOf, foldersNamed } from "./site";

/** Offered where the desktop would ask for `--encoding`. */
const ENCODINGS = ["Shift_JIS", "EUC-JP", "UTF-16LE", "Windows-1252"];

interface Manner {
  /** What a link brings gets a folder of its own, whatever it is. */
  isLinked?: boolean;
  device?: Device;
  encoding?: string;
}

async function readAll(given: Given[]): Promise<StoredFile[]> {
  const visible = given.filter(({ path }) => !/(^|\/)(\.|__MACOSX\/)/.test(path));
  if (visible.length === 0) throw new Error(say("noFiles"));
  const size = visible.reduce((sum, { contents }) => sum + contents.size, 0);
  if (size > MOST_BYTES || visible.length > MOST_FILES) throw new Error(say("tooMuch", MOST_BYTES >> 20, MOST_FILES));
  const files = new Map<string, StoredFile>();
  for (const { path: wanted, contents } of visible) {
    // Pasted or saved images often have one name.
    const path = files.has(wanted) ? wanted.replace(/(\.[^./]*)?$/, `.${files.size}$1`) : wanted;
    files.set(path, { path, bytes: new Uint8Array(await contents.arrayBuffer()) });
  }
  return [...files.values()];
}

export class Opener {
  readonly scanner = new Scanner(this);
  private helper?: Promise<Helper>;

  constructor(private readonly site: Site) {}

  /** The worker that reads, which remembers the codes that it has seen. */
  reader(): Promise<Helper> {
    return (this.helper ??= this.site.kit.start());
  }

  /** Whatever goes wrong is told in a dialog. */
  async open(given: Given[] | Promise<Given[]>, manner: Manner = {}): Promise<void> {
    const notice = post(say("reading"));
    try {
      const [files, reader] = await Promise.all([Promise.resolve(given).then(readAll), this.reader()]);
      const tell = proxy((done: number, all: number) => notice.set(say("readingImages", done + 1, all)));
      const reading = await reader.read(
        transfer(
          files,
          files.map(({ bytes }) => bytes.buffer),
        ),
        manner.encoding,
        tell,
      );
      notice.remove();
      await this.accept(reading, manner);
    } catch (error) {
      notice.remove();
      const cause = causeOf(error);
      const offers = cause.includes("--encoding") ? ENCODINGS.map((name) => say("readAs", name)) : [];
      const chosen = await ask(say("cannotOpen"), cause, ...offers);
      if (chosen !== undefined) await this.open(given, { ...manner, encoding: ENCODINGS[chosen] });
    }
  }

  async accept(reading: Reading, { isLinked, device }: Manner = {}): Promise<void> {
    const { machine } = this.site;
    const { found, files, sets } = reading;
    this.scanner.update(sets, found.kind);
    if (found.kind === "nothing") return;
    if (found.kind === "resources" && !isLinked) return this.addResources(files, found.names);
    if (found.kind === "backup" && !isLinked) return this.restore(files);

    const folder = this.addFolder(reading);
    const showLibrary = (): void => {
      machine.act("launcher");
      notify(say("added", nameOf(folder)));
    };
    if (found.kind === "program") await machine.open(found.path ? `${folder}/${found.path}` : folder, device);
    // A link is meant to play, so one of several programs starts if `petit run` would know which.
    else if (isLinked) await machine.open(folder, device).catch(showLibrary);
    else showLibrary();
    machine.keyboard.focus();
  }

  /** Files that are there already, unchanged, keep their folder and so their saves. Nothing is replaced. */
  private addFolder({ name, files }: Reading): string {
    const { store } = this.site;
    const { taken, free } = foldersNamed(store, plainName(name));
    const same = taken.find((folder) =>
      files.every(({ path, bytes }) => areEqual(store.files.get(`${folder}/${path}`), bytes)),
    );
    if (!same) this.keep(files.map(({ path, bytes }) => ({ path: `${free}/${path}`, bytes })));
    return same ?? free;
  }

  /** They go beside the program that is playing, or else where every program finds them. */
  private addResources(files: StoredFile[], names: string[]): void {
    const { store, machine } = this.site;
    const { playing } = machine.status;
    const folder = folderOf(store, playing?.program ?? "") ?? SHARED;
    this.keep(files.map(({ path, bytes }) => ({ path: `${folder}/${nameOf(path)}`, bytes })));
    const offers = playing?.program ? [button(say("restart"), () => machine.act("restart"))] : [];
    const text = say("resources", names.slice(0, 12).join(", ") + (names.length > 12 ? "…" : ""));
    if (!this.scanner.tell(text)) notify(text, ...offers);
  }

  /** Each file goes back to its place, unless another is there. */
  private restore(files: StoredFile[]): void {
    const { store } = this.site;
    const marker = files.find(({ path }) => path === MARKER);
    const { version } = JSON.parse(new TextDecoder().decode(marker?.bytes)) as { version: number };
    if (version > STORE_VERSION) throw new Error(say("newer"));
    const aside = conflictFolder();
    const isOurs = (path: string): boolean =>
      [LIBRARY, SHARED, DATA, CONFLICTS].some((folder) => isBelow(path, folder));
    const differing = files.filter(({ path, bytes }) => isOurs(path) && !areEqual(store.files.get(path), bytes));
    const rivals = differing.filter(({ path }) => store.files.has(path) && !path.endsWith("/settings.json"));
    const absent = differing.filter(({ path }) => !store.files.has(path));
    this.keep([...absent, ...rivals.map(({ path, bytes }) => ({ path: `${aside}/${path}`, bytes }))]);
    notify(say("restored", absent.length));
    if (rivals.length > 0) post(say("keptAside", aside));
  }

  private keep(files: StoredFile[]): void {
    void this.site.store.change(files, "page");
  }
}
