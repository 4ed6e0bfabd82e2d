// CodeMirror, set up for BASIC.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, drawSelection, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import { language as tongue, say } from "../words";
import { colouring } from "./colouring";
import { heat } from "./heat";
import { type Adviser, language } from "./language";

/** CodeMirror's own words. */
const JAPANESE = {
  Find: "検索",
  Replace: "置換",
  next: "次へ",
  previous: "前へ",
  all: "すべて",
  "match case": "大文字と小文字を区別",
  regexp: "正規表現",
  "by word": "単語単位",
  replace: "置換",
  "replace all": "すべて置換",
  close: "閉じる",
  "Go to line": "行へ移動",
  go: "移動",
  Diagnostics: "チェック結果",
  "No diagnostics": "問題はありません",
  Completions: "補完候補",
};

interface Host extends Adviser {
  onChange(text: string): void;
  run(): void;
}

/** Tab is left to the browser, so that the keyboard can leave the editor. */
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
      colouring(host.helper),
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
      EditorView.contentAttributes.of({ "aria-label": say("listing"), autocapitalize: "characters" }),
      EditorView.darkTheme.of(true),
      EditorState.phrases.of(tongue === "ja" ? JAPANESE : {}),
    ],
  });
}
