// The keyboard. A text area that is out of sight has the focus, so that an input method can write kana.

import { find } from "../dom";
import { say } from "../words";
import { toggleFullScreen } from "./full-screen";
import type { Machine } from "./machine";

/** Where a key file's name for a key is not the browser's. */
const NAMES: Record<string, string> = {
  Quote: "Apostrophe",
  BracketLeft: "LeftBracket",
  BracketRight: "RightBracket",
  ContextMenu: "Menu",
  NumpadDecimal: "NumPadDot",
  NumpadDivide: "NumPadSlash",
  NumpadMultiply: "NumPadAsterisk",
  NumpadSubtract: "NumPadMinus",
  NumpadAdd: "NumPadPlus",
  ShiftLeft: "LeftShift",
  ShiftRight: "RightShift",
  ControlLeft: "LeftCtrl",
  ControlRight: "RightCtrl",
  AltLeft: "LeftAlt",
  AltRight: "RightAlt",
};

const nameOf = (code: string): string => NAMES[code] ?? code.replace(/^(Key|Digit|Arrow)/, "");

/** Chromium alone tells what the keys show. */
interface KeyboardApi {
  keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
}

export class Keyboard {
  private readonly area = find<HTMLTextAreaElement>("typing");
  /** Whether a phone's own keyboard has been asked for. */
  private isSoft = false;

  constructor(private readonly machine: Machine) {
    const { area } = this;
    area.ariaLabel = say("screens");
    area.onkeydown = (event) => this.press(event);
    area.onkeyup = (event) => {
      // macOS keeps quiet about keys that come up while Command is down.
      machine.send(event.key === "Meta" ? "blur" : { up: nameOf(event.code || event.key) });
    };
    area.oninput = (event) => {
      if (!event.isComposing) this.passText();
    };
    area.addEventListener("compositionstart", () => area.classList.add("composing"));
    area.addEventListener("compositionend", () => this.passText());
    area.onblur = () => {
      machine.send("blur");
      this.isSoft = false;
      this.follow();
    };
    const stage = find("stage");
    // A press on the machine must not take the focus from the text area.
    stage.onmousedown = (event) => event.preventDefault();
    stage.addEventListener("pointerdown", () => this.focus());
    stage.oncontextmenu = (event) => event.preventDefault();
  }

  focus(): void {
    this.area.focus({ preventScroll: true });
  }

  hasFocus(): boolean {
    return document.activeElement === this.area;
  }

  /** While keys are buttons, the area is read-only, which keeps an input method from swallowing them. */
  follow(): void {
    this.area.readOnly = !this.machine.status.isTyping && !this.isSoft;
    this.area.inputMode = this.isSoft || !matchMedia("(pointer: coarse)").matches ? "text" : "none";
  }

  /** Shows or hides a phone's own keyboard. */
  toggleSoft(): void {
    const isSoft = !this.isSoft;
    this.area.blur();
    this.isSoft = isSoft;
    if (isSoft && this.machine.status.playing && !this.machine.status.isTyping) this.machine.act("typing");
    this.follow();
    this.focus();
  }

  async findLabels(): Promise<void> {
    const labels = await (navigator as KeyboardApi).keyboard?.getLayoutMap();
    if (labels) await this.machine.engine.setLabels([...labels].map(([code, label]) => [nameOf(code), label]));
  }

  private press(event: KeyboardEvent): void {
    const isForInputMethod = event.isComposing || event.key === "Process" || event.keyCode === 229;
    if (isForInputMethod || event.key === "Tab" || event.metaKey) return;
    if (event.altKey && event.key === "Enter") return toggleFullScreen();
    const isShortcut = event.ctrlKey && !event.getModifierState("AltGraph");
    const text = !isShortcut && [...event.key].length === 1 ? [{ text: event.key }] : [];
    // A phone's keyboard gives no place for its keys.
    const name = event.code ? nameOf(event.code) : event.key;
    this.machine.send({ down: name }, ...text);
    if (!event.code) this.machine.send({ up: name });
    if (!isShortcut && event.key !== "Dead") event.preventDefault();
  }

  private passText(): void {
    const text = this.area.value;
    this.area.value = "";
    this.area.classList.remove("composing");
    text.split("\n").forEach((line, at) => {
      if (at > 0) this.machine.send({ down: "Enter" }, { up: "Enter" });
      if (line) this.machine.send({ text: line });
    });
  }
}
