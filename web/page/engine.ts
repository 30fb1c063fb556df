/** The page's side of the workers. */
import type { Message, Options, Progress, Scene } from "../module/types";
import { baseName, type Project, type Setup } from "./project";
import type { Outcome, Reply, Request, Results } from "./worker";

/** How long a search that was asked to stop may take to hand over its plan. */
const GRACE_MS = 3000;

/** One worker, which is started on demand. */
export class Engine {
  private worker?: Worker;
  private job?: { permit: string; abandon: () => void };

  /** Abandons any earlier call. An abandoned call gives nothing. */
  run<Call extends keyof Results>(
    call: Call,
    project: Setup & Pick<Request, "text">,
    extra: Options = {},
    onProgress?: (progress: Progress) => void,
  ): Promise<Outcome<Results[Call]> | undefined> {
    this.abandon();
    const worker = (this.worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
    const permit = URL.createObjectURL(new Blob(["go on"], { type: "text/plain" }));
    const { name, format, files, text } = project;
    const options = { name, files, case: project.case, ...(format && { format }), ...extra };
    return new Promise((resolve) => {
      const finish = (outcome?: Outcome<Results[Call]>) => {
        URL.revokeObjectURL(permit);
        this.job = undefined;
        resolve(outcome);
      };
      const discard = (outcome?: Outcome<Results[Call]>) => {
        worker.onmessage = worker.onerror = null;
        worker.terminate();
        this.worker = undefined;
        finish(outcome);
      };
      this.job = { permit, abandon: discard };
      worker.onerror = () => discard({ error: { message: "The solver could not start. Try a reload." }, warnings: [] });
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("progress" in data) onProgress?.(data.progress);
        else finish(data as Outcome<Results[Call]>);
      };
      worker.postMessage({ call, text, options, permit } satisfies Request);
    });
  }

  /** Asks the running call to end with the best that it has. */
  stop(): void {
    const job = this.job;
    if (!job) return;
    URL.revokeObjectURL(job.permit);
    setTimeout(() => job === this.job && job.abandon(), GRACE_MS);
  }

  abandon(): void {
    this.job?.abandon();
  }
}

function missingPath({ message }: Message): string | undefined {
  return /cannot read (.+?): No such file/.exec(message)?.[1];
}

export type Reading = Outcome<Scene> & {
  /** With its files under the paths that the mission uses. */
  project: Project;
  missing: string[];
};

/** Describes a project. A browser gives files without their folders, so a path is also met by its last part. */
export async function read(engine: Engine, project: Project): Promise<Reading> {
  const unread = { error: { message: "Not read." }, warnings: [] };
  const outcome: Outcome<Scene> = (await engine.run("describe", project)) ?? unread;
  const messages = [...outcome.warnings, ...(outcome.error ? [outcome.error] : outcome.result.faults)];
  const missing = messages.flatMap((message) => missingPath(message) ?? []);
  const found = missing.filter((path) => !(path in project.files) && Object.hasOwn(project.files, baseName(path)));
  if (!found.length) return { ...outcome, project, missing };
  const aliases = Object.fromEntries(found.map((path) => [path, project.files[baseName(path)]]));
  return read(engine, { ...project, files: { ...project.files, ...aliases } });
}
