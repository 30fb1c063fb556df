/** Runs the solver off the page's thread, a request at a time. */
import type { FileKind, Message, Options, Plan, Progress, Report, Scene } from "../module/types";

export interface Results {
  describe: Scene;
  solve: Plan;
  audit: Report;
  explain: string;
  identify: FileKind;
}

export interface Request {
  call: keyof Results;
  text: string | Uint8Array;
  options: Options;
  /** A blob's URL. The search stops once the page has revoked it. */
  permit: string;
}

export type Outcome<T> = { warnings: Message[] } & (
  { result: T; error?: undefined } | { result?: undefined; error: Message }
);
export type Reply = { progress: Progress } | Outcome<Results[keyof Results]>;

type Module = typeof import("../module/sortie");

const PROGRESS_MS = 100;
const send = (reply: Reply) => postMessage(reply);

/** A busy worker hears no messages, and a static host grants no shared memory. But a blob can be read at any time. */
function holds(permit: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", permit, false);
    request.send();
    return true;
  } catch {
    return false;
  }
}

onmessage = async ({ data: { call, text, options, permit } }: MessageEvent<Request>) => {
  const warnings: Message[] = [];
  let reported = performance.now();
  let goesOn = true;
  const onProgress = (progress: Progress) => {
    if (goesOn && performance.now() - reported > PROGRESS_MS) {
      send({ progress });
      goesOn = holds(permit);
      reported = performance.now();
    }
    return goesOn;
  };
  try {
    const sortie = (await import(/* @vite-ignore */ new URL("sortie.mjs", location.href).href)) as Module;
    const onWarning = (warning: Message) => void warnings.push(warning);
    const result =
      call === "explain"
        ? await sortie.explain(options.format ?? "", text, options)
        : await sortie[call](text, { ...options, onWarning, ...(call !== "describe" && { onProgress }) });
    send({ result, warnings });
  } catch (error) {
    const { message, file, line, column } = error as Message;
    send({ error: { message, file, line, column }, warnings });
  }
};
