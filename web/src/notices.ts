// How the page tells and asks things.

import { button, causeOf, make } from "./dom";
import type { Store } from "./store";
import { say } from "./words";

const READING_TIME = 6000;

const board = make("div", { id: "notices", role: "status" });
document.body.append(board);

export interface Notice {
  set(text: string): void;
  remove(): void;
}

/** Stays until it is removed or closed. */
export function post(text: string, className = "", ...actions: HTMLElement[]): Notice {
  const words = make("span", {}, text);
  const close = button("×", () => notice.remove(), "quiet");
  close.ariaLabel = say("close");
  const notice = make("div", { className: `notice ${className}` }, words, ...actions, close);
  board.append(notice);
  return { set: (text) => void (words.textContent = text), remove: () => notice.remove() };
}

export function notify(text: string, ...actions: HTMLElement[]): void {
  const notice = post(text, "", ...actions);
  setTimeout(() => notice.remove(), READING_TIME + 40 * text.length);
}

/** For a promise that nobody waits for. */
export function complain(error: unknown): void {
  post(causeOf(error), "bad");
}

export function showTroubleOf(store: Store, ...actions: HTMLElement[]): void {
  let notice: Notice | undefined;
  store.onTrouble = () => {
    notice?.remove();
    notice = store.trouble && post(say(store.trouble), "bad", ...actions);
  };
  store.onTrouble();
  store.onConflict = (path) => post(say("conflict", path), "bad");
}

/** A modal dialog, which leaves the page when it is closed. */
export function showDialog(title: string, ...contents: (Node | string)[]): HTMLDialogElement {
  const head = make(
    "header",
    {},
    make("h2", {}, title),
    button(say("close"), () => dialog.close(), "quiet"),
  );
  const dialog: HTMLDialogElement = make("dialog", { ariaLabel: title }, head, ...contents);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Gives the place of the choice among `choices`, or nothing if the dialog is closed. */
export function ask(title: string, text: string, ...choices: string[]): Promise<number | undefined> {
  const buttons = choices.map((choice, at) => button(choice, () => dialog.close(String(at)), at === 0 ? "main" : ""));
  const dialog = showDialog(
    title,
    make("p", { className: "message" }, text),
    make("div", { className: "row" }, ...buttons),
  );
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue ? Number(dialog.returnValue) : undefined));
  });
}
