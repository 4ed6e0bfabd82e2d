// The camera, and the grid that shows which codes are still missing.

import { transfer } from "comlink";
import type { Progress } from "../core";
import { button, causeOf, make } from "../dom";
import { complain, showDialog } from "../notices";
import { say } from "../words";
import type { Reading } from "../worker/reading";
import { pick } from "./gathering";
import type { Opener } from "./opener";

/** A code has 97 modules across, and needs about three pixels for each. */
const CAMERA: MediaTrackConstraints = { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1080 } };
/** Between two looks, in milliseconds. */
const BREATH = 40;

function grid({ name, count, missing }: Progress): HTMLElement {
  const cells = Array.from({ length: count }, (_, at) => {
    const isMissing = missing.includes(at + 1);
    const ariaLabel = say(isMissing ? "partMissing" : "partFound", at + 1);
    return make("li", { className: isMissing ? "missing" : "found", ariaLabel }, String(at + 1));
  });
  const title = say("partsFound", name ?? say("unnamedSet"), count - missing.length, count);
  return make("section", {}, make("h3", { role: "status" }, title), make("ol", { className: "parts" }, ...cells));
}

export class Scanner {
  private dialog?: HTMLDialogElement;
  private shown = "";
  private readonly video = make("video", { muted: true, playsInline: true, hidden: true });
  private readonly advice = make("p", { role: "status" });
  private readonly grids = make("div");
  private readonly useCamera = button(say("useCamera"), () => this.film(), "main");

  constructor(private readonly opener: Opener) {}

  show(withCamera: boolean): void {
    if (!this.dialog?.open) {
      const forget = button(say("forget"), () => this.forget().catch(complain));
      const row = make(
        "div",
        { className: "row" },
        this.useCamera,
        button(say("open"), () => pick(this.opener, "files")),
        forget,
      );
      this.advice.textContent = say("addMore");
      this.dialog = showDialog(say("codes"), this.video, this.advice, this.grids, row);
    }
    if (withCamera) void this.film();
  }

  /** The dialog comes up for codes that are not enough, and goes when there is something to play. */
  update(sets: Progress[], found: Reading["found"]["kind"]): void {
    const isNews = JSON.stringify(sets) !== this.shown;
    this.shown = JSON.stringify(sets);
    if (isNews) this.grids.replaceChildren(...sets.map(grid));
    if (found === "program" || found === "library") this.dialog?.close();
    else if (sets.length > 0 && (isNews || found === "nothing")) this.show(false);
    else if (sets.length === 0 && this.video.hidden) this.dialog?.close();
  }

  /** Says whether the dialog is up to show the text. */
  tell(text: string): boolean {
    this.advice.textContent = text;
    return this.dialog?.open ?? false;
  }

  private async forget(): Promise<void> {
    await (await this.opener.reader()).forgetCodes();
    this.shown = "";
    this.grids.replaceChildren();
  }

  private async film(): Promise<void> {
    const { video, dialog } = this;
    let stream: MediaStream | undefined;
    this.useCamera.hidden = true;
    try {
      if (!isSecureContext) throw new Error(say("needsHttps"));
      stream = video.srcObject = await navigator.mediaDevices.getUserMedia({ video: CAMERA });
      video.hidden = false;
      this.tell(say("aim"));
      if (dialog?.open) await video.play();
      const context = make("canvas").getContext("2d", { willReadFrequently: true });
      while (dialog?.open && context) {
        await this.look(context);
        await new Promise((resolve) => setTimeout(resolve, BREATH));
      }
    } catch (error) {
      this.tell(stream ? causeOf(error) : say("noCamera", causeOf(error)));
    } finally {
      stream?.getTracks().forEach((track) => track.stop());
      if (!stream || video.srcObject === stream) [video.hidden, this.useCamera.hidden] = [true, false];
    }
  }

  private async look(context: CanvasRenderingContext2D): Promise<void> {
    const { videoWidth: width, videoHeight: height } = this.video;
    if (width === 0) return;
    Object.assign(context.canvas, { width, height });
    context.drawImage(this.video, 0, 0);
    const { buffer } = context.getImageData(0, 0, width, height).data;
    const reading = await (await this.opener.reader()).readCamera(transfer(buffer, [buffer]), width, height);
    if (reading && this.dialog?.open) await this.opener.accept(reading);
  }
}
