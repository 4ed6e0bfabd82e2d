// The editor's pane: its buttons, the text, and what the machine and the profiler say about it.

import { openLintPanel } from "@codemirror/lint";
import { EditorView } from "@codemirror/view";
import type { Playing } from "../core";
import { button, causeOf, find, make } from "../dom";
import type { Helper } from "../kit";
import { complain, showDialog } from "../notices";
import { type Site, foldersAround } from "../site/site";
import { isBelow } from "../paths";
import { say } from "../words";
import { Manuscript } from "./manuscript";
import { Measuring } from "./measuring";
import { palette } from "./palette";
import { checkAgain } from "./language";
import { stateOf } from "./state";

export class Desk {
  private readonly pane = find("desk");
  private readonly view = new EditorView();
  private readonly title = make("h2");
  private readonly findings = button(say("findings"), () => openLintPanel(this.view));
  private readonly message = make("div", { id: "message", role: "status" });
  private readonly measuring: Measuring;
  private manuscript: Manuscript;
  /** The speed and the model that it last ran with. */
  private device = { speed: "dsi", model: "en" };
  /** The program that was playing when the editor last looked. */
  private followed?: string;

  private constructor(
    private readonly site: Site,
    private readonly helper: Helper,
    private readonly switcher: HTMLElement,
  ) {
    this.manuscript = Manuscript.blank(site.store, helper, "NEW");
    this.measuring = new Measuring(site, this.view, () => this.stored());
  }

  /** `switcher` is the button that shows and hides it. */
  static async start(site: Site, switcher: HTMLElement): Promise<Desk> {
    const desk = new Desk(site, await site.kit.start(), switcher);
    desk.build(palette(await desk.helper.symbols(), desk.view));
    await desk.show(desk.manuscript);
    site.machine.watch(() => void desk.followMachine().catch(complain));
    site.machine.watchNotes((note) => desk.tell(note));
    desk.followStore();
    return desk;
  }

  async toggle(): Promise<void> {
    this.reveal(this.pane.hidden === true);
    await this.followMachine();
  }

  async edit(program: string): Promise<void> {
    await this.show(await Manuscript.open(this.site.store, this.helper, program));
    this.followed = this.site.machine.status.playing?.program;
    this.reveal(true);
  }

  async current(): Promise<Playing | undefined> {
    return this.pane.hidden ? undefined : this.stored();
  }

  private build(symbols: HTMLElement): void {
    const drawer = (label: string, contents: HTMLElement): HTMLElement => {
      const opener = button(label, () => (opener.ariaExpanded = String(!contents.toggleAttribute("hidden"))));
      contents.hidden = true;
      opener.ariaExpanded = "false";
      return opener;
    };
    const bar = make(
      "header",
      {},
      this.title,
      button(say("run"), () => this.run(true), "main"),
      drawer(say("profile"), this.measuring.panel),
      this.findings,
      drawer(say("symbols"), symbols),
      button(say("newProgram"), () => this.askForNew()),
      button(say("close"), () => this.reveal(false), "quiet"),
    );
    const keys = make("footer", {}, say("editorKeys"));
    this.pane.ariaLabel = say("editor");
    this.pane.append(bar, symbols, this.measuring.panel, this.view.dom, this.message, keys);
  }

  private reveal(isShown: boolean): void {
    this.pane.hidden = !isShown;
    this.switcher.ariaPressed = String(isShown);
    if (isShown) this.view.focus();
    else this.site.machine.keyboard.focus();
  }

  private async show(manuscript: Manuscript): Promise<void> {
    // The text and its file change together, so that no key can fall between them.
    this.manuscript = manuscript;
    const takenUp = manuscript.takeUp();
    this.title.textContent = manuscript.name;
    this.measuring.clear();
    this.tell("");
    const state = stateOf(manuscript.text, {
      helper: this.helper,
      model: () => this.device.model,
      onFindings: (count) => (this.findings.textContent = say("findingsCount", count)),
      onChange: (text) => this.save(text),
      run: () => void this.run(false),
    });
    this.view.setState(state);
    await takenUp;
  }

  private save(text: string): void {
    if (text === this.manuscript.text) return;
    this.manuscript.write(text).then(
      () => this.tell(""),
      (error: unknown) => this.tell(say("notSaved", causeOf(error))),
    );
  }

  /** The program, once the store has the text as it stands. */
  private async stored(): Promise<Playing & { program: string }> {
    return { name: this.manuscript.name, program: await this.manuscript.stored(), ...this.device };
  }

  /** The button hands the keys to the game; the shortcut leaves them with the text. */
  private async run(handsOver: boolean): Promise<void> {
    const { machine } = this.site;
    try {
      this.tell("");
      await machine.open((await this.stored()).program, this.device, true);
      // On a phone, the editor covers the screens.
      if (getComputedStyle(this.pane).position === "fixed") this.reveal(false);
      else if (handsOver) machine.keyboard.focus();
    } catch (error) {
      this.tell(causeOf(error));
    }
  }

  private tell(text: string): void {
    this.message.textContent = text;
  }

  private askForNew(): void {
    const name = make("input", {
      required: true,
      pattern: "[A-Za-z0-9_]{1,8}",
      maxLength: 8,
      autofocus: true,
      autocapitalize: "characters",
    });
    const create = make("button", { className: "main" }, say("create"));
    const form = make("form", { method: "dialog", className: "row" }, make("label", {}, say("newName"), name), create);
    form.onsubmit = () => {
      this.device = { speed: "dsi", model: "en" };
      this.show(Manuscript.blank(this.site.store, this.helper, name.value.toUpperCase())).then(
        () => this.view.focus(),
        complain,
      );
    };
    showDialog(say("newProgram"), form);
  }

  /** The editor takes up each program that starts to play. */
  private async followMachine(): Promise<void> {
    const { playing } = this.site.machine.status;
    if (this.pane.hidden) return;
    const isNew = playing?.program !== this.followed;
    this.followed = playing?.program;
    if (!playing?.program || (!isNew && !this.manuscript.isOf(playing.program))) return;
    this.device = { speed: playing.speed, model: playing.model };
    if (isNew && playing.program !== this.manuscript.program) {
      await this.show(await Manuscript.open(this.site.store, this.helper, playing.program));
    }
  }

  private followStore(): void {
    const { store } = this.site;
    store.listen((changes, origin) => {
      const { program, file } = this.manuscript;
      const folders = foldersAround(store, program ?? "");
      if (origin === "editor" || !changes.some(({ path }) => folders.some((folder) => isBelow(path, folder)))) return;
      const isRewritten = changes.some(({ path, bytes }) => path === file && bytes);
      (isRewritten ? this.readAgain() : this.manuscript.takeUp().then(() => checkAgain(this.view))).catch(complain);
    });
  }

  /** Shows what another tab has written. It can be undone like any edit. */
  private async readAgain(): Promise<void> {
    const [before, typed] = [this.manuscript, this.manuscript.text];
    const fresh = await Manuscript.open(this.site.store, this.helper, before.program ?? "");
    if (this.manuscript !== before) return;
    if (before.text !== typed) return before.keepAside(fresh.text);
    this.manuscript = fresh;
    const { doc, selection } = this.view.state;
    const insert = this.view.state.toText(fresh.text);
    this.view.dispatch({
      changes: { from: 0, to: doc.length, insert },
      selection: { anchor: Math.min(selection.main.head, insert.length) },
    });
  }
}
