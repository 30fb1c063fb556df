/** The text editor. It holds the whole project, so that one history undoes typing, drawing and opening alike. */
import * as commands from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { Annotation, EditorState, StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Project, Setup } from "./project";

const setSetup = StateEffect.define<Setup>();
const setBadLines = StateEffect.define<number[]>();
const continuesStroke = Annotation.define<boolean>();

const setup = StateField.define<Setup>({
  create: () => ({}) as Setup,
  update: (old, { effects }) => effects.findLast((effect) => effect.is(setSetup))?.value ?? old,
});

const badLines = StateField.define({
  create: () => Decoration.none,
  update(old, { effects, changes, newDoc }) {
    const lines = effects.find((effect) => effect.is(setBadLines))?.value;
    const mark = (line: number) =>
      Decoration.line({ class: "bad-line" }).range(newDoc.line(Math.min(line, newDoc.lines)).from);
    return lines ? Decoration.set(lines.map(mark), true) : old.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

const colours = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), color: "var(--accent)" },
  { tag: [tags.comment, tags.separator, tags.brace, tags.squareBracket], color: "var(--muted)" },
]);

/** The one span in which two texts differ. */
function difference(old: string, text: string) {
  const shorter = Math.min(old.length, text.length);
  let from = 0;
  let tail = 0;
  while (from < shorter && old[from] === text[from]) from++;
  while (tail < shorter - from && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
}

export class Editor {
  private view: EditorView;
  private strokeTime = 0;

  constructor(parent: HTMLElement, { text, ...first }: Project, onChange: () => void) {
    const extensions = [
      setup.init(() => first),
      badLines,
      commands.history({ joinToEvent: (change, isAdjacent) => change.annotation(continuesStroke) ?? isAdjacent }),
      commands.invertedEffects.of(({ effects, startState }) =>
        effects.some((effect) => effect.is(setSetup)) ? [setSetup.of(startState.field(setup))] : [],
      ),
      keymap.of([...commands.defaultKeymap, ...commands.historyKeymap]),
      lineNumbers(),
      yaml(),
      syntaxHighlighting(colours),
      EditorView.contentAttributes.of({ "aria-label": "The mission's text" }),
      EditorView.updateListener.of(({ docChanged, state, startState }) => {
        if (docChanged || state.field(setup) !== startState.field(setup)) onChange();
      }),
    ];
    this.view = new EditorView({ parent, state: EditorState.create({ doc: text, extensions }) });
  }

  get project(): Project {
    return { ...this.view.state.field(setup), text: this.view.state.doc.toString() };
  }

  /** One step of the history, or a part of the last if it `continues` that. Says whether anything changed. */
  change({ text, ...parts }: Partial<Project>, continues = false): boolean {
    const { state } = this.view;
    const old = state.doc.toString();
    const wanted = text?.replace(/\r\n?/g, "\n") ?? old;
    const hasParts = Object.keys(parts).length > 0;
    if (wanted === old && !hasParts) return false;
    if (!continues) this.strokeTime = Date.now();
    this.view.dispatch({
      changes: difference(old, wanted),
      effects: hasParts ? setSetup.of({ ...state.field(setup), ...parts }) : [],
      annotations: [continuesStroke.of(continues), Transaction.time.of(this.strokeTime)].concat(
        continues ? [] : [commands.isolateHistory.of("before") as Annotation<never>],
      ),
    });
    return true;
  }

  undo = () => commands.undo(this.view);
  redo = () => commands.redo(this.view);
  canUndo = () => commands.undoDepth(this.view.state) > 0;
  canRedo = () => commands.redoDepth(this.view.state) > 0;

  /** The messages take room from the text, so the line being typed is brought back into view. */
  markBad(lines: number[]): void {
    this.view.dispatch({ effects: setBadLines.of(lines), scrollIntoView: this.view.hasFocus });
  }

  goTo(line: number, column = 1): void {
    const { doc } = this.view.state;
    const { from, to } = doc.line(Math.min(line, doc.lines));
    this.view.dispatch({ selection: { anchor: Math.min(from + column - 1, to) }, scrollIntoView: true });
    this.view.focus();
  }
}
