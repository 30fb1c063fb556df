/** Solves and audits the latest mission, and drops the work on any earlier one. */
import type { Message, Plan, Progress, Report, Scene } from "../module/types";
import { Engine } from "./engine";
import { newProject, type Project } from "./project";
import { progressOf } from "./verdict";

/** A short first search gives a route to look at while the long one runs. */
const FIRST_LOOK_SECONDS = 0.4;
/** A plan is had only by ending a round, which costs its proof. So each must last this many times the one before. */
const ROUND_GROWTH = 3;
/** A plan's figures are rounded, and those of progress are not. */
const ROUNDING = 1e-6;

export interface Watcher {
  /** Its score and time are those of the last plan given. */
  progress(progress: Progress): void;
  plan(plan: Plan, isFinal: boolean): void;
  auditing(seconds: number): void;
  /** A string says why there is no report. */
  report(report: Report | string): void;
  error(error: Message): void;
}

const isProved = ({ status, reason }: Plan) => status === "optimal" || (status === "infeasible" && !!reason?.kind);
const secondsSince = (start: number) => (performance.now() - start) / 1000;

function beats({ score, time = 0 }: Progress, other: Progress): boolean {
  if (score === undefined || other.score === undefined) return score !== undefined;
  return Math.abs(score - other.score) > ROUNDING ? score > other.score : time < (other.time ?? 0) - ROUNDING;
}

/** The better plan, with the tighter bound on its score. */
function better(scene: Scene, known: Plan, found: Plan): Plan {
  if (found.status === "unknown" && known.status !== "unknown") return known;
  if (isProved(found) || known.status !== "feasible") return found;
  if (found.status !== "feasible") return known;
  const [old, next] = [known, found].map((plan) => progressOf(scene, plan, 0));
  const [oldBound, nextBound] = [old.scoreBound ?? Infinity, next.scoreBound ?? Infinity];
  if (beats(old, next) || (!beats(next, old) && oldBound < nextBound)) return known;
  return oldBound < nextBound && oldBound > (found.score ?? 0) ? { ...found, score_bound: oldBound } : found;
}

/** The work on one mission. Its best plan outlasts every stop and change of limit. */
interface Job {
  project: Project;
  scene: Scene;
  watcher: Watcher;
  best: Plan;
  state: "running" | "stopping" | "ended";
}

export class Search {
  private solver = new Engine();
  private auditor = new Engine();
  private job?: Job;
  private audits = 0;

  begin(project: Project, scene: Scene, watcher: Watcher): void {
    this.job = { project, scene, watcher, best: { status: "unknown" }, state: "ended" };
    void this.solve(this.job, true);
    void this.audit(this.job);
  }

  /** Searches for another time limit, from the best so far. */
  goOn(): void {
    if (this.job?.state === "ended" && !isProved(this.job.best)) void this.solve(this.job, false);
  }

  /** Takes new settings for the same mission. */
  adjust({ timeLimit, audits }: Project): void {
    const { job } = this;
    if (!job) return;
    const old = job.project;
    job.project = { ...old, timeLimit, audits };
    if (timeLimit !== old.timeLimit) {
      if (job.state === "ended") this.goOn();
      else this.solver.stop();
    }
    void this.audit(job);
  }

  private async solve(job: Job, isFirst: boolean): Promise<void> {
    const { scene, watcher } = job;
    const start = performance.now();
    job.state = "running";
    if (!isFirst) watcher.progress(progressOf(scene, job.best, 0));
    for (let round = isFirst ? 0 : 1; ; round++) {
      const { project } = job;
      const began = performance.now();
      const held = progressOf(scene, job.best, 0);
      const least = held.score === undefined ? 0 : FIRST_LOOK_SECONDS * ROUND_GROWTH ** round;
      let isCut = false;
      const options = {
        timeLimit: round ? Math.max(0, project.timeLimit - secondsSince(start)) : FIRST_LOOK_SECONDS,
        seed: isFirst && round < 2 ? undefined : Date.now() % 1e6,
        follow: job.best.status === "feasible" ? job.best : undefined,
      };
      const outcome = await this.solver.run("solve", project, options, (progress) => {
        const bounds = [held.scoreBound, progress.scoreBound].filter((bound) => bound !== undefined);
        const scoreBound = bounds.length ? Math.min(...bounds) : undefined;
        watcher.progress({ ...held, scoreBound, seconds: secondsSince(start) });
        if (isCut || !round || secondsSince(began) < least || !beats(progress, held)) return;
        isCut = true;
        this.solver.stop();
      });
      if (job !== this.job) return;
      if (outcome?.error) {
        job.state = "ended";
        return watcher.error(outcome.error);
      }
      if (outcome) job.best = better(scene, job.best, outcome.result);
      const isEarly = isCut || job.project.timeLimit !== project.timeLimit;
      const hasTime = !round || (isEarly && secondsSince(start) < job.project.timeLimit);
      if (isProved(job.best) || job.state !== "running" || !hasTime) break;
      watcher.plan(job.best, false);
      watcher.progress(progressOf(scene, job.best, secondsSince(start)));
    }
    job.state = "ended";
    watcher.plan(job.best, true);
  }

  private async audit({ project, watcher }: Job): Promise<void> {
    const audit = ++this.audits;
    if (!project.audits) return this.auditor.abandon();
    const start = performance.now();
    const isChosen = project.timeLimit !== newProject({}).timeLimit; // only then may the par's proof use it up
    const options = isChosen ? { timeLimit: project.timeLimit } : {};
    watcher.auditing(0);
    const outcome = await this.auditor.run("audit", project, options, () => watcher.auditing(secondsSince(start)));
    if (audit === this.audits) watcher.report(outcome?.error?.message ?? outcome?.result ?? "was stopped.");
  }

  /** Ends the search with the best so far. */
  stop(): void {
    if (this.job?.state === "running") this.job.state = "stopping";
    this.solver.stop();
  }

  /** Ends the audit with what it has settled. */
  stopAudit(): void {
    this.auditor.stop();
  }

  /** Ends with nothing more said. */
  abandon(): void {
    this.job = undefined;
    this.audits++;
    this.solver.abandon();
    this.auditor.abandon();
  }
}
