/** Says how the search stands, and what an audit found. */
import type { Cause, Plan, Progress, Report, Scene } from "../module/types";
import { button, byId, make } from "./dom";
import { remedy } from "./remedy";
import { duration, number, reading } from "./times";
import type { Workbench } from "./tools";

type Tone = "good" | "bad" | "open" | "busy";

/** `share` is how much of the gap is closed. Screen readers hear only the verdicts that are final. */
export function say(tone: Tone, word: string, headline: string, detail = "", action?: HTMLElement, share = 0): void {
  byId("verdict").dataset.tone = tone;
  byId("status").textContent = word;
  byId("headline").textContent = headline;
  byId("detail").textContent = detail;
  byId("action").replaceChildren(action ?? "");
  byId("stop").hidden = tone !== "busy";
  byId("gap").style.width = `${100 * share}%`;
  if (tone !== "busy") byId("announced").textContent = `${word}. ${headline}. ${detail}`;
}

/** Which of a plan's times the objective seeks to make least. */
function sought({ rules: { objective } }: Scene): "time" | "total" | "travel" {
  return objective === "score-then-total" ? "total" : objective === "score-then-travel" ? "travel" : "time";
}

const timeName = (scene: Scene) => (sought(scene) === "time" ? "time" : `${sought(scene)} time`);

function headline(scene: Scene, score: number, time: number): string {
  const hasScore = scene.points.some((point) => point.kind === "prize" && point.value);
  const taken = `${timeName(scene)} ${duration(scene, time)}`;
  return hasScore ? `Score ${number(score)} in ${taken}` : taken[0].toUpperCase() + taken.slice(1);
}

/** The gap is the score's until that is proved, and then the time's. */
function gap(scene: Scene, score: number, time: number, scoreBound?: number, timeBound?: number): [string, number] {
  const percent = (share: number) => `Gap ${(100 * (1 - share)).toFixed(1)}%`;
  if (scoreBound === undefined) return ["No bound yet.", 0];
  if (scoreBound > score)
    return [`${percent(score / scoreBound)}: no route scores more than ${number(scoreBound)}.`, score / scoreBound];
  if (!timeBound || !time) return ["No route scores more, but one may be quicker.", 1];
  return [
    `${percent(timeBound / time)}: no route scores more, or as much in under ${duration(scene, timeBound)}.`,
    timeBound / time,
  ];
}

/** How a search stands that has come as far as this plan. */
export function progressOf(scene: Scene, plan: Plan, seconds: number): Progress {
  return { seconds, score: plan.score, scoreBound: plan.score_bound, time: plan[sought(scene)] };
}

export function showProgress(scene: Scene, { seconds, score, scoreBound, time }: Progress): void {
  const word = `Solving ${Math.floor(seconds)} s`;
  if (score === undefined || time === undefined) return say("busy", word, "No route yet");
  const [detail, share] = gap(scene, score, time, scoreBound);
  say("busy", word, headline(scene, score, time), detail, undefined, share);
}

export function showPlan(scene: Scene, plan: Plan, bench: Workbench, again: () => void): void {
  const { status, score = 0, reason } = plan;
  const time = plan[sought(scene)] ?? 0;
  const retry = button("Search on", again);
  if (status === "optimal")
    say("good", "Optimal", headline(scene, score, time), "Proved: no route does better.", undefined, 1);
  else if (status === "feasible") {
    const [detail, share] = gap(scene, score, time, plan.score_bound, plan[`${sought(scene)}_bound`]);
    say("open", "Best found", headline(scene, score, time), detail, retry, share);
  } else if (status === "infeasible") {
    const fallback = plan.fallback ? " The map shows the next best plan." : "";
    say(
      "bad",
      "Impossible",
      "There is no route",
      (reason?.message ?? "") + fallback,
      reason && remedy(scene, reason, bench),
    );
  } else say("open", "Unknown", "Stopped with neither route nor proof", reason?.message, retry);
}

function parOf(scene: Scene, { par, par_bounds, reason }: Report): string {
  if (par !== null) return `The level can be finished in ${duration(scene, par)}, by the green route.`;
  if (!par_bounds) return reason?.message ?? "No route was found.";
  const [least, most] = par_bounds.map((time) => duration(scene, time));
  return `The level can be finished in ${most}, and not in less than ${least}.`;
}

const onFloor = (floor?: string) => (floor ? ` on floor ${floor}` : "");

function behind({ prize, kind, name, key, at, floor }: Cause & { prize: string }): string {
  if (!at) return prize;
  const thing = [kind === "one-way" ? "one-way floor" : kind, name].filter(Boolean).join(" ");
  return `${prize} (behind the ${thing} at [${at.join(", ")}]${onFloor(floor)}${key ? `, whose key is ${key}` : ""})`;
}

/** The button stays from one call to the next, so that no press is lost. */
export function showAuditing(seconds: number, stop: () => void): void {
  const line = byId("findings");
  if (!line.querySelector(".stop")) {
    const stopper = Object.assign(button("Stop", stop, "stop"), { ariaLabel: "Stop the audit" });
    line.replaceChildren(make("strong", {}, "Audit"), " is running… ", make("time", { ariaHidden: "true" }), stopper);
  }
  line.hidden = false;
  line.dataset.tone = "busy";
  line.querySelector("time")?.replaceChildren(`${Math.floor(seconds)} s`);
}

/** Nothing hides the audit's line, and a string is shown in place of a report. */
export function showReport(scene?: Scene, report?: Report | string): void {
  const line = byId("findings");
  line.hidden = !report;
  if (!scene || !report) return;
  if (typeof report === "string") {
    line.dataset.tone = "open";
    return line.replaceChildren(make("strong", {}, "Audit"), ` ${report}`);
  }
  const { status, trap, obstacles, unsettled } = report;
  const stuck = trap && `[${trap.path[trap.path.length - 1].join(", ")}]${onFloor(trap.floors?.at(-1))}`;
  const findings = [
    parOf(scene, report),
    trap && `A trap: after the red walk to ${stuck}, at time ${reading(scene, trap.time)}, it can never be finished.`,
    trap?.why.message,
    obstacles && `Can never be taken: ${obstacles.map(behind).join(", ")}.`,
    status === "sound" && "Every prize can be taken, and no player can get stuck.",
    unsettled && `Not settled in time: ${unsettled.join(", ")}.`,
  ];
  line.dataset.tone = { sound: "good", flawed: "bad", unknown: "open" }[status];
  line.replaceChildren(make("strong", {}, `Audit: ${status}`), ` ${findings.filter(Boolean).join(" ")}`);
}
