/**
 * Keeps work in the browser, a record for each mission, until a person deletes it. A tab writes only to records whose
 * locks it holds. Where the browser refuses, the page says so once and carries on.
 */
import { notify } from "./dom";
import { isSameMission, newProject, type Files, type Project } from "./project";

/** Its files are stored apart, under the same id: they may be large, and seldom change. */
export interface Work {
  id: string;
  date: number;
  project: Project;
  title?: string;
  /** A data URL. */
  picture?: string;
}

/** A record that this tab has been on, as it left it. */
interface Place {
  id: string;
  project: Project;
  isOurs: boolean;
}

function settle<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("no storage"));
  });
}

function openDatabase(): Promise<IDBDatabase> {
  const request = indexedDB.open("sortie");
  request.onupgradeneeded = () => ["works", "files"].forEach((name) => request.result.createObjectStore(name));
  return settle(request);
}

let database: Promise<IDBDatabase> | undefined;
let hasWarned = false;

async function withStores<T>(
  action: (works: IDBObjectStore, files: IDBObjectStore) => Promise<T>,
): Promise<T | undefined> {
  try {
    const transaction = (await (database ??= openDatabase())).transaction(["works", "files"], "readwrite");
    return await action(transaction.objectStore("works"), transaction.objectStore("files"));
  } catch {
    if (!hasWarned) notify("This browser will not keep your work over a reload. Use Save or Share.");
    hasWarned = true;
  }
}

const latestFirst = async (works: IDBObjectStore) =>
  ((await settle(works.getAll())) as Work[]).sort((a, b) => b.date - a.date);
const filesOf = async (files: IDBObjectStore, id: string) => ((await settle(files.get(id))) as Files | undefined) ?? {};

/** Undo and redo lead back to these. */
const visited: Place[] = [];
let current: Place | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** Runs after all that was asked before it. */
function inTurn<T>(action: () => T | Promise<T>): Promise<T> {
  const result = queue.then(action);
  queue = result.catch(() => undefined);
  return result;
}

/** Holds a record's lock for the life of the page, if no other tab does. A page not served securely has no locks. */
function claim(id: string): Promise<boolean> {
  return new Promise((resolve) => {
    if (!navigator.locks) return resolve(false);
    const hold = (lock: Lock | null) => (resolve(!!lock), lock && new Promise(() => undefined));
    navigator.locks.request(`sortie ${id}`, { ifAvailable: true }, hold).catch(() => resolve(false));
  });
}

/** Without an id, it begins a record. */
async function visit(project: Project, storedId?: string): Promise<Place> {
  const known = visited.find(({ id }) => id === storedId);
  if (known) return Object.assign(known, { project });
  const id = storedId ?? `${Date.now()} ${Math.random()}`;
  const place = { id, project, isOurs: (await claim(id)) || !storedId };
  visited.push(place);
  return place;
}

/** The record that holds this mission already. */
function findStored(project: Project): Promise<string | undefined> {
  return withStores(async (works, files) => {
    for (const { id, project: stored } of await latestFirst(works))
      if (stored.text === project.text && isSameMission({ ...stored, files: await filesOf(files, id) }, project))
        return id;
  });
}

async function placeFor(project: Project): Promise<Place> {
  const holds = ({ project: held }: Place) =>
    isSameMission(held, project) && held.audits === project.audits && held.timeLimit === project.timeLimit;
  const place =
    (current && holds(current) ? current : visited.find(holds)) ??
    current ??
    (await visit(project, await findStored(project)));
  return place.isOurs || holds(place) ? place : visit(project);
}

export function save(project: Project): Promise<void> {
  return inTurn(async () => {
    const place = (current = await placeFor(project));
    const { id, isOurs } = place;
    const areFilesNew = project.files !== place.project.files;
    place.project = project;
    await withStores(async (works, files) => {
      sessionStorage.setItem("work", id);
      if (!isOurs) return;
      const old = (await settle(works.get(id))) as Work | undefined;
      if (areFilesNew || !old) files.put(project.files, id);
      works.put({ ...old, id, date: Date.now(), project: { ...project, files: {} } } satisfies Work, id);
      await new Promise((resolve, reject) =>
        Object.assign(works.transaction, { oncomplete: resolve, onabort: reject }),
      );
    });
  });
}

/** Leaves the record as it is, to be found by `others`. */
export function setAside(): void {
  void inTurn(() => (current = undefined));
}

function amend(id: string, parts: Partial<Work>): Promise<void> {
  return withStores(async (works) => {
    const old = (await settle(works.get(id))) as Work | undefined;
    if (old) works.put({ ...old, ...parts }, id);
  });
}

export const rename = ({ id }: Work, title: string) => amend(id, { title });

/** Of the work last saved. */
export function setPicture(picture: string): void {
  void inTurn(() => (current?.isOurs ? amend(current.id, { picture }) : undefined));
}

export function remove({ id }: Work): Promise<void> {
  return withStores(async (works, files) => {
    await Promise.all([works, files].map((store) => settle(store.delete(id))));
  });
}

export function withFiles({ id, project }: Work): Promise<Project | undefined> {
  return withStores(async (_, files) => newProject({ ...project, files: await filesOf(files, id) }));
}

/** This tab's work; for a new tab the latest, or else `first`. */
export async function load(first: Project): Promise<Project> {
  let ownId: string | null | undefined;
  const work = await withStores(async (works) => {
    ownId = sessionStorage.getItem("work");
    const all = await latestFirst(works);
    return all.find(({ id }) => id === ownId) ?? all.at(0);
  });
  const project = (work && (await withFiles(work))) ?? first;
  current = await visit(project, work?.id);
  const isDuplicateTab = !current.isOurs && current.id === ownId && !!navigator.locks;
  if (isDuplicateTab) {
    visited.pop();
    current = await visit(project);
  }
  void save(project);
  return project;
}

/** All but the work in hand, the latest first. */
export function others(): Promise<Work[]> {
  return inTurn(async () => (await withStores(latestFirst))?.filter(({ id }) => id !== current?.id) ?? []);
}
