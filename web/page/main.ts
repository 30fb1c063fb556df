/** Joins the parts. Every change is a change of the editor's project; from there it is read, drawn and solved. */
import type { FileKind, Message, Plan, Scene } from "../module/types";
import { ringOf } from "./cells";
import { button, byId, download, messageOf, notify } from "./dom";
import { Draft, Refusal } from "./draft";
import { thumbnail } from "./earlier";
import { Edit } from "./edit";
import { Editor } from "./editor";
import { Engine, read, type Reading } from "./engine";
import { showExplanation } from "./explain";
import { FloorSwitch } from "./floors";
import { FIRST_EXAMPLE, isUntouchedExample, showGallery } from "./gallery";
import { confirmed, isUnconfirmed } from "./guess";
import { icon, type IconName } from "./icons";
import { canReuse, importFiles, reuse, type Imported } from "./import";
import { missionOfCase } from "./judge";
import { fromLink, isLink, toLink } from "./link";
import { MapView } from "./map";
import { Player } from "./player";
import { baseName, isJudge, isSameMission, stem, type Project } from "./project";
import { connectRules, showRules } from "./rules";
import { Search, type Watcher } from "./search";
import { connectSource, lacksStart, showMessages, showSource } from "./source";
import * as store from "./store";
import { Tools, type Workbench } from "./tools";
import { tracksOf } from "./tracks";
import { connectUndo } from "./typing";
import { kindOf } from "./upload";
import { say, showAuditing, showPlan, showProgress, showReport } from "./verdict";

/** How long the text must rest before it is solved. */
const REST_MS = 90;
const KEPT = "Your earlier work is kept: undo, or find it under Examples.";
const AS_MISSION = { name: "mission.yaml", format: "", case: 1 };

/** The last scene that could be read. It stays on the map while the text has an error. */
let scene: Scene | undefined;
let plan: Plan | undefined;
/** The editor's project when the present search began. */
let searched: Project | undefined;
let missing: string[] = [];
let isOutdated = false;
/** What a text that cannot be read seems to be. */
let seeming: FileKind | undefined;
let lastText = "";
let isReading = false;
let version = 0;
let solveTimer = 0;

const bench: Workbench = {
  scene: () => floors.view,
  isOutdated: () => isOutdated,
  peek() {
    const { project } = editor;
    const text = scene && isJudge(project) ? missionOfCase(scene) : project.format ? "" : project.text;
    const draft = scene && Draft.of(text);
    return floors.view && draft && new Edit(draft, floors.view);
  },
  edit(change, continues) {
    try {
      const edit = bench.peek();
      if (!edit)
        throw new Refusal("The map and the rules can be edited only while the text is one mission in valid YAML.");
      change(edit);
      const wasCase = isJudge(editor.project);
      const remark = wasCase ? "The case is now a mission. Undo brings back the judge's input." : edit.remark;
      if (remark) notify(remark);
      return editor.change({ text: edit.finish(), ...(wasCase && AS_MISSION) }, continues);
    } catch (error) {
      notify(error instanceof Refusal ? error.message : `Make this change in the text: ${messageOf(error)}`);
      return false;
    }
  },
};

const reader = new Engine();
const search = new Search();
const tools = new Tools(bench);
const map = new MapView(tools);
const floors = new FloorSwitch((view) => {
  tools.cancel();
  map.setScene(view);
  showRules(bench);
});
const player = new Player((time, occupied) => {
  floors.follow(occupied);
  map.show({ time });
});
const editor = new Editor(byId("editor"), await store.load(FIRST_EXAMPLE), changed);

function setScene(next?: Scene): void {
  scene = next;
  map.setScene(floors.setScene(scene));
}

function setPlan(next?: Plan): void {
  plan = next;
  const tracks = scene && plan ? tracksOf(scene, plan) : [];
  map.show({ tracks, isStale: false });
  player.set(scene, tracks);
  byId<HTMLButtonElement>("save-plan").disabled = !plan;
}

function changed(): void {
  void store.save(editor.project);
  if (scene && searched && isSameMission(searched, editor.project)) {
    showSource(editor, scene.cases);
    showReport();
    map.show({ report: undefined });
    return search.adjust(editor.project);
  }
  searched = undefined;
  version++;
  clearTimeout(solveTimer);
  search.abandon();
  map.show({ isStale: true, report: undefined });
  byId("verdict").ariaBusy = "true";
  byId<HTMLButtonElement>("save-plan").disabled = true;
  void readLatest();
}

