import { indentWithTab } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, indentUnit, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { clike } from "@codemirror/legacy-modes/mode/clike";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Text } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup } from "codemirror";
import type { Diagnostic } from "turnwright";

const words = (text: string) => Object.fromEntries(text.split(" ").map((word) => [word, true]));

const rhai = StreamLanguage.define(
  clike({
    name: "rhai",
    keywords: words("break const continue do else fn for if in let loop private return switch this throw until while"),
    atoms: words("true false"),
    blockKeywords: words("do else fn for if loop switch while"),
    hooks: {
      "`": (stream: { match(pattern: RegExp): unknown }) => {
        stream.match(/^[^`]*`?/);
        return "string";
      },
    },
  }),
);

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--dim)", fontStyle: "italic" },
  { tag: tags.keyword, color: "var(--violet)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: [tags.number, tags.atom, tags.bool], color: "var(--accent)" },
  { tag: tags.propertyName, color: "var(--blue)" },
  { tag: [tags.operator, tags.punctuation], color: "var(--muted)" },
]);

/** The engine counts lines and characters from 1; the editor counts UTF-16 units from the start. */
function offset(text: Text, line: number, column: number): number {
  const found = text.line(Math.min(line, text.lines));
  return found.from + [...found.text].slice(0, column - 1).join("").length;
}

export class Editor {
  readonly #view: EditorView;
  readonly #onEdit: (text: string) => void;
  /** Each file keeps its cursor and undo history while another is open. */
  readonly #states = new Map<string, EditorState>();
  #path = "";

  constructor(parent: HTMLElement, onEdit: (text: string) => void) {
    this.#view = new EditorView({ parent });
    this.#onEdit = onEdit;
  }

  open(path: string, text: string): void {
    this.#states.set(this.#path, this.#view.state);
    this.#path = path;
    const kept = this.#states.get(path);
    const state = kept?.doc.toString() === text ? kept : this.#newState(path, text);
    if (state !== this.#view.state) this.#view.setState(state);
  }

  /** Replaces the text as an edit, which can be undone. */
  replace(text: string): void {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: text } });
  }

  goTo(line: number, column: number): void {
    const anchor = offset(this.#view.state.doc, line, column);
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.#view.focus();
  }

  mark(problems: Diagnostic[]): void {
    const { state } = this.#view;
    const marks = problems.map((problem) => ({
      from: offset(state.doc, problem.line ?? 1, problem.column ?? 1),
      to: offset(state.doc, problem.end_line ?? 1, problem.end_column ?? 1),
      severity: problem.severity,
      source: problem.code,
      message: [problem.message, problem.help].filter(Boolean).join("\n"),
    }));
    this.#view.dispatch(setDiagnostics(state, marks));
  }

  #newState(path: string, doc: string): EditorState {
    const extensions = [
      basicSetup,
      path.endsWith(".rhai") ? [rhai, indentUnit.of("    ")] : yaml(),
      keymap.of([indentWithTab]),
      lintGutter(),
      syntaxHighlighting(colours),
      EditorView.theme({}, { dark: true }),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": path }),
      EditorView.updateListener.of((update) => update.docChanged && this.#onEdit(update.state.doc.toString())),
    ];
    return EditorState.create({ doc, extensions });
  }
}
