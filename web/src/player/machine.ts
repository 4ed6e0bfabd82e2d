// The page's side of the engine worker: it sends the user's input, and shows what comes back.

import { transfer } from "comlink";
import type { Device, Input, PageMessage, Start, Status, StoredFile } from "../core";
import { download } from "../dom";
import { changeAddress } from "../history";
import type { RemoteWorker, WorkerFactory } from "../workers";
import { complain, post } from "../notices";
import { LIBRARY, isBelow, isSave } from "../paths";
import type { Store } from "../store";
import { language, linkedLanguage, say, setLanguage } from "../words";
import type { Report } from "../worker/engine";
import { toggleFullScreen } from "./full-screen";
import { watchGamepads } from "./gamepad";
import { Keyboard } from "./keyboard";
import { attachPad } from "./pad";
import { Screens } from "./screens";
import { Speaker } from "./speaker";

/** The library is searched again once its files have not changed for this many milliseconds. */
const SETTLING_TIME = 300;

export class Machine {
  readonly keyboard = new Keyboard(this);
  readonly screens = new Screens(this);
  private readonly speaker: Speaker;
  private readonly listeners: ((status: Status) => void)[] = [];
  private readonly noteListeners: ((note: PageMessage) => void)[] = [];
  private frames = 0;
  private readonly covers = new Set<string>();
  private isPaused = false;
  private libraryTimer?: ReturnType<typeof setTimeout>;

  private constructor(
    readonly engine: RemoteWorker,
    private readonly store: Store,
    public status: Status,
  ) {
    this.speaker = new Speaker(engine);
  }

  /**
   * Starts the engine. A single-game page passes `game`, which is not kept in the store, and lists no built-in
   * programs.
   */
  static async start(workers: WorkerFactory, store: Store, game?: StoredFile): Promise<Machine> {
    const engine = await workers.start();
    const { port1: reports, port2 } = new MessageChannel();
    const setup = {
      withBuiltins: !game,
      language: linkedLanguage,
      isTouchScreen: matchMedia("(pointer: coarse)").matches,
    };
    // List the game first, so that it counts as older than its saves.
    const files = [...(game ? [game] : []), ...store.below()];
    const status = await engine.start(files, setup, transfer(port2, [port2]));
    const machine = new Machine(engine, store, status);
    reports.onmessage = ({ data }: MessageEvent<Report>) => machine.take(data, reports);
    machine.followStore();
    attachPad(machine);
    watchGamepads(machine, () => machine.speaker.wakeByGamepad());
    machine.followPage();
    machine.show(status);
    machine.keyboard.findLabels().catch(() => undefined);
    return machine;
  }

  /** Plays a program, or the prompt if `program` is undefined. */
  async open(program: string | undefined, { speed, model }: Device = {}, start: Start = "offer"): Promise<void> {
    await this.engine.open(program, start, { speed, model });
  }

  send(...inputs: Input[]): void {
    this.engine.sendInput(inputs).catch(complain);
  }

  /** Triggers an action, by its name in a key file. */
  act(action: string): void {
    this.send({ control: [action, true] }, { control: [action, false] });
  }

  /** Calls the listener with the status now, and whenever it changes. */
  watch(listener: (status: Status) => void): void {
    this.listeners.push(listener);
    listener(this.status);
  }

  /** Calls the listener with each message that the desktop would write to the terminal. */
  watchNotes(listener: (note: PageMessage) => void): void {
    this.noteListeners.push(listener);
  }

  /** Records whether the drawer or the editor covers the screens. The engine pauses while they are covered. */
  setCovered(cover: "drawer" | "editor", isCovered: boolean): void {
    if (isCovered) this.covers.add(cover);
    else this.covers.delete(cover);
    this.restIfUnseen();
  }

  /** Autosaves the game. The promise resolves when the write to the browser's storage has finished. */
  async autosave(): Promise<void> {
    await this.store.change(await this.engine.autosave(), "machine");
  }

  async reloadPage(): Promise<void> {
    await this.autosave().catch(() => undefined);
    location.reload();
  }

  private take(report: Report, engine: MessagePort): void {
    if (report === "crashed") return void post(say("crashed"), "bad");
    const { picture, status, changes, requests, notes } = report;
    if (picture) {
      this.screens.draw(picture);
      engine.postMessage(null);
    }
    this.frames += report.frames;
    if (report.frames > 0) document.body.dataset.frames = String(this.frames);
    if (changes.length > 0) void this.store.change(changes, "machine");
    if (JSON.stringify(status) !== JSON.stringify(this.status)) {
      // The user has chosen a language, so remove `?lang=`, which would restore the old one at the next reload.
      if (status.language !== language) changeAddress((address) => address.searchParams.delete("lang"));
      this.show(status);
    }
    for (const note of notes) for (const listener of this.noteListeners) listener(note);
    if (report.copied !== undefined) navigator.clipboard?.writeText(report.copied).catch(() => undefined);
    if (requests.includes("full-screen")) toggleFullScreen();
    if (requests.includes("screenshot")) {
      this.screens.asPng().then((png) => download(`${status.playing?.name ?? "petit"}.png`, png), complain);
    }
  }

  private show(status: Status): void {
    this.status = status;
    setLanguage(status.language);
    this.speaker.setWanted(status.playing !== undefined && !status.isMuted);
    this.keyboard.follow();
    for (const listener of this.listeners) listener(status);
    this.screens.fit();
  }

  private followStore(): void {
    this.store.listen((changes, origin) => {
      if (origin === "machine") return;
      this.engine.follow(changes).catch(complain);
      if (!changes.some(({ path }) => isBelow(path, LIBRARY) && !isSave(path))) return;
      clearTimeout(this.libraryTimer);
      this.libraryTimer = setTimeout(() => void this.engine.refreshLibrary().catch(complain), SETTLING_TIME);
    });
  }

  private followPage(): void {
    document.addEventListener("visibilitychange", () => this.restIfUnseen());
    new MutationObserver(() => {
      this.restIfUnseen();
      // A closing dialog restores the focus, but the element that had it may no longer exist.
      if (document.activeElement === document.body && !document.querySelector("dialog[open]")) this.keyboard.focus();
    }).observe(document.body, { childList: true });
    // This event fires before the page is hidden, which often leaves time to store the autosave.
    addEventListener("beforeunload", () => void this.autosave());
    this.restIfUnseen();
  }

  private restIfUnseen(): void {
    const isPaused = document.hidden || this.covers.size > 0 || document.querySelector("dialog[open]") !== null;
    if (isPaused === this.isPaused) return;
    this.isPaused = isPaused;
    this.speaker.setPaused(isPaused);
    this.engine.setPaused(isPaused).catch(complain);
  }
}
