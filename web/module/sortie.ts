/**
 * Sortie for JavaScript. Each call runs in a new instance of the WebAssembly, so that nothing outlasts it: no file, no
 * memory, and no harm from an exception or a trap.
 */
import type { FileKind, Key, Message, Mission, Options, Plan, Progress, ReadOptions, Report, Scene } from "./types.js";
export type * from "./types.js";

/** The part of Emscripten's runtime that is used here. */
interface Runtime {
  HEAPU8: Uint8Array;
  FS: { mkdirTree(path: string): void; chdir(path: string): void; writeFile(path: string, bytes: Uint8Array): void };
  UTF8ToString(address: number): string;
  addFunction(listener: (event: number, json: number) => boolean, signature: string): number;
  _malloc(size: number): number;
  _call_run(request: number, text: number, size: number, listener: number): void;
}

/** The build puts it before this file. */
declare function createRuntime(settings: object): Promise<Runtime>;

/** Bad input, or a lack of memory. */
export class SortieError extends Error implements Message {
  override name = "SortieError";
  declare file?: string;
  declare line?: number;
  declare column?: number;

  constructor({ message, ...place }: Message) {
    super(message);
    Object.assign(this, place);
  }
}

async function compile(): Promise<WebAssembly.Module> {
  const url = new URL("sortie.wasm", import.meta.url);
  if (url.protocol === "file:") {
    const specifier = "node:fs/promises"; // not a literal, which bundlers would try to resolve
    const files = (await import(/* @vite-ignore */ specifier)) as { readFile(url: URL): Promise<ArrayBuffer> };
    return WebAssembly.compile(await files.readFile(url));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url.href}: status ${String(response.status)}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

let compiled: Promise<WebAssembly.Module> | undefined;

async function instantiate(): Promise<Runtime> {
  compiled ??= compile().catch((error: unknown) => {
    compiled = undefined; // so that the next call tries again
    throw error;
  });
  const module = await compiled;
  return new Promise((resolve, reject) => {
    createRuntime({
      stdin: () => null,
      instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) {
        WebAssembly.instantiate(module, imports).then(receive).catch(reject);
        return {};
      },
    }).then(resolve, reject);
  });
}

/**
 * Infinity becomes null, and so the default, which is endless for every key but `slots`. NaN and -Infinity must not, so
 * they become words, to be refused.
 */
function spell(key: string, value: unknown): unknown {
  if (key === "slots" && value === Infinity) return "any";
  return Number.isNaN(value) || value === -Infinity ? String(value) : value;
}

const toJson = (value: unknown) => JSON.stringify(value, spell);

const toText = (value: unknown) => (typeof value === "string" ? value : toJson(value));
const toBytes = (value: string | Uint8Array) => (typeof value === "string" ? new TextEncoder().encode(value) : value);

/** Copies bytes into the instance, with a NUL after them. */
function place(runtime: Runtime, bytes: Uint8Array): number {
  const address = runtime._malloc(bytes.length + 1);
  if (!address) throw new RangeError("the mission does not fit in memory");
  runtime.HEAPU8.set(bytes, address);
  runtime.HEAPU8[address + bytes.length] = 0;
  return address;
}

function mount({ FS }: Runtime, files: NonNullable<Options["files"]>): void {
  const folder = "/files";
  FS.mkdirTree(folder);
  FS.chdir(folder);
  for (const [path, content] of Object.entries(files)) {
    try {
      const parts: string[] = [];
      for (const part of (path.startsWith("/") ? path : `${folder}/${path}`).split("/"))
        if (part === "..") parts.pop();
        else if (part && part !== ".") parts.push(part);
      FS.mkdirTree(`/${parts.slice(0, -1).join("/")}`);
      FS.writeFile(`/${parts.join("/")}`, toBytes(content));
    } catch {
      throw new SortieError({ message: `files: '${path}' must be a file's path, with a string or a Uint8Array` });
    }
  }
}

const PLAIN_OPTIONS = ["name", "format", "case", "timeLimit", "workLimit", "seed"];

/** `finish` makes the result of the answer, while the memory that it points to is still there. */
async function call<Result>(
  verb: string,
  mission: Mission = "",
  { files = {}, keys = {}, follow, onWarning, onProgress, ...rest }: Options = {},
  finish: (answer: unknown, heap: Uint8Array, faults: Message[]) => Result = (answer) => answer as Result,
): Promise<Result> {
  const unknown = Object.keys(rest).find((option) => !PLAIN_OPTIONS.includes(option));
  if (unknown)
    throw new SortieError({
      message: `there is no option '${unknown}'; a mission's keys go in the mission, or in 'keys'`,
    });
  const isObject = typeof mission !== "string" && !(mission instanceof Uint8Array);
  const pairs = Object.entries(keys).flatMap(([key, value]) =>
    value === undefined ? [] : [[key, toText(spell(key, value))]],
  );
  const options = { ...rest, keys: pairs, follow: follow && toText(follow) };
  const request = toBytes(toJson({ verb, options, isObject }));
  const text = toBytes(isObject ? toJson(mission) : mission);
  const runtime = await instantiate();
  mount(runtime, files);

  const faults: Message[] = [];
  let result: Result | undefined, failure: Message | undefined;
  const listener = runtime.addFunction((name, json) => {
    const event = runtime.UTF8ToString(name);
    const value: unknown = JSON.parse(runtime.UTF8ToString(json));
    if (event === "progress") return onProgress?.(value as Progress) !== false;
    if (event === "answer") result = finish(value, runtime.HEAPU8, faults);
    else if (event === "error") failure = value as Message;
    else if (event === "fault" && verb === "describe") faults.push(value as Message);
    else onWarning?.(value as Message);
    return true;
  }, "iii");
  runtime._call_run(place(runtime, request), place(runtime, text), text.length, listener);
  if (failure) throw new SortieError(failure);
  return result as Result;
}

/** Plans a mission. One that is impossible gives a plan that says why. The thread is busy until it is done. */
export function solve(mission: Mission, options?: Options): Promise<Plan> {
  return call("solve", mission, options);
}

/** Finds a level's par, the prizes that can never be taken, and the quickest way to get stuck. */
export function audit(mission: Mission, options?: Options): Promise<Report> {
  return call("audit", mission, options);
}

/** Reads a mission for drawing. It need have no start, and its points need not be walkable. */
export function describe(mission: Mission, options?: ReadOptions): Promise<Scene> {
  return call("describe", mission, options, (answer, heap, faults) => {
    const { cells, ...scene } = answer as Scene & { cells: number };
    const count = scene.width * scene.height;
    const part = (from: number, to: number) => heap.slice(cells + from * count, cells + to * count);
    return { ...scene, costs: new Float32Array(part(0, 4).buffer), ground: part(4, 5), barred: part(5, 6), faults };
  });
}

/** Works one case of a judge's input through, for a student. `judge` is "hdu1072", "hdu1044" or "hdu1180". */
export function explain(
  judge: string,
  input: string | Uint8Array,
  options?: Pick<ReadOptions, "name" | "case" | "onWarning">,
): Promise<string> {
  return call("explain", input, { ...options, format: judge });
}

/** What a file seems to be, by its content and its name's ending. */
export function identify(content: string | Uint8Array, options?: Pick<ReadOptions, "name">): Promise<FileKind> {
  return call("identify", content, options);
}

/** Every key of a mission. */
export function keys(): Promise<Key[]> {
  return call("keys");
}

/** The library's version, as "major.minor.patch". */
export function version(): Promise<string> {
  return call("version");
}
