// Findings, completion and help, all from the analysis that `petit check` and the language server use.

import { type CompletionContext, type CompletionResult, autocompletion } from "@codemirror/autocomplete";
import { type Diagnostic, linter } from "@codemirror/lint";
import { type Extension, StateEffect, StateField, type Text } from "@codemirror/state";
import { EditorView, type Tooltip, hoverTooltip, keymap, showTooltip } from "@codemirror/view";
import type { Range } from "../core";
import { make } from "../dom";
import type { RemoteWorker } from "../workers";
import { complain } from "../notices";

export interface Adviser {
  remote: RemoteWorker;
  model(): string;
  onFindings(count: number): void;
}

/** The most findings that are shown. More would only slow the editor down. */
const MOST_SHOWN = 500;
/** CodeMirror's icons for the kinds of words. */
const ICONS: Record<string, string> = {
  command: "method",
  function: "function",
  keyword: "keyword",
  label: "namespace",
};

/** The arguments for a query to the worker about a position: the text, the line and the column. */
function question(doc: Text, at: number): [string, number, number] {
  const { number, from } = doc.lineAt(at);
  return [doc.toString(), number - 1, at - from];
}

function span(doc: Text, { line, start, end }: Range): { from: number; to: number } {
  const { from, to } = doc.line(Math.min(line + 1, doc.lines));
  return { from: Math.min(from + start, to), to: Math.min(from + end, to) };
}

const filesChanged = StateEffect.define();

/** Checks the program again. Call it when a file that the program loads has been added or removed. */
export function checkAgain(view: EditorView): void {
  view.dispatch({ effects: filesChanged.of(null) });
}

function findings(adviser: Adviser): Extension {
  const check = async ({ state: { doc } }: EditorView): Promise<Diagnostic[]> => {
    const found = await adviser.remote.findings(doc.toString(), adviser.model());
    adviser.onFindings(found.length);
    return found.slice(0, MOST_SHOWN).map(({ range, severity, headline, notes }) => ({
      ...span(doc, range),
      severity,
      message: [headline, ...notes].join("\n"),
    }));
  };
  return linter(check, {
    delay: 400,
    needsRefresh: ({ transactions }) =>
      transactions.some(({ effects }) => effects.some((effect) => effect.is(filesChanged))),
  });
}

async function complete(
  remote: RemoteWorker,
  { state: { doc }, pos, explicit }: CompletionContext,
): Promise<CompletionResult | null> {
  const found = await remote.completions(...question(doc, pos));
  const from = found ? span(doc, found.range).from : pos;
  if (!found || (from === pos && !explicit)) return null;
  const options = found.items.map(({ name, kind, detail, help }) => ({
    label: name,
    type: ICONS[kind] ?? "variable",
    detail,
    info: help || undefined,
  }));
  return { from, options, validFor: /^@?\w*\$?$/ };
}

async function helpAt(remote: RemoteWorker, doc: Text, at: number): Promise<Tooltip | null> {
  const help = await remote.help(...question(doc, at));
  if (!help) return null;
  const { from, to } = span(doc, help.range);
  const dom = make("div", { className: "help", role: "status" }, make("pre", {}, help.code.join("\n")), help.text);
  return { pos: from, end: to, create: () => ({ dom }) };
}

/** A tooltip with the syntax of the call at the cursor, in which the current parameter is bold. */
async function hintAt(remote: RemoteWorker, doc: Text, at: number): Promise<Tooltip | null> {
  const hint = await remote.hint(...question(doc, at));
  if (!hint) return null;
  const { text, parameters, active } = hint.forms[hint.form];
  const [start, end] = active === undefined ? [0, 0] : parameters[active];
  const form = make("pre", {}, text.slice(0, start), make("b", {}, text.slice(start, end)), text.slice(end));
  return { pos: at, above: true, create: () => ({ dom: make("div", { className: "help" }, form) }) };
}

const setTip = StateEffect.define<Tooltip | null>();

/** The tooltip at the cursor. Any edit or cursor movement removes it. */
const tip = StateField.define<Tooltip | null>({
  create: () => null,
  update: (old, { effects, selection, docChanged }) => {
    const set = effects.find((effect) => effect.is(setTip));
    return set ? set.value : selection || docChanged ? null : old;
  },
  provide: (field) => showTooltip.from(field),
});

/** Runs a query about the cursor's position, and acts on the answer unless the text or the cursor has changed since. */
function atCursor<T>(view: EditorView, ask: (doc: Text, at: number) => Promise<T>, act: (answer: T) => void): true {
  const { doc, selection } = view.state;
  ask(doc, selection.main.head).then((answer) => {
    if (view.state.doc === doc && view.state.selection.eq(selection)) act(answer);
  }, complain);
  return true;
}

export function language(adviser: Adviser): Extension {
  const { remote } = adviser;
  const showTip = (view: EditorView, of: typeof helpAt): true =>
    atCursor(
      view,
      (doc, at) => of(remote, doc, at),
      (found) => view.dispatch({ effects: setTip.of(found) }),
    );
  const goToDefinition = (view: EditorView): true =>
    atCursor(
      view,
      (doc, at) => remote.definition(...question(doc, at)),
      (range) =>
        range && view.dispatch({ selection: { anchor: span(view.state.doc, range).from }, scrollIntoView: true }),
    );
  return [
    findings(adviser),
    // No completion is selected until an arrow key is pressed, so that Enter always ends the line as it was typed.
    autocompletion({ override: [(context) => complete(remote, context)], selectOnOpen: false }),
    hoverTooltip((view, at) => helpAt(remote, view.state.doc, at)),
    tip,
    EditorView.updateListener.of(({ view, transactions }) => {
      if (transactions.some((transaction) => transaction.isUserEvent("input.type"))) showTip(view, hintAt);
    }),
    keymap.of([
      { key: "F1", run: (view) => showTip(view, helpAt) },
      { key: "F12", run: goToDefinition },
      { key: "Escape", run: (view) => (view.dispatch({ effects: setTip.of(null) }), false) },
    ]),
  ];
}
