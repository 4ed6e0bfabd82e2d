// CodeMirror, set up for BASIC.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, drawSelection, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import { LANGUAGES, language as languageCode, say } from "../words";
import { colouring } from "./colouring";
import { heat } from "./heat";
import { type Adviser, language } from "./language";

const wording = new Compartment();

const inLanguage = (): Extension => [
  EditorState.phrases.of(LANGUAGES[languageCode].codeMirror),
  EditorView.contentAttributes.of({ "aria-label": say("listing"), autocapitalize: "characters" }),
];

export function followLanguage(view: EditorView): void {
  view.dispatch({ effects: wording.reconfigure(inLanguage()) });
}

interface Host extends Adviser {
  onChange(text: string): void;
  run(): void;
}

/** Makes the editor's state. Tab is not bound, so that keyboard users can move the focus out of the editor. */
export function stateOf(text: string, host: Host): EditorState {
  const run = (): boolean => (host.run(), true);
  return EditorState.create({
    doc: text,
    extensions: [
      heat,
      lineNumbers(),
      lintGutter(),
      highlightActiveLineGutter(),
      drawSelection(),
      history(),
      highlightSelectionMatches(),
      colouring(host.remote),
      language(host),
      keymap.of([
        { key: "Mod-Enter", run },
        { key: "Mod-s", run },
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
        ...lintKeymap,
      ]),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && host.onChange(state.doc.toString())),
      EditorView.darkTheme.of(true),
      wording.of(inLanguage()),
    ],
  });
}
