/** What stands round the text: its format, case and files, and the reader's messages. */
import type { Message } from "../module/types";
import { button, byId, download, make } from "./dom";
import type { Editor } from "./editor";
import { filesWhere, FORMATS, isJudge } from "./project";

const MOST_MESSAGES = 20;

const format = byId<HTMLSelectElement>("format");
const which = byId<HTMLInputElement>("case");
const timeLimit = byId<HTMLInputElement>("time-limit");

export function connectSource(editor: Editor): void {
  format.append(...Object.entries(FORMATS).map(([name, label]) => new Option(label, name)));
  format.onchange = () => editor.change({ format: format.value, case: 1 });
  which.onchange = () => which.reportValidity() && editor.change({ case: which.valueAsNumber });
  timeLimit.onchange = () => timeLimit.reportValidity() && editor.change({ timeLimit: timeLimit.valueAsNumber });
  byId("audit").onclick = () => editor.change({ audits: !editor.project.audits });
}

export function showSource(editor: Editor, cases = 1): void {
  const { project } = editor;
  byId("name").textContent = project.name;
  format.value = project.format;
  which.valueAsNumber = project.case;
  timeLimit.valueAsNumber = project.timeLimit;
  byId("cases").textContent = cases >= project.case ? `of ${cases}` : "";
  byId("case-field").hidden = cases === 1 && project.case === 1;
  byId("convert").hidden = byId("explain").hidden = !isJudge(project);
  byId("timer-note").hidden = project.format !== "hdu1072";
  byId("audit").ariaPressed = `${project.audits}`;
  byId<HTMLButtonElement>("undo").disabled = !editor.canUndo();
  byId<HTMLButtonElement>("redo").disabled = !editor.canRedo();
  const chips = Object.entries(project.files).map(([name, bytes]) => {
    const remove = button(
      "×",
      () => editor.change({ files: filesWhere(project.files, (other) => other !== name) }),
      "plain",
    );
    remove.ariaLabel = `Remove ${name}`;
    return make(
      "li",
      {},
      Object.assign(
        button(name, () => download(name, bytes), "plain"),
        { title: `Save ${name}` },
      ),
      remove,
    );
  });
  byId("files").replaceChildren(...chips);
}

export const lacksStart = ({ message }: Message) => message.includes("the mission has no start");

/** A message about the mission's own text leads to its line. The lack of a start is no line's fault. */
export function showMessages(editor: Editor, faults: Message[], warnings: Message[]): void {
  const errors = faults.filter((fault) => !lacksStart(fault));
  const { name } = editor.project;
  const lineOf = ({ file, line }: Message) => (file === name && line) || 0;
  const item = (message: Message, className: string) => {
    const line = lineOf(message);
    const text = message.message.replace(`${name}:${line}:${message.column}: `, "");
    const place = line ? [button(`Line ${line}`, () => editor.goTo(line, message.column), "plain"), " "] : [];
    return make("li", { className }, ...place, text);
  };
  const items = [
    ...errors.map((error) => item(error, "error")),
    ...warnings.map((warning) => item(warning, "warning")),
  ];
  byId("messages").replaceChildren(...items.slice(0, MOST_MESSAGES));
  editor.markBad(errors.map(lineOf).filter(Boolean));
}
