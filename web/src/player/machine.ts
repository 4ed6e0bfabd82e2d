// The page's end of the engine: it passes on what the user does, and shows what comes back.

import { transfer } from "comlink";
import type { Device, Said, Status, StoredFile } from "../core";
import { download } from "../dom";
import type { Helper, Kit } from "../kit";
import { complain, post } from "../notices";
import { LIBRARY, isBelow } from "../paths";
import type { Store } from "../store";
import { say } from "../words";
import type { Report } from "../worker/engine";
import { toggleFullScreen } from "./full-screen";
import { watchGamepads } from "./gamepad";
import { Keyboard } from "./keyboard";
import { attachPad } from "./pad";
import { Screens } from "./screens";
import { startSpeaker } from "./speaker";

/** The library is searched again once its files have been still for so many milliseconds. */
const SETTLING_TIME = 300;

export class Machine {
  status: Status = { layout: "stacked", needsBoth: true, wholeSteps: false, isTyping: false, isMuted: false };
  readonly keyboard = new Keyboard(this);
  private readonly screens = new Screens(this);
  private readonly listeners: ((status: Status) => void)[] = [];
  private readonly noteListeners: ((note: string) => void)[] = [];
  private frames = 0;
  private isResting = false;
  private libraryTimer?: ReturnType<typeof setTimeout>;

  private constructor(
    readonly engine: Helper,
    private readonly store: Store,
  ) {}

  /** A page that holds one `game` has it beside the store, and shows no built-in programs. */
  static async start(kit: Kit, store: Store, game?: StoredFile): Promise<Machine> {
    const machine = new Machine(await kit.start(), store);
    const { port1: reports, port2 } = new MessageChannel();
    reports.onmessage = ({ data }: MessageEvent<Report>) => machine.take(data, reports);
    const started = machine.engine.start([...store.below(), ...(game ? [game] : [])], !game, transfer(port2, [port2]));
    machine.followStore();
    await started;
    attachPad(machine);
    watchGamepads(machine);
    machine.restWhenUnseen(startSpeaker(machine.engine));
    machine.keyboard.findLabels().catch(() => undefined);
    return machine;
  }

  /** With no program, the prompt. A trial starts from the beginning, and leaves no state. */
  async open(program: string | undefined, device: Device = {}, isTrial = false): Promise<void> {
    await this.engine.open(program, isTrial, { speed: device.speed, model: device.model });
  }

  send(...said: Said[]): void {
    this.engine.hear(said).catch(complain);
  }

  /** Asks for one of a key file's actions. */
  act(action: string): void {
    this.send({ control: [action, true] }, { control: [action, false] });
  }

  /** The listener hears the status now, and whenever it changes. */
  watch(listener: (status: Status) => void): void {
    this.listeners.push(listener);
    listener(this.status);
  }

  /** The listener hears what the desktop would write to the terminal. */
  watchNotes(listener: (note: string) => void): void {
    this.noteListeners.push(listener);
  }

  private take(report: Report, engine: MessagePort): void {
    if ("crash" in report) return void post(say("crashed", report.crash), "bad");
    const { picture, status, changes, requests, notes } = report;
    if (picture) {
      this.screens.draw(picture);
      engine.postMessage(null);
    }
    this.frames += report.frames;
    if (report.frames > 0) document.body.dataset.frames = String(this.frames);
    if (changes.length > 0) void this.store.change(changes, "machine");
    if (JSON.stringify(status) !== JSON.stringify(this.status)) {
      this.status = status;
      this.screens.fit();
      this.keyboard.follow();
      for (const listener of this.listeners) listener(status);
    }
    for (const note of notes) for (const listener of this.noteListeners) listener(note);
    if (requests.includes("full-screen")) toggleFullScreen();
    if (requests.includes("screenshot")) {
      this.screens.asPng().then((png) => download(`${status.playing?.name ?? "petit"}.png`, png), complain);
    }
  }

  private followStore(): void {
    this.store.listen((changes, origin) => {
      if (origin === "machine") return;
      this.engine.follow(changes).catch(complain);
      if (!changes.some(({ path }) => isBelow(path, LIBRARY) && !path.includes("/saves/"))) return;
      clearTimeout(this.libraryTimer);
      this.libraryTimer = setTimeout(() => void this.engine.refreshLibrary().catch(complain), SETTLING_TIME);
    });
  }

  /** The machine stands still in a hidden tab, and behind a dialog. */
  private restWhenUnseen(restSpeaker: (isResting: boolean) => void): void {
    const check = (): void => {
      const isResting = document.hidden || document.querySelector("dialog[open]") !== null;
      if (isResting === this.isResting) return;
      this.isResting = isResting;
      restSpeaker(isResting);
      this.engine.rest(isResting).catch(complain);
    };
    document.addEventListener("visibilitychange", check);
    new MutationObserver(check).observe(document.body, { childList: true });
    check();
  }
}
