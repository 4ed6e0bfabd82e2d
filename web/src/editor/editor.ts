// The editor's pane: its buttons, the text, and what the machine and the profiler say about it.

import { openLintPanel } from "@codemirror/lint";
import { EditorView } from "@codemirror/view";
import { areEqual } from "../bytes";
import type { Change, PageMessage } from "../core";
import { button, find, make } from "../dom";
import { causeOf, messageOf } from "../failure";
import { closedByBack, noteActivity } from "../history";
import type { RemoteWorker } from "../workers";
import { askForText, complain } from "../notices";
import { isBelow, isEarlierVersion } from "../paths";
import { type Written, bookmarksOf } from "../site/bookmarks";
import { type Runnable, type Site, foldersAround } from "../site/site";
import { type Word, inEachLanguage, live, named, say } from "../words";
import { EditedProgram, LONGEST_NAME } from "./document";
import { checkAgain } from "./language";
import { Measuring } from "./measuring";
import { palette } from "./palette";
import { followLanguage, stateOf } from "./state";

const USUAL_DEVICE = { speed: "dsi", model: "en" };

export class Editor {
  private readonly pane = find("editor");
  private readonly view = new EditorView();
  private readonly title = make("h2");
  private readonly findings = button(say("findings"), () => openLintPanel(this.view));
  private readonly message = make("div", { id: "message", role: "status" });
  private readonly measuring: Measuring;
  private readonly setCovering = closedByBack(() => this.reveal(false));
  private edited: EditedProgram;
  /** The speed and the model that the program last ran with. */
  private device = USUAL_DEVICE;
  /** The program that was playing when the editor last checked. */
  private followed?: string;

  private constructor(
    private readonly site: Site,
    private readonly remote: RemoteWorker,
    private readonly switcher: HTMLElement,
  ) {
    this.edited = EditedProgram.blank(site.store, remote, "NEW");
    this.measuring = new Measuring(site, this.view, () => this.stored());
  }

  /** `switcher` is the button that shows and hides the editor. */
  static async start(site: Site, switcher: HTMLElement): Promise<Editor> {
    const editor = new Editor(site, await site.workers.start(), switcher);
    editor.build(palette(await editor.remote.symbols(), editor.view));
    await editor.show(editor.edited);
    site.machine.watch(() => void editor.followMachine().catch(complain));
    site.machine.watchNotes((note) => editor.tell(note));
    site.store.listen((changes, origin) => void (origin !== "editor" && editor.followStore(changes).catch(complain)));
    inEachLanguage(() => {
      followLanguage(editor.view);
      checkAgain(editor.view);
      editor.tell();
    });
    addEventListener("resize", () => editor.noteCover());
    return editor;
  }

  /** Shows or hides the editor. It opens on the program that is playing, or else on the one that was last edited. */
  async toggle(): Promise<void> {
    const { written } = bookmarksOf(this.site.store);
    const isUnused = this.edited.program === undefined && !this.site.machine.status.playing?.program;
    if (this.pane.hidden && isUnused && written) await this.open(written).catch(() => undefined);
    this.reveal(this.pane.hidden === true);
    await this.followMachine();
  }

  /** Opens a program in the editor. The editor will not switch to `playing`, although that program is running. */
  async edit(written: Written, playing = this.site.machine.status.playing?.program): Promise<void> {
    await this.open(written);
    this.followed = playing;
    this.reveal(true);
  }

  async current(): Promise<Runnable | undefined> {
    return this.pane.hidden ? undefined : this.stored();
  }

  /** The path that opens the program being edited, whether or not its text has been saved. */
  program(): string | undefined {
    return this.pane.hidden ? undefined : this.edited.program;
  }

  uncoverMachine(): void {
    if (this.isCovering()) this.reveal(false);
  }

  private build(symbols: HTMLElement): void {
    const drawer = (word: Word, contents: HTMLElement): HTMLElement => {
      const opener = button(live(word), () => (opener.ariaExpanded = String(!contents.toggleAttribute("hidden"))));
      contents.hidden = true;
      opener.ariaExpanded = "false";
      return opener;
    };
    const bar = make(
      "header",
      {},
      this.title,
      button(live("run"), () => this.run(true), "main"),
      drawer("profile", this.measuring.panel),
      this.findings,
      drawer("symbols", symbols),
      button(live("newProgram"), () => this.askForNew().catch(complain)),
      button(live("close"), () => this.reveal(false), "quiet"),
    );
    const keys = make("footer", {}, live("editorKeys"));
    named(this.pane, "editor").append(bar, symbols, this.measuring.panel, this.view.dom, this.message, keys);
  }

  private reveal(isShown: boolean): void {
    this.pane.hidden = !isShown;
    this.switcher.ariaPressed = String(isShown);
    this.noteCover();
    this.notePlace();
    if (isShown) this.view.focus();
    else this.site.machine.keyboard.focus();
  }