/** Reads until it has caught up with the text. Scenes on the way are drawn, so that a stroke shows as it is made. */
async function readLatest(): Promise<void> {
  if (isReading) return;
  isReading = true;
  let reading: Reading;
  let seen: number;
  do {
    seen = version;
    reading = await read(reader, editor.project);
    seeming = reading.error && (await kindOf(reader, "pasted.txt", reading.project.text).catch(() => undefined));
    if (reading.result) setScene(reading.result.isTable ? ringOf(reading.result) : reading.result);
  } while (seen !== version);
  isReading = false;
  show(reading);
}

function show({ result, error, warnings, project, missing: lacking }: Reading): void {
  const isRewritten = project.text !== lastText;
  lastText = project.text;
  if (isRewritten && project.case > 1 && error?.message.includes("there is no case")) {
    notify(`This input has no case ${project.case}, so this is case 1.`);
    return void editor.change({ case: 1 });
  }
  missing = lacking;
  byId("reuse").hidden = !canReuse(project);
  const errors = error ? [error] : result.faults;
  isOutdated = !result;
  byId("map").classList.toggle("outdated", isOutdated);
  showSource(editor, scene?.cases);
  showRules(bench);
  tools.refresh();
  showMessages(editor, errors, warnings);
  const isGuessed = isUnconfirmed(project.text);
  showReport(scene, result && !errors.length && !isGuessed && project.audits ? "is running…" : undefined);
  if (result && scene) store.setPicture(thumbnail(scene));
  if (errors.length) fail(errors[0]);
  else if (isGuessed) askToConfirm();
  else solveTimer = window.setTimeout(() => solve(project, warnings), REST_MS);
}

function askToConfirm(): void {
  setPlan(undefined);
  byId("verdict").ariaBusy = "false";
  const accept = button("Use these rules", () => editor.change({ text: confirmed(editor.project.text) }), "primary");
  const advice = "They are guessed from the level's words. Check the map and the text: a door without a rule is floor.";
  say("open", "Guessed", "Are these the level's rules?", advice, accept);
}

function fail(error: Message): void {
  const { message, file, line, column } = error;
  const offer = rereading(editor.project);
  setPlan(undefined);
  byId("verdict").ariaBusy = "false";
  const what = message.replace(/^.*?:\d+:\d+: /, "");
  const isOwn = line && file === editor.project.name;
  if (missing.length) {
    const add = button("Add files…", () => byId("picker").click(), "primary");
    say(
      "open",
      "File needed",
      `Add ${missing.map(baseName).join(", ")}`,
      `${file ?? "The mission"} names it. Drop it here, or pick it.`,
      add,
    );
  } else if (scene && lacksStart(error)) {
    const place = button("Place the start", () => (tools.choose("start"), byId("map").focus()), "primary");
    say(
      "open",
      "No start",
      "Where does the route begin?",
      "Place the start on the map, and then some prizes or a goal.",
      place,
    );
  } else if (isOwn)
    say("bad", "Error", `In line ${line}`, what, offer ?? button("Show the line", () => editor.goTo(line, column)));
  else say("bad", "Error", "The mission cannot be solved", message, offer);
}

function solve(project: Project, warnings: Message[]): void {
  const solved = scene as Scene;
  const watcher: Watcher = {
    progress(progress) {
      showProgress(solved, progress);
      byId("verdict").ariaBusy = "true";
    },
    plan(found, isFinal) {
      setPlan(found);
      if (!isFinal) return;
      showPlan(solved, found, bench, () => search.goOn());
      byId("verdict").ariaBusy = "false";
    },
    auditing: (seconds) => showAuditing(seconds, () => search.stopAudit()),
    report(report) {
      showReport(solved, report);
      map.show({ report: typeof report === "string" ? undefined : report });
    },
    error(error) {
      showMessages(editor, [error], warnings);
      fail(error);
    },
  };
  searched = editor.project;
  search.begin(project, solved, watcher);
}

