import { indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Prec } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup, EditorView } from "codemirror";
import { redcode } from "./redcode.ts";

/** The classes take their colours from `styles/editor.css`, in either colour scheme. */
const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, class: "code-keyword" },
  { tag: tags.comment, class: "code-comment" },
  { tag: tags.string, class: "code-string" },
  { tag: [tags.number, tags.bool, tags.null, tags.atom], class: "code-literal" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "code-definition" },
]);

interface Options {
  file: string;
  text: string;
  onChange(text: string): void;
  onRun(): void;
}

/** The text of a bot, in CodeMirror. */
export class Code {
  private readonly view: EditorView;

  constructor(parent: HTMLElement, { file, text, onChange, onRun }: Options) {
    const run = () => {
      onRun();
      return true;
    };
    const extensions = [
      Prec.highest(keymap.of([{ key: "Mod-Enter", run }])),
      basicSetup,
      keymap.of([indentWithTab]),
      file.endsWith(".py") ? python() : redcode,
      indentUnit.of("    "),
      syntaxHighlighting(COLOURS),
      lintGutter(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": file, tabindex: "0" }),
      EditorView.updateListener.of((update) => update.docChanged && onChange(this.text)),
    ];
    this.view = new EditorView({ parent, doc: text, extensions });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** It can be undone. */
  replace(text: string): void {
    if (text === this.text) return;
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text } });
  }

  goTo(line: number): void {
    const { from, text } = this.line(line);
    const anchor = from + text.length - text.trimStart().length;
    this.view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.view.focus();
  }

  markError(line: number, message: string): void {
    const { from, to } = this.line(line);
    const marks = setDiagnostics(this.view.state, [{ from, to, severity: "error", message }]);
    this.view.dispatch(marks, { effects: EditorView.scrollIntoView(from) });
  }

  clearErrors(): void {
    this.view.dispatch(setDiagnostics(this.view.state, []));
  }

  private line(number: number) {
    const { doc } = this.view.state;
    return doc.line(Math.max(1, Math.min(number, doc.lines)));
  }
}