  /** In a narrow window, the editor covers the screens. */
  private isCovering(): boolean {
    return !this.pane.hidden && getComputedStyle(this.pane).position === "fixed";
  }

  private noteCover(): void {
    this.setCovering(this.isCovering());
    this.site.machine.setCovered("editor", this.isCovering());
  }

  private notePlace(): void {
    this.title.textContent = this.edited.name;
    noteActivity({ writing: this.pane.hidden ? undefined : this.edited.place() });
  }

  private async open(written: Written): Promise<void> {
    await this.show(await EditedProgram.open(this.site.store, this.remote, written));
  }

  private async show(edited: EditedProgram): Promise<void> {
    // Change the text and its file with no `await` between them, so that no keystroke is saved to the wrong file.
    this.edited = edited;
    const programSet = edited.setProgram();
    this.notePlace();
    this.measuring.reset();
    this.tell();
    const state = stateOf(edited.text, {
      remote: this.remote,
      model: () => this.device.model,
      onFindings: (count) => (this.findings.textContent = say("findingsCount", count)),
      onChange: (text) => this.save(text),
      run: () => void this.run(false),
    });
    this.view.setState(state);
    await programSet;
  }

  private save(text: string): void {
    this.measuring.noteEdit();
    if (text === this.edited.text) return;
    this.edited.write(text).then(
      () => this.tell(),
      (error: unknown) => this.tell({ text: say("keptAsDraft", causeOf(error)) }),
    );
    this.notePlace();
  }

  /** Waits until the store has the current text, and returns the program. */
  private async stored(): Promise<Runnable> {
    const program = await this.edited.stored();
    this.notePlace();
    return { name: this.edited.name, program, ...this.device };
  }

  /** Runs the program. The Run button moves the keyboard focus to the game; the shortcut leaves it in the text. */
  private async run(handsOver: boolean): Promise<void> {
    const { machine } = this.site;
    try {
      this.tell();
      await machine.open((await this.stored()).program, this.device, "trial");
      this.uncoverMachine();
      if (handsOver) machine.keyboard.focus();
    } catch (error) {
      this.tell(messageOf(error));
    }
  }

  private tell({ text, cure }: PageMessage = { text: "" }): void {
    const useFirstModel = (): Promise<void> => {
      this.device = { ...this.device, model: "first" };
      return this.run(true);
    };
    this.message.replaceChildren(text, cure?.kind === "useFirstModel" ? button(say("runAsFirst"), useFirstModel) : "");
  }

  private async askForNew(): Promise<void> {
    const field = { pattern: "[A-Za-z0-9_]+", maxLength: LONGEST_NAME, autocapitalize: "characters" };
    const name = await askForText(say("newProgramTitle"), say("newName"), say("create"), field);
    if (!name) return;
    this.device = USUAL_DEVICE;
    await this.show(EditedProgram.blank(this.site.store, this.remote, name.toUpperCase()));
    this.view.focus();
  }

  /** Opens each program that starts to play in the editor, if the editor is shown. */
  private async followMachine(): Promise<void> {
    const { playing } = this.site.machine.status;
    if (this.pane.hidden) return;
    const isNew = playing?.program !== this.followed;
    this.followed = playing?.program;
    if (!playing?.program || (!isNew && !this.edited.isOf(playing.program))) return;
    this.device = { speed: playing.speed, model: playing.model };
    if (isNew && playing.program !== this.edited.program) await this.open({ program: playing.program });
  }

  private async followStore(changes: Change[]): Promise<void> {
    const { store } = this.site;
    const { program, file, text } = this.edited;
    const folders = foldersAround(store, program ?? "");
    if (!changes.some(({ path }) => folders.some((folder) => isBelow(path, folder)))) return;
    const own = changes.find(({ path }) => path === file);
    if (own?.bytes) return this.readAgain();
    if (!own) return this.edited.setProgram().then(() => checkAgain(this.view));
    const typed = new TextEncoder().encode(text);
    // The file has been moved or deleted. Switch away from it, because the next edit would recreate it.
    const moved = changes.findLast(({ path, bytes }) => !isEarlierVersion(path) && areEqual(bytes, typed));
    this.followed = undefined;
    await (moved
      ? this.open({ program: moved.path, file: moved.path })
      : this.show(EditedProgram.blank(store, this.remote, "NEW")));
  }

  /**
   * Reloads text that another tab has written, or a version that has been restored. This can be undone like any edit.
   */
  private async readAgain(): Promise<void> {
    const [before, typed, place] = [this.edited, this.edited.text, this.edited.place()];
    if (!place) return;
    const fresh = await EditedProgram.open(this.site.store, this.remote, place);
    if (this.edited !== before) return;
    if (before.text !== typed) return before.keepAside(fresh.text);
    this.edited = fresh;
    const { doc, selection } = this.view.state;
    const insert = this.view.state.toText(fresh.text);
    this.view.dispatch({
      changes: { from: 0, to: doc.length, insert },
      selection: { anchor: Math.min(selection.main.head, insert.length) },
    });
  }
}