/** The work that it replaces can be had back by Undo, and after a reload from the gallery. */
function open(project: Project): void {
  if (!isUntouchedExample(editor.project)) notify(KEPT);
  store.setAside();
  setScene(undefined);
  setPlan(undefined);
  tools.choose("select");
  say("open", "Reading", project.name);
  editor.change(project);
}

function take(imported?: Imported): void {
  if (!imported) return;
  const { project, effect, unused } = imported;
  const before = editor.project.files;
  const names = Object.keys(project.files).filter((name) => project.files[name] !== before[name]);
  const rest = unused.length ? ` Not used: ${unused.join(", ")}.` : "";
  if (effect === "new") {
    open(project);
    if (rest) notify(`This is ${project.name}.${rest}`);
    return;
  }
  if (effect === "changed") store.setAside();
  editor.change(project);
  const what = names.join(", ") || "no other file";
  notify((effect === "changed" ? `This mission now uses ${what}. ${KEPT}` : `Added ${what}.`) + rest);
}

async function openFiles(files: File[]): Promise<void> {
  if (files.length) take(await importFiles(files, editor.project, missing));
}

/** The offer to read a text as what it seems to be, if that is not what it is read as. */
function rereading({ text, format }: Project): HTMLElement | undefined {
  const offers: Partial<Record<FileKind, string>> = format
    ? { mission: "a mission" }
    : { numbers: "a judge's input", grid: "a map" };
  const what = seeming && offers[seeming];
  return what
    ? button(`Read as ${what}`, () => attempt(openFiles([new File([text], "pasted.txt")])), "primary")
    : undefined;
}

/** The fragment is dropped once it is opened, so that a reload brings back later edits. */
async function openLink(): Promise<void> {
  const { hash, pathname, search } = location;
  if (!isLink(hash)) return;
  history.replaceState(null, "", pathname + search);
  await fromLink(hash).then(open, () => notify("That link is damaged or cut short, so it was not opened."));
}

async function share(): Promise<void> {
  const field = byId<HTMLInputElement>("link");
  field.value = await toLink(editor.project);
  byId("copy").textContent = "Copy";
  byId<HTMLDialogElement>("sharing").showModal();
  field.select();
}

async function copyLink(): Promise<void> {
  const field = byId<HTMLInputElement>("link");
  field.select();
  // Pages that are not served securely have no clipboard.
  const isCopied = await navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  byId("copy").textContent = isCopied ? "Copied" : "Press Ctrl+C";
}

async function savePicture(): Promise<void> {
  const picture = await map.picture();
  if (!picture) throw new Error("There is no map to draw yet.");
  download(`${stem(editor.project.name)}.png`, picture);
}

const attempt = (work: Promise<void>) => void work.catch((error) => notify(messageOf(error)));

const clicks: Record<string, () => unknown> = {
  "show-gallery": () => attempt(showGallery(open)),
  open: () => byId("picker").click(),
  reuse: () => attempt(reuse().then(take)),
  share: () => attempt(share()),
  copy: () => attempt(copyLink()),
  save: () => byId<HTMLDialogElement>("saving").showModal(),
  help: () => byId<HTMLDialogElement>("helping").showModal(),
  "save-mission": () => download(editor.project.name, editor.project.text),
  "save-plan": () => download(`${stem(editor.project.name)}-plan.json`, `${JSON.stringify(plan)}\n`),
  "save-picture": () => attempt(savePicture()),
  undo: editor.undo,
  redo: editor.redo,
  stop: () => search.stop(),
  explain: () => attempt(showExplanation(editor.project)),
  convert: () => bench.edit(() => undefined),
};
for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
for (const element of document.querySelectorAll<HTMLElement>("[data-icon]"))
  element.prepend(icon(element.dataset.icon as IconName));

const picker = byId<HTMLInputElement>("picker");
picker.onchange = () => {
  attempt(openFiles([...(picker.files ?? [])]));
  picker.value = "";
};

// These capture, so that the editor does not paste a dropped file's text.
for (const type of ["dragover", "dragleave", "drop"] as const) {
  const handle = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") attempt(openFiles([...event.dataTransfer.files]));
  };
  window.addEventListener(type, handle, true);
}

window.addEventListener("hashchange", () => attempt(openLink()));

connectUndo(editor);
connectRules(bench);
connectSource(editor);
await openLink();
await readLatest();
