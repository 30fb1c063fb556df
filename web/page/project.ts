export type Files = Record<string, Uint8Array>;

/** What goes with a mission's text. */
export interface Setup {
  name: string;
  /** As `--format`; empty lets the reader tell. */
  format: string;
  case: number;
  files: Files;
  /** Those that came from the gallery. A person's file of the same name is no newer copy. */
  exampleFiles: string[];
  audits: boolean;
  timeLimit: number;
}

/** All of a person's work: what undo, a reload and a link bring back. */
export interface Project extends Setup {
  text: string;
}

export const FORMATS: Record<string, string> = {
  "": "Mission",
  hdu1072: "HDU 1072",
  hdu1044: "HDU 1044",
  hdu1180: "HDU 1180",
  op: "Orienteering",
  top: "Team orienteering",
  solomon: "Solomon",
  cordeau: "Cordeau",
  etsptw: "Electric salesman",
};

export function newProject(parts: Partial<Project>): Project {
  const plain = { name: "mission.yaml", format: "", case: 1, exampleFiles: [], audits: false, timeLimit: 10 };
  return { text: "", files: {}, ...plain, ...parts };
}

export function isSameFile(one: Uint8Array, other?: Uint8Array): boolean {
  return one === other || (one.length === other?.length && one.every((byte, i) => byte === other[i]));
}

/** Whether they differ at most in how they are searched. */
export function isSameMission(one: Project, other: Project): boolean {
  const names = Object.keys(one.files);
  return (
    (["text", "name", "format", "case"] as const).every((key) => one[key] === other[key]) &&
    names.length === Object.keys(other.files).length &&
    names.every((name) => isSameFile(one.files[name], other.files[name]))
  );
}

export const isJudge = (setup: Setup) => setup.format.startsWith("hdu");
export const baseName = (path: string) => path.replace(/.*[/\\]/, "");
export const stem = (path: string) => baseName(path).replace(/\.[^.]*$/, "");
export const fromBase64 = (text: string) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

export function filesWhere(files: Files, isKept: (name: string) => boolean): Files {
  return Object.fromEntries(Object.entries(files).filter(([name]) => isKept(name)));
}

export function mapValues<From, To>(record: Record<string, From>, change: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}
