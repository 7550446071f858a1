// CodeMirror, set up for Python. It is loaded when the Code tab is first opened.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import * as language from "@codemirror/language";
import { Compartment } from "@codemirror/state";
import * as view from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/** @type {import("./editing.js").OpenEditor} */
export function openEditor(parent, text, { onChange, onRun }) {
  const { Decoration, EditorView } = view;
  const mark = new Compartment();
  const run = () => {
    onRun();
    return true;
  };
  const editor = new EditorView({
    parent,
    doc: text,
    extensions: [
      python(),
      history(),
      language.indentUnit.of("    "),
      language.indentOnInput(),
      language.bracketMatching(),
      language.syntaxHighlighting(classHighlighter),
      view.lineNumbers(),
      view.keymap.of([
        { key: "Mod-Enter", run },
        indentWithTab,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "code.py", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) onChange(state.doc.toString());
      }),
      mark.of([]),
    ],
  });
  return {
    close: () => editor.destroy(),
    markLine(number) {
      const { doc } = editor.state;
      if (number < 1) return editor.dispatch({ effects: mark.reconfigure([]) });
      const { from } = doc.line(Math.min(number, doc.lines));
      const marks = Decoration.set(Decoration.line({ class: "faulty" }).range(from));
      // Once the text is edited, the mark may be on the wrong line.
      const whileUnedited = EditorView.decorations.compute(["doc"], (state) =>
        state.doc === doc ? marks : Decoration.none,
      );
      editor.dispatch({
        effects: [
          mark.reconfigure(whileUnedited),
          EditorView.scrollIntoView(from, { yMargin: 60 }),
        ],
      });
    },
  };
}
