// The model's text. It shares one history with the scene, so it keeps none of its own.
import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useEffect, useRef } from "react";
import { redo, typeText, undo } from "../state/document";
import { get, type State, useStudio } from "../state/store";
import { difference, nodeAt, offsetOf, startOf } from "../text/tree";
import { complete } from "./completion";

const fromStore = Annotation.define<boolean>();

const COLORS = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), color: "#2456c9" },
  { tag: tags.lineComment, color: "#8591a5" },
  { tag: tags.string, color: "#0b7d52" },
  { tag: [tags.separator, tags.punctuation, tags.brace, tags.squareBracket], color: "#8591a5" },
]);

const handled = (command: () => void) => () => {
  command();
  return true;
};

function diagnosticsOf({ problems, text, file }: State): Diagnostic[] {
  return problems.map(({ line, column, length, message, hint, warning, file: where }) => {
    const from = where === file?.path ? offsetOf(text, line, column) : 0;
    const size = length || (/^[\w.]+/.exec(text.slice(from, from + 80))?.[0].length ?? 1);
    const severity = warning ? "warning" : "error";
    return { from, to: Math.min(text.length, from + size), severity, message: hint ? `${message}\n${hint}` : message };
  });
}

function follow(view: EditorView, state: State, before?: State) {
  const shown = state.text === before?.text ? state.text : view.state.sliceDoc();
  if (shown !== state.text) {
    const { start, oldEnd, newEnd } = difference(shown, state.text);
    const changes = { from: start, to: oldEnd, insert: state.text.slice(start, newEnd) };
    view.dispatch({ changes, annotations: fromStore.of(true), effects: EditorView.scrollIntoView(start) });
  }
  if (state.problems !== before?.problems) view.dispatch(setDiagnostics(view.state, diagnosticsOf(state)));
  const block = state.selection !== before?.selection && state.diagram.byName.get(state.selection.blocks[0]);
  const node = block ? nodeAt(state.root, block.declared.path) : undefined;
  const at = state.reveal !== before?.reveal && state.reveal ? state.reveal.at : node && startOf(node);
  if (at !== undefined && at <= view.state.doc.length) {
    view.dispatch({ selection: { anchor: at }, effects: EditorView.scrollIntoView(at, { y: "center" }) });
  }
}

export default function TextPane() {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const view = new EditorView({
      parent: holder.current as HTMLElement,
      doc: get().text,
      extensions: [
        // A carriage return is then a character like any other, and stays where it is.
        EditorState.lineSeparator.of("\n"),
        EditorView.clipboardInputFilter.of((text) => text.replaceAll("\r\n", "\n")),
        EditorView.contentAttributes.of({ "aria-label": "Model text" }),
        lineNumbers(),
        lintGutter(),
        highlightActiveLine(),
        yaml(),
        syntaxHighlighting(COLORS),
        autocompletion({ override: [complete] }),
        keymap.of([
          { key: "Mod-z", run: handled(undo) },
          { key: "Mod-y", run: handled(redo) },
          { key: "Mod-Shift-z", run: handled(redo) },
          { key: "Tab", run: acceptCompletion },
          indentWithTab,
          ...defaultKeymap,
        ]),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((each) => each.annotation(fromStore))) typeText(state.sliceDoc());
        }),
      ],
    });
    follow(view, get());
    const unsubscribe = useStudio.subscribe((state, before) => follow(view, state, before));
    return () => {
      unsubscribe();
      view.destroy();
    };
  }, []);
  return <div ref={holder} />;
}
