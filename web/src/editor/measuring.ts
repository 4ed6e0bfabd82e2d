// The profiler's panel: what `petit profile --headless` and `petit bench` say of the program.

import type { EditorView } from "@codemirror/view";
import type { Measured, Playing } from "../core";
import { button, causeOf, download, make } from "../dom";
import { showDialog } from "../notices";
import { type Site, filesAround } from "../site/site";
import { language, say } from "../words";
import { paintHeat } from "./heat";

/** As the desktop's. */
const DEFAULT_FRAMES = 3600;

const figure = (value: number): string => value.toLocaleString(language, { maximumSignificantDigits: 3 });

export class Measuring {
  readonly panel: HTMLElement;
  private readonly frames = make("input", { type: "number", min: "1", required: true, value: String(DEFAULT_FRAMES) });
  private readonly label = make("input", { placeholder: say("automatic"), spellcheck: false });
  private readonly baseline = make("input", {
    type: "number",
    min: "0.001",
    step: "any",
    placeholder: say("dsiClock"),
  });
  private readonly script = make("input", { type: "file" });
  private readonly start = make("button", { className: "main" }, say("measure"));
  private readonly outcome = make("div", { role: "status" });
  private running?: AbortController;

  constructor(
    private readonly site: Site,
    private readonly view: EditorView,
    private readonly stored: () => Promise<Playing & { program: string }>,
  ) {
    const fields = { frames: this.frames, loopLabel: this.label, baseline: this.baseline, script: this.script };
    const labelled = Object.entries(fields).map(([word, field]) =>
      make("label", {}, say(word as keyof typeof fields), field),
    );
    const form = make("form", { className: "row" }, ...labelled, this.start);
    form.onsubmit = (event) => {
      event.preventDefault();
      if (this.running) this.clear();
      else void this.measure();
    };
    this.panel = make("div", { id: "measuring" }, form, this.outcome);
  }

  clear(): void {
    this.running?.abort();
    this.outcome.replaceChildren();
  }

  private async measure(): Promise<void> {
    const { signal } = (this.running = new AbortController());
    this.start.textContent = say("stop");
    this.outcome.replaceChildren(say("measuring"));
    try {
      const { doc } = this.view.state;
      const { name, program, speed, model } = await this.stored();
      const input = await this.script.files?.[0]?.text();
      // A script's own header says how it was played, and real time cannot be repeated.
      const device = input === undefined ? { speed: speed === "max" ? "dsi" : speed, model } : {};
      const wish = {
        program,
        ...device,
        input,
        frames: this.frames.valueAsNumber,
        label: this.label.value.trim() || undefined,
      };
      const measured = await this.site.kit.run(
        (helper) => helper.measure(filesAround(this.site.store, program), wish),
        signal,
      );
      this.show(name, measured);
      if (this.view.state.doc === doc) paintHeat(this.view, measured.heat);
    } catch (error) {
      if (!signal.aborted) this.outcome.replaceChildren(make("p", { className: "bad message" }, causeOf(error)));
    } finally {
      this.running = undefined;
      this.start.textContent = say("measure");
    }
  }

  private show(name: string, { page, json, rates, notes }: Measured): void {
    const showReport = (): void => {
      const frame = make("iframe", { title: say("report") });
      frame.sandbox.add("allow-scripts");
      frame.srcdoc = page;
      showDialog(say("report"), frame).classList.add("wide");
    };
    const buttons = [
      button(say("report"), showReport),
      button(`${say("download")} HTML`, () => download(`${name}-profile.html`, page), "quiet"),
      button(`${say("download")} JSON`, () => download(`${name}-profile.json`, json), "quiet"),
    ];
    this.outcome.replaceChildren(
      ...(rates ? this.rates(rates) : [make("p", {}, say("noLoop"))]),
      ...notes.map((note) => make("pre", { className: "bad" }, note)),
      make("div", { className: "row" }, ...buttons),
    );
  }

  private rates({ label, dsiFps, hostFps }: NonNullable<Measured["rates"]>): HTMLElement[] {
    const baseline = this.baseline.valueAsNumber || dsiFps;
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
