/** Makes a project of the files that a person picks or drops. A mission gets only the files that it names. */
import { byId, isAccepted } from "./dom";
import { Draft } from "./draft";
import { Engine, read } from "./engine";
import { namedBy, namedIn, trimmed } from "./files";
import { GUESS_MARK, isUnconfirmed, withGuesses } from "./guess";
import { baseName, filesWhere, FORMATS, newProject, stem, type Files, type Project } from "./project";
import { askUses, guessUse, hasPurpose, isMap, type Use } from "./purpose";
import { kindOf, receive, refusalOf, textOf, type Upload } from "./upload";

export interface Imported {
  project: Project;
  /** "new" is another mission, and "changed" the present one with something replaced. */
  effect: "new" | "changed" | "added";
  /** The names of the files that it did not take. */
  unused: string[];
}

/** Files that came together, and the project that they came to. */
interface Delivery {
  uploads: Upload[];
  present: Project;
  missing: string[];
}

type Result = Omit<Imported, "unused"> | undefined;

/** In the order in which one of several files is taken for the mission. */
const WHOLE_KINDS = ["mission", "benchmark", "numbers"];

const reader = new Engine();

/** Images and tilesets that came before their map. They wait, outside any project, while the text stays the same. */
let waiting: { text: string; files: Files } | undefined;
/** The last delivery, and the text that it led to. */
let last: (Delivery & { text: string }) | undefined;

const filesOf = (uploads: Upload[]): Files => Object.fromEntries(uploads.map(({ name, bytes }) => [name, bytes]));

async function firstThatReads(project: Project, formats: string[]): Promise<string | undefined> {
  for (const format of formats) if (!(await read(reader, { ...project, format })).error) return format;
}

/** Asks which problem and case. Cordeau's files differ from Solomon's only in their names. */
async function askFormat(project: Project): Promise<Project | undefined> {
  const dialog = byId<HTMLDialogElement>("ask");
  const format = byId<HTMLSelectElement>("ask-format");
  const which = byId<HTMLInputElement>("ask-case");
  const formats = Object.keys(FORMATS).filter(Boolean);
  format.replaceChildren(...formats.map((name) => new Option(FORMATS[name], name)));
  const guess = await firstThatReads(project, /^pr\d/.test(project.name) ? ["cordeau", ...formats] : formats);
  format.value = guess ?? formats[0];
  byId("ask-name").textContent = project.name;
  byId("ask-hint").textContent = guess
    ? "The input does not say, so this is a guess."
    : "None of these can read it. Pick one to see why.";
  which.value = "1";
  return (await isAccepted(dialog)) ? { ...project, format: format.value, case: which.valueAsNumber || 1 } : undefined;
}

/** Names each file under the key of its purpose. */
function naming(uses: Use[], text: string): string {
  const named = uses.filter(({ purpose }) => purpose !== "new" && purpose !== "nothing");
  if (!named.length) return text;
  const draft = Draft.of(text);
  if (!draft) throw new Error(`${named[0].name} can only be added to a mission in YAML. Open or write one first.`);
  for (const { purpose, name } of named) {
    draft.set(purpose, name);
    if (purpose === "map") for (const other of ["grid", "times", "floors"]) draft.set(other, undefined);
  }
  return draft.toString();
}

/** A mission whose own map did not come may be meant for a map that did. */
async function openWhole(main: Upload, uploads: Upload[], given: Files): Promise<Result> {
  const files = filesWhere(given, (name) => name !== main.name);
  const name = main.kind === "mission" && !main.name.endsWith("jsonl") ? `${stem(main.name)}.yaml` : main.name;
  const project = newProject({ name, text: textOf(main), files });
  if (main.kind === "numbers") {
    const asked = await askFormat(project);
    return asked && { project: asked, effect: "new" };
  }
  const path = Draft.of(project.text)?.get("map");
  const named = namedBy(project.text, files);
  const maps = uploads.filter((upload) => isMap(upload) && !(upload.name in named));
  if (typeof path !== "string" || baseName(path) in files || !maps.length) return { project, effect: "new" };
  const uses = await askUses(maps.map((map, i) => ({ ...map, purpose: i ? "nothing" : "map" })));
  if (!uses) return undefined;
  const map = uses.find(({ purpose }) => purpose === "new");
  return map ? openMap(map, uses, files) : { project: { ...project, text: naming(uses, project.text) }, effect: "new" };
}

function openMap(map: Upload, uses: Use[], files: Files): Result {
  const isTiled = map.kind === "tiled";
  const own =
    map.kind === "grid"
      ? `grid: |\n${textOf(map).trimEnd().replace(/^/gm, "  ")}\n`
      : naming([{ ...map, purpose: "map" }], "map: none\n");
  const text = (isTiled ? GUESS_MARK : "") + naming(uses, own);
  const name = "mission.yaml" in files ? `${stem(map.name)}-mission.yaml` : "mission.yaml";
  return { project: newProject({ name, text, files, audits: isTiled }), effect: "new" };
}

/** Another level of the same game, under the present rules and tilesets. Nothing unless they fit it. */
async function nextLevel(map: Upload, uses: Use[], present: Project, files: Files): Promise<Result> {
  if (map.kind !== "tiled" || isUnconfirmed(present.text) || !Draft.of(present.text)?.get("tiled")) return undefined;
  const text = naming([...uses, { ...map, purpose: "map" }], present.text);
  const project = { ...present, text, files: { ...present.files, ...files } };
  const { result, missing } = await read(reader, project);
  return result && !result.faults.length && !missing.length ? { project, effect: "changed" } : undefined;
}

