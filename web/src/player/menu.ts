// The menu beside the screens, which on a phone is a drawer, and the machine's part of it.

import { button, find, make } from "../dom";
import { type Word, language, say } from "../words";
import { toggleFullScreen } from "./full-screen";
import type { Machine } from "./machine";

const LEGEND: [string, string][] = [
  [say("arrows"), say("dpad")],
  ["X Z S A", "A B X Y"],
  ["Q W", "L R"],
  ["Enter Esc", "START SELECT"],
  ["F1", say("allKeys")],
];

export function section(title: Word, ...contents: HTMLElement[]): HTMLElement {
  return make("section", { ariaLabel: say(title), className: title }, make("h2", {}, say(title)), ...contents);
}

/** `own` comes before the machine's controls. */
export function buildMenu(machine: Machine, title: string, ...own: HTMLElement[]): void {
  const menu = find("menu");
  const legend = make("dl", {}, ...LEGEND.flatMap(([keys, role]) => [make("dt", {}, keys), make("dd", {}, role)]));
  const other = language === "ja" ? "en" : "ja";
  menu.ariaLabel = say("menu");
  menu.append(
    make("header", {}, make("h1", {}, title), make("p", {}, say("tagline"))),
    ...own,
    section("machine", ...controls(machine)),
    section("keys", legend),
    make("a", { href: `?lang=${other}`, lang: other }, say("otherLanguage")),
  );
  attachDrawer(machine, menu);
  machine.watch(
    ({ playing }) => (document.title = playing && playing.name !== title ? `${playing.name} - ${title}` : title),
  );
}

function controls(machine: Machine): HTMLElement[] {
  const once = (word: Word, action: string): HTMLButtonElement => button(say(word), () => machine.act(action));
  const step = (sign: string, word: "slower" | "faster"): HTMLButtonElement =>
    Object.assign(
      button(sign, () => machine.act(word), "stays"),
      { ariaLabel: say(word) },
    );
  const speed = make("output");
  const steps = [step("−", "slower"), step("+", "faster")];
  const mute = once("mute", "mute");
  const whilePlaying = [
    once("pause", "pause"),
    once("restart", "restart"),
    held(machine, "rewind", "rewind"),
    held(machine, "fastForward", "fast-forward"),
    once("saveState", "save-state"),
    once("restoreState", "restore-state"),
    toMachine(once("slots", "slots")),
    toMachine(once("settings", "menu")),
  ];
  machine.watch(({ playing, isMuted }) => {
    for (const control of [...whilePlaying, ...steps]) control.disabled = !playing;
    const factor = playing?.speed ?? "dsi";
    speed.value = say("speed", factor === "dsi" ? "DSi" : factor === "max" ? say("fullSpeed") : `×${factor}`);
    mute.ariaPressed = String(isMuted);
  });
  const fullScreen = toMachine(button(say("fullScreen"), toggleFullScreen));
  return [...whilePlaying, make("div", { className: "speed" }, steps[0], speed, steps[1]), mute, fullScreen];
}

/** Marks a button after which the keys must go to the machine, even for a user of the keyboard. */
export function toMachine(control: HTMLButtonElement): HTMLButtonElement {
  control.classList.add("to-machine");
  return control;
}

function held(machine: Machine, word: Word, action: string): HTMLButtonElement {
  const control = make("button", { type: "button", className: "stays hold", title: say("whileHeld") }, say(word));
  const hold = (isHeld: boolean): void => {
    machine.send({ control: [action, isHeld] });
    document.body.classList.toggle("peeking", isHeld);
  };
  control.onpointerdown = (event) => {
    control.setPointerCapture(event.pointerId);
    hold(true);
  };
  control.onkeydown = ({ key }) => {
    if (key === " " || key === "Enter") hold(true);
  };
  control.onpointerup = control.onpointercancel = control.onkeyup = control.onblur = () => hold(false);
  control.oncontextmenu = (event) => event.preventDefault();
  return control;
}

function attachDrawer(machine: Machine, menu: HTMLElement): void {
  const opener = button("☰", () => show(!menu.classList.contains("open")));
  Object.assign(opener, { id: "pad-menu", ariaLabel: say("menu"), ariaExpanded: "false" });
  const shade = make("div", { id: "shade", onclick: () => show(false) });
  const show = (isOpen: boolean): void => {
    menu.classList.toggle("open", isOpen);
    opener.ariaExpanded = String(isOpen);
    if (isOpen) menu.querySelector<HTMLElement>("button:enabled")?.focus();
    else if (menu.contains(document.activeElement)) machine.keyboard.focus();
  };
  find("stage").append(opener);
  menu.after(shade);
  menu.onkeydown = ({ key }) => {
    if (key === "Escape") show(false);
  };
  menu.onclick = ({ target, detail }) => {
    const control = (target as Element).closest("button");
    const isDrawer = menu.classList.contains("open");
    if (!control || (isDrawer && control.classList.contains("stays"))) return;
    if (isDrawer) show(false);
    // A click of the mouse leaves the keys with the game.
    const returns = detail > 0 || control.classList.contains("to-machine");
    if (returns && (menu.contains(document.activeElement) || document.activeElement === document.body))
      machine.keyboard.focus();
  };
}
