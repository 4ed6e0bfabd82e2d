// The visitor's files: all in memory, and kept in IndexedDB. `docs/web.md` describes what is stored.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { areEqual } from "./bytes";
import type { Bytes, Change, StoredFile } from "./core";
import { DATA, STORE_VERSION, conflictFolder, isBelow } from "./paths";

interface Schema extends DBSchema {
  files: { key: string; value: StoredFile & { revision: number } };
}

/** Why some files are only in memory. */
export type Trouble = "full" | "refused" | "newer";

/** Who made a change. Each listener passes over its own. */
export type Origin = "machine" | "editor" | "page" | "other tab";

/** Settings, states and pictures of programs: of two writers, the later is right. */
const isRewritable = (path: string): boolean => isBelow(path, DATA) && !isBelow(path, `${DATA}/saves`);

export class Store {
  readonly files = new Map<string, Bytes>();
  trouble?: Trouble;
  onTrouble: () => void = () => undefined;
  onConflict: (keptAs: string) => void = () => undefined;

  private database?: IDBPDatabase<Schema>;
  private readonly tabs: BroadcastChannel;
  private readonly listeners: ((changes: Change[], origin: Origin) => void)[] = [];
  /** For each file, the stored revision that this tab's copy comes from. */
  private readonly revisions = new Map<string, number>();
  private readonly waiting = new Set<string>();
  private readonly unkept = new Set<string>();
  /** Reads and writes follow one another. */
  private work: Promise<void> = Promise.resolve();

  private constructor(name: string) {
    this.tabs = new BroadcastChannel(name);
    this.tabs.onmessage = ({ data }: MessageEvent<string[]>) => this.enqueue(() => this.catchUp(data));
  }

  /** A store that the browser refuses still works, until the page is closed. */
  static async open(name: string): Promise<Store> {
    const store = new Store(name);
    const loading = store.load(name);
    store.work = loading;
    await loading;
    return store;
  }

  private async load(name: string): Promise<void> {
    try {
      this.database = await openDB<Schema>(name, STORE_VERSION, {
        upgrade: (database) => void database.createObjectStore("files", { keyPath: "path" }),
        blocking: () => {
          this.database?.close();
          this.database = undefined;
          this.report("newer");
        },
      });
      for (const { path, bytes, revision } of await this.database.getAll("files")) {
        this.files.set(path, bytes);
        this.revisions.set(path, revision);
      }
    } catch (error) {
      this.database = undefined;
      this.trouble = (error as Error).name === "VersionError" ? "newer" : "refused";
    }
  }

  listen(listener: (changes: Change[], origin: Origin) => void): void {
    this.listeners.push(listener);
  }

  /** The files in any of these folders, or all. */
  below(...folders: string[]): StoredFile[] {
    const all = [...this.files].map(([path, bytes]) => ({ path, bytes }));
    return all.filter(({ path }) => folders.length === 0 || folders.some((folder) => isBelow(path, folder)));
  }

  /** Takes effect at once. The promise is kept when the browser has answered, whatever it said. */
  change(changes: Change[], origin: Origin): Promise<void> {
    this.apply(changes, origin);
    for (const { path } of changes) this.waiting.add(path);
    return this.enqueue(() => this.flush());
  }

  private enqueue(job: () => Promise<void>): Promise<void> {
    this.work = this.work.then(job).catch(() => this.report("refused"));
    return this.work;
  }

  private apply(changes: Change[], origin: Origin): void {
    for (const { path, bytes } of changes) {
      if (bytes) this.files.set(path, bytes);
      else this.files.delete(path);
    }
    for (const listener of this.listeners) listener(changes, origin);
  }

  private async flush(): Promise<void> {
    const paths = [...this.waiting];
    this.waiting.clear();
    const mayMakeRoom = paths.some((path) => !this.files.has(path));
    await this.keep(paths);
    if (mayMakeRoom) await this.keep([...this.unkept]);
  }

  private async keep(paths: string[]): Promise<void> {
    if (paths.length === 0 || !this.database) return;
    try {
      await this.write(this.database, paths);
      for (const path of paths) this.unkept.delete(path);
      if (this.unkept.size === 0) this.report(undefined);
    } catch (error) {
      for (const path of paths) this.unkept.add(path);
      this.report((error as Error).name === "QuotaExceededError" ? "full" : "refused");
    }
  }

  /** All or nothing. What another tab has written and this one has not seen is moved aside, never lost. */
  private async write(database: IDBPDatabase<Schema>, paths: string[]): Promise<void> {
    const { store, done } = database.transaction("files", "readwrite");
    const revision = Math.random();
    const aside: StoredFile[] = [];
    const writeOne = async (path: string): Promise<void> => {
      const bytes = this.files.get(path);
      const old = isRewritable(path) ? undefined : await store.get(path);
      if (old && old.revision !== this.revisions.get(path) && !areEqual(old.bytes, bytes)) {
        const kept = { path: `${conflictFolder()}/${path}`, bytes: old.bytes };
        aside.push(kept);
        await store.put({ ...kept, revision });
      }
      await (bytes ? store.put({ path, bytes, revision }) : store.delete(path));
    };
    // A request only says that it was aborted; the transaction knows why.
    const [written, ended] = await Promise.allSettled([Promise.all(paths.map(writeOne)), done]);
    if (ended.status === "rejected") throw ended.reason;
    if (written.status === "rejected") throw written.reason;

    const all = [...paths, ...aside.map(({ path }) => path)];
    for (const path of all) this.revisions.set(path, revision);
    this.tabs.postMessage(all);
    if (aside.length > 0) this.apply(aside, "other tab");
    for (const { path } of aside) this.onConflict(path);
  }

  private async catchUp(paths: string[]): Promise<void> {
    const store = this.database?.transaction("files").store;
    if (!store) return;
    const stored = await Promise.all(paths.map((path) => store.get(path)));
    const changes: Change[] = [];
    paths.forEach((path, at) => {
      if (this.waiting.has(path) || this.unkept.has(path)) return;
      this.revisions.set(path, stored[at]?.revision ?? 0);
      changes.push({ path, bytes: stored[at]?.bytes });
    });
    this.apply(changes, "other tab");
  }

  private report(trouble: Trouble | undefined): void {
    if (trouble === this.trouble) return;
    this.trouble = trouble;
    this.onTrouble();
  }
}
