// The profiler's panel: what `petit profile --headless` and `petit bench` say of the program.

import type { EditorView } from "@codemirror/view";
import type { Measured, PageMessage, Rates } from "../core";
import { button, download, make } from "../dom";
import { messageOf } from "../failure";
import { showDialog } from "../notices";
import { type Runnable, type Site, filesAround } from "../site/site";
import { type Word, inEachLanguage, language, live, named, say } from "../words";
import { adviceList } from "./advice";
import { paintHeat } from "./heat";

const figure = (value: number): string => value.toLocaleString(language, { maximumSignificantDigits: 3 });

const field = (placeholder: Word, properties: Partial<HTMLInputElement>): HTMLInputElement =>
  named(make("input", properties), placeholder, "placeholder");

const numberIn = ({ value, valueAsNumber }: HTMLInputElement): number | undefined =>
  value ? valueAsNumber : undefined;

function showReport(page: string): void {
  const frame = make("iframe", { title: say("report") });
  frame.sandbox.add("allow-scripts");
  frame.srcdoc = page;
  const dialog = showDialog(say("report"), frame);
  dialog.classList.add("wide");
  // Key events do not leave the iframe, so the report posts a message when Escape is pressed.
  const hear = ({ source, data }: MessageEvent): unknown =>
    source === frame.contentWindow && data === "close" && dialog.close();
  addEventListener("message", hear);
  dialog.addEventListener("close", () => removeEventListener("message", hear));
}

export class Measuring {
  readonly panel: HTMLElement;
  private readonly frames = field("automatic", { type: "number", min: "1" });
  private readonly from = make("input", { type: "number", min: "0", placeholder: "0" });
  private readonly label = field("automatic", { spellcheck: false });
  private readonly baseline = field("dsiClock", { type: "number", min: "0.001", step: "any" });
  private readonly picker = make("input", { type: "file", hidden: true });
  private readonly scriptButton = button("", () => (this.script ? this.useScript() : this.picker.click()));
  private readonly form: HTMLFormElement;
  private readonly start = make("button", { className: "main" });
  private readonly outcome = make("div", { role: "status" });
  private script?: { name: string; text: string };
  private running?: AbortController;

  constructor(
    private readonly site: Site,
    private readonly view: EditorView,
    private readonly stored: () => Promise<Runnable>,
  ) {
    const fields = { frames: this.frames, fromFrame: this.from, loopLabel: this.label, baseline: this.baseline };
    const labelled = Object.entries(fields).map(([word, input]) => make("label", {}, live(word as Word), input));
    this.form = make("form", { className: "row" }, ...labelled, this.scriptButton, this.picker, this.start);
    this.form.onsubmit = (event) => {
      event.preventDefault();
      if (this.running) this.clear();
      else void this.measure();
    };
    this.picker.onchange = async () => {
      const file = this.picker.files?.[0];
      if (file) this.useScript({ name: file.name, text: await file.text() });
    };
    this.panel = make("div", { id: "measuring" }, this.form, this.outcome);
    inEachLanguage(() => {
      this.clear();
      this.useScript(this.script);
    });
  }

  /** Clears the figures and the script. Call it when the editor switches to another program. */
  reset(): void {
    this.clear();
    this.form.reset();
    this.useScript();
  }

  /** After an edit, keeps the figures for comparison, but marks them as out of date. */
  noteEdit(): void {
    if (this.running) return this.clear();
    if (!this.outcome.hasChildNodes() || this.outcome.classList.contains("stale")) return;
    this.outcome.classList.add("stale");
    this.outcome.querySelector(".advice")?.remove();
    this.outcome.prepend(make("p", { className: "risk" }, say("staleFigures")));
  }

  private useScript(script?: { name: string; text: string }): void {
    this.script = script;
    this.picker.value = "";
    this.scriptButton.textContent = script ? say("dropScript", script.name) : say("pickScript");
  }

  private clear(): void {
    this.running?.abort();
    this.running = undefined;
    this.start.textContent = say("measure");
    this.outcome.className = "";
    this.outcome.replaceChildren();
  }

  private async measure(): Promise<void> {
    this.clear();
    const { signal } = (this.running = new AbortController());
    this.start.textContent = say("stop");
    this.outcome.replaceChildren(say("measuring"));
    paintHeat(this.view, []);
    try {
      const { name, program, speed, model } = await this.stored();
      // A script's header has its own speed and model. Otherwise replace `max`, whose real-time pace cannot be
      // repeated.
      const device = this.script ? { input: this.script.text } : { speed: speed === "max" ? "dsi" : speed, model };
      const [frames, from, label] = [numberIn(this.frames), numberIn(this.from), this.label.value.trim() || undefined];
      const files = filesAround(this.site.store, program);
      const measured = await this.site.workers.run(
        (remote) => remote.measure(files, { program, ...device, frames, from, label }),
        signal,
      );
      if (signal.aborted) return;
      this.clear();
      this.show(name, measured);
      paintHeat(this.view, measured.heat);
    } catch (error) {
      if (signal.aborted) return;
      const failure = messageOf(error);
      this.clear();
      this.outcome.append(make("p", { className: "bad message" }, failure.text), this.cureOf(failure));
    }
  }

  private cureOf({ cure }: PageMessage): HTMLElement | string {
    if (cure?.kind !== "profileFrom") return "";
    return button(say("measureFrom", cure.frame), () => {
      this.from.valueAsNumber = cure.frame;
      void this.measure();
    });
  }

  private show(name: string, { page, json, rates, notes, advice }: Measured): void {
    const buttons = [
      button(say("report"), () => showReport(page)),
      ...notes.map((note) => this.cureOf(note)),
      button(say("downloadAs", "HTML"), () => download(`${name}-profile.html`, page), "quiet"),
      button(say("downloadAs", "JSON"), () => download(`${name}-profile.json`, json), "quiet"),
    ];
    this.outcome.replaceChildren(
      ...(rates ? this.rates(rates) : [make("p", {}, say("noLoop"))]),
      ...notes.map(({ text }) => make("pre", { className: "bad" }, text)),
      make("div", { className: "row" }, ...buttons),
      adviceList(this.view, advice, () => void this.measure()),
    );
  }

  private rates({ label, dsiFps, hostFps }: Rates): HTMLElement[] {
    const baseline = numberIn(this.baseline) ?? dsiFps;
    const rows = [
      ["dsiClock", dsiFps],
      ["thisBrowser", hostFps],
      ["baselineRow", baseline],
    ] as const;
    const cells = rows.map(([word, fps]) =>
      make("div", {}, make("dt", {}, say(word)), make("dd", {}, `${figure(fps)} fps`)),
    );
    return [
      make("dl", { className: "rates" }, ...cells),
      make("p", {}, say("ratio", label, figure(hostFps / baseline))),
    ];
  }
}