/** A person's lists that were opened before any map. Those of a mission with a map's file belong to that map. */
function earlyLists(present: Project): Use[] {
  const draft = Draft.of(present.text);
  if (!draft?.get("grid")) return [];
  return (["prizes", "chargers"] as const).flatMap((purpose) => {
    const name = draft.get(purpose);
    const isOwn = typeof name === "string" && name in present.files && !present.exampleFiles.includes(name);
    return isOwn ? { name, bytes: present.files[name], kind: "points" as const, purpose } : [];
  });
}

/** A ROS map that is replaced takes its image with it, for the next building's often has the same name. */
function addTo(present: Project, uses: Use[], uploads: Upload[], files: Files): Result {
  const text = naming(uses, present.text);
  const replaced = uploads.filter(({ name }) => name in present.files);
  const isGone = (name: string) =>
    replaced.some((upload) => upload.kind === "ros" && name in namedIn(present.files[upload.name], present.files));
  const kept = filesWhere(namedBy(text, present.files), (name) => !isGone(name));
  const exampleFiles = present.exampleFiles.filter((name) => !(name in files));
  return {
    project: { ...present, text, exampleFiles, files: { ...kept, ...files } },
    effect: text !== present.text || replaced.length ? "changed" : "added",
  };
}

async function isOnRosMap({ text, files }: Project): Promise<boolean> {
  const path = Draft.of(text)?.get("map");
  const name = typeof path === "string" ? baseName(path) : "";
  return name in files && (await kindOf(reader, name, files[name])) === "ros";
}

/** It asks if it is told to, or if a file could as well be a mask, or one of several maps. */
async function usesOf(uploads: Upload[], present: Project, asks: boolean): Promise<Use[] | undefined> {
  const maps = uploads.filter(isMap);
  const isInDoubt = maps.length > 1 || (maps[0]?.kind === "ros" && (await isOnRosMap(present)));
  const guesses = uploads.map((upload) => guessUse(upload, isInDoubt));
  return asks || isInDoubt ? askUses(guesses) : guesses;
}

/** Files that the present mission names, and lists of points, go to it. A mission or a map begins a new one. */
async function place({ uploads, present, missing }: Delivery, asks: boolean): Promise<Result> {
  const files = { ...(waiting?.text === present.text && waiting.files), ...filesOf(uploads) };
  const theirs = filesWhere(present.files, (name) => !present.exampleFiles.includes(name));
  const named = namedBy(present.text, { ...theirs, ...files });
  const isWanted = ({ name, kind }: Upload) =>
    missing.map(baseName).includes(name) ||
    (name in named && (kind === "points" || kind === "docks" || !present.exampleFiles.includes(name)));
  const fresh = uploads.filter((upload) => !isWanted(upload));
  const [whole] = WHOLE_KINDS.flatMap((kind) => fresh.filter((upload) => upload.kind === kind));
  if (whole) return openWhole(whole, uploads, files);

  const loose = (fresh.some(isMap) ? uploads : fresh).filter(hasPurpose);
  if (!loose.length && fresh.length === uploads.length) {
    waiting = { text: present.text, files };
    throw new Error(uploads.map(refusalOf).join(" "));
  }
  const uses = await usesOf(loose, present, asks);
  if (!uses) return undefined;
  const map = uses.find(({ purpose }) => purpose === "new");
  if (!map) return addTo(present, uses, uploads, files);
  const level = !asks && (await nextLevel(map, uses, present, files));
  const early = earlyLists(present);
  return level || openMap(map, [...early, ...uses], { ...filesOf(early), ...files });
}

async function deliver(delivery: Delivery, asks = false): Promise<Imported | undefined> {
  const result = await place(delivery, asks);
  if (!result) return undefined;
  const project = trimmed(await withGuesses(reader, result.project), result.effect === "new" ? [] : delivery.missing);
  const isText = (upload: Upload) =>
    result.effect === "new" && (stem(upload.name) === stem(project.name) || upload.kind === "grid");
  const unused = delivery.uploads.filter((upload) => !(upload.name in project.files) && !isText(upload));
  waiting = undefined;
  last = { ...delivery, text: project.text };
  return { ...result, project, unused: unused.map(({ name }) => name) };
}

/** Gives nothing if the person cancels. Rejects, and says why, if no file is of any use. */
export async function importFiles(files: File[], present: Project, missing: string[]): Promise<Imported | undefined> {
  const uploads: Upload[] = [];
  for (const file of files) uploads.push(await receive(reader, file));
  // With its late tileset, a level may fit the rules of the mission that it replaced.
  const isLate = isUnconfirmed(present.text) && uploads.some(({ name }) => missing.map(baseName).includes(name));
  if (isLate && last?.text === present.text && Draft.of(last.present.text)?.get("tiled"))
    return deliver({ ...last, uploads: [...last.uploads, ...uploads] });
  return deliver({ uploads, present, missing });
}

/** Whether the text is as the last files left it, and they could serve another purpose. */
export const canReuse = ({ text }: Project) =>
  last?.text === text &&
  last.present.text !== text &&
  last.uploads.some(hasPurpose) &&
  !last.uploads.some(({ kind }) => WHOLE_KINDS.includes(kind));

/** Opens the last files again, and asks what they are for. */
export const reuse = async () => last && deliver(last, true);
