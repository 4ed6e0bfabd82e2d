// Sound. The engine's worker feeds the audio worklet directly, so a busy page does not interrupt it.

import { transfer } from "comlink";
import type { RemoteWorker } from "../workers";
import { type Notice, notify } from "../notices";
import { say } from "../words";

/** The worklet's script, inserted by the build. A page opened from disk can load it only from a `data:` URL. */
declare const WORKLET: string;

/**
 * Safari's API for choosing between exclusive sound, which plays even on a silenced phone, and mixing with other apps.
 */
interface AudioSessionApi {
  audioSession?: { type: "playback" | "ambient" };
}

/** If the browser allows sound, it starts within this many milliseconds. */
const STARTING_TIME = 1000;

/** Sound starts with the user's first press, as browsers demand. */
export class Speaker {
  private context?: AudioContext;
  private isPaused = false;
  private hasAsked = false;
  private request?: Notice;

  constructor(private readonly engine: RemoteWorker) {
    for (const type of ["pointerup", "keydown", "drop"]) addEventListener(type, () => this.wake(), { capture: true });
  }

  /** Not every browser counts a gamepad button as a user gesture, so the user may be asked to press something else. */
  wakeByGamepad(): void {
    this.wake();
    if (this.hasAsked) return;
    this.hasAsked = true;
    setTimeout(() => {
      if (!this.isPaused && this.context?.state !== "running") this.request = notify(say("pressForSound"));
    }, STARTING_TIME);
  }

  setPaused(isPaused: boolean): void {
    this.isPaused = isPaused;
    void (isPaused ? this.context?.suspend() : this.context?.resume());
  }

  /** Lets the visitor's own music keep playing until a program runs with its sound on. */
  setWanted(isWanted: boolean): void {
    const { audioSession } = navigator as AudioSessionApi;
    if (audioSession) audioSession.type = isWanted ? "playback" : "ambient";
  }

  private wake(): void {
    if (!this.context) {
      this.context = new AudioContext();
      this.context.onstatechange = () => this.request?.remove();
      this.connect(this.context).catch(() => notify(say(isSecureContext ? "noSound" : "soundNeedsHttps")));
    }
    if (!this.isPaused && this.context.state !== "running") void this.context.resume();
  }

  private async connect(context: AudioContext): Promise<void> {
    await context.audioWorklet.addModule(`data:text/javascript,${encodeURIComponent(WORKLET)}`);
    const node = new AudioWorkletNode(context, "speaker", { numberOfInputs: 0, outputChannelCount: [2] });
    const { port1, port2 } = new MessageChannel();
    node.port.postMessage(port1, [port1]);
    node.connect(context.destination);
    await this.engine.listen(context.sampleRate, transfer(port2, [port2]));
  }
}
