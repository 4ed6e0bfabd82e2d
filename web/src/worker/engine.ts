// Runs the app. It keeps its own time, so the display's rate does not matter.

import { Player, type Tree } from "../../generated/petit.js";
import type { Change, Device, Said, StoredFile, Ticked } from "../core";
import { Feeder } from "./feeder";
import { treeOf } from "./tree";

/** What the page hears after a tick. It answers each picture, to ask for the next. */
export type Report = (Ticked & { picture?: Uint32Array<ArrayBuffer>; changes: Change[] }) | { crash: string };

const MOST_PICTURES_UNSHOWN = 2;
/** An errand that took this long waits, in milliseconds, until the user has been idle for a while. */
const SLOW_ERRAND = 100;
const IDLE = 1500;

class Engine {
  readonly tree: Tree;
  readonly player: Player;
  feeder?: Feeder;
  private said: Said[] = [];
  private lastSaid = 0;
  private errandTime = 0;
  private shown = new Uint32Array();
  private unshown = 0;
  private isResting = false;
  private isScheduled = false;
  /** A timer cannot be set for less than 4 ms; a message to oneself comes at once. */
  private readonly atOnce = new MessageChannel();

  constructor(
    files: StoredFile[],
    withBuiltins: boolean,
    private readonly page: MessagePort,
  ) {
    this.tree = treeOf(files);
    this.player = new Player(this.tree, withBuiltins);
    page.onmessage = () => this.unshown--;
    this.atOnce.port1.onmessage = () => this.wake();
    this.schedule(0);
  }

  hear(said: Said[]): void {
    this.said.push(...said);
    this.lastSaid = performance.now();
  }

  rest(isResting: boolean): void {
    this.isResting = isResting;
    // The page may be closed without another word.
    if (isResting) this.player.savePlace();
    if (isResting) this.tick();
    else this.schedule(0);
  }

  private schedule(wait: number): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    if (wait > 0) setTimeout(() => this.wake(), Math.ceil(wait));
    else this.atOnce.port2.postMessage(null);
  }

  private wake(): void {
    this.isScheduled = false;
    if (this.isResting) return;
    try {
      this.schedule(this.tick() - performance.now());
    } catch (error) {
      this.page.postMessage({ crash: String(error) } satisfies Report);
    }
  }

  /** Gives the time at which the next tick is due. */
  private tick(): number {
    const ticked = this.player.tick(this.said.splice(0)) as Ticked;
    const next = performance.now() + ticked.wait;
    this.feeder?.fill();
    const picture = ticked.isDrawn ? this.newPicture() : undefined;
    const report: Report = { ...ticked, picture, changes: this.tree.takeChanges() as Change[] };
    this.page.postMessage(report);
    if (!ticked.status.playing) this.runErrand();
    return next;
  }

  /** Nothing if the page is behind, or has this very picture: showing one costs a phone more than comparing it. */
  private newPicture(): Uint32Array<ArrayBuffer> | undefined {
    if (this.unshown === MOST_PICTURES_UNSHOWN) return undefined;
    const picture = this.player.picture() as Uint32Array<ArrayBuffer>;
    let at = 0;
    while (at < picture.length && picture[at] === this.shown[at]) at++;
    if (at === picture.length) return undefined;
    this.unshown++;
    return (this.shown = picture);
  }

  private runErrand(): void {
    const start = performance.now();
    if (this.errandTime > SLOW_ERRAND && start < this.lastSaid + IDLE) return;
    this.player.runErrand();
    this.errandTime = performance.now() - start;
  }
}

let running: Engine;

export const engine = {
  start(files: StoredFile[], withBuiltins: boolean, page: MessagePort): void {
    running = new Engine(files, withBuiltins, page);
  },
  open(program: string | undefined, isTrial: boolean, { speed, model }: Device): void {
    running.player.open(program, isTrial, speed, model);
  },
  hear: (said: Said[]): void => running.hear(said),
  rest: (isResting: boolean): void => running.rest(isResting),
  setLabels: (labels: [string, string][]): void => running.player.setLabels(labels),
  refreshLibrary: (): void => running.player.refreshLibrary(),
  follow(changes: Change[]): void {
    for (const { path, bytes } of changes) running.tree.put(path, bytes);
  },
  listen(rate: number, speaker: MessagePort): void {
    running.feeder = new Feeder(running.player, rate, speaker);
  },
};
