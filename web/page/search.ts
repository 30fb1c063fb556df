/** Solves and audits the latest mission, and drops the work on any earlier one. */
import type { Message, Plan, Progress, Report } from "../module/types";
import { Engine } from "./engine";
import { newProject, type Project } from "./project";

/** A short first search gives a route to look at while the long one runs. */
const FIRST_LOOK_SECONDS = 0.4;

export interface Watcher {
  /** `known` is the plan that the search goes on from. */
  progress(progress: Progress, known?: Plan): void;
  plan(plan: Plan, isFinal: boolean): void;
  /** A string says why there is no report. */
  report(report: Report | string): void;
  error(error: Message): void;
}

const isProved = ({ status, reason }: Plan) => status === "optimal" || (status === "infeasible" && !!reason?.kind);

export class Search {
  private solver = new Engine();
  private auditor = new Engine();
  private run = { isStopped: false };

  /** With an `earlier` plan of the same mission, it goes on from there. */
  async solve(project: Project, watcher: Watcher, earlier?: Plan): Promise<void> {
    const run = (this.run = { isStopped: false });
    const { timeLimit } = project;
    let plan: Plan = earlier ?? { status: "unknown" };
    for (const [stage, seconds] of (earlier ? [timeLimit] : [FIRST_LOOK_SECONDS, timeLimit]).entries()) {
      const follow = plan.status === "feasible" ? plan : undefined;
      const outcome = await this.solver.run(
        "solve",
        project,
        { timeLimit: seconds, seed: earlier && Date.now() % 1e6, follow },
        (progress) => watcher.progress(progress, follow),
      );
      if (run !== this.run) return;
      if (outcome?.error) return watcher.error(outcome.error);
      if (outcome && outcome.result.status !== "unknown") plan = outcome.result;
      if (isProved(plan) || run.isStopped) break;
      if (stage === 0 && !earlier) watcher.plan(plan, false);
    }
    watcher.plan(plan, true);
  }

  async audit(project: Project, watcher: Watcher): Promise<void> {
    const isChosen = project.timeLimit !== newProject({}).timeLimit; // only then may the par's proof use it up
    const outcome = await this.auditor.run("audit", project, isChosen ? { timeLimit: project.timeLimit } : {});
    if (outcome) watcher.report(outcome.error ? outcome.error.message : outcome.result);
  }

  /** Ends with the best so far. */
  stop(): void {
    this.run.isStopped = true;
    this.solver.stop();
    this.auditor.stop();
  }

  /** Ends with nothing more said. */
  abandon(): void {
    this.run = { isStopped: true };
    this.solver.abandon();
    this.auditor.abandon();
  }
}
