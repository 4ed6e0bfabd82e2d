// Colours the lines in view, by the core's own lexer.

import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";
import type { RemoteWorker } from "../workers";
import { complain } from "../notices";

const recolour = StateEffect.define<DecorationSet>();

/** Until the worker answers, the old colours move with the text. */
const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { changes, effects }) => effects.find((effect) => effect.is(recolour))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

async function paint(view: EditorView, remote: RemoteWorker): Promise<void> {
  const { doc } = view.state;
  const first = doc.lineAt(view.viewport.from);
  const words = await remote.colours(doc.sliceString(first.from, doc.lineAt(view.viewport.to).to));
  if (view.state.doc !== doc) return;
  const marks = words.flatMap(({ range: { line, start, end }, kind }) => {
    const { from } = doc.line(first.number + line);
    return end > start ? Decoration.mark({ class: `basic-${kind}` }).range(from + start, from + end) : [];
  });
  view.dispatch({ effects: recolour.of(Decoration.set(marks, true)) });
}

export function colouring(remote: RemoteWorker): Extension {
  const painter = ViewPlugin.define((view) => {
    // Defer painting, because the view is not fully constructed while its plugins are being created.
    const repaint = (): void => queueMicrotask(() => void paint(view, remote).catch(complain));
    repaint();
    return { update: ({ docChanged, viewportChanged }) => void ((docChanged || viewportChanged) && repaint()) };
  });
  return [colours, painter];
}
