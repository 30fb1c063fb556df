/** Routes as motion. A plan times only its stops, so the steps between share the time by what each costs. */
import type { Plan, Route, Scene, Stop } from "../module/types";
import { indexOf, toCell, type Cell } from "./cells";

export interface Moment {
  time: number;
  /** Between cells while it moves. */
  cell: Cell;
  battery: number;
  /** It got here by a link, or over an edge. */
  isJump?: boolean;
}

export interface Track {
  vehicle?: string;
  /** A full battery, or null if it is endless. */
  full: number | null;
  moments: Moment[];
  /** Prizes are numbered on from one vehicle to the next. */
  stops: (Stop & { cell: Cell; number?: number })[];
}

/** How long each step takes, and whether it jumps. */
function measure(scene: Scene, path: Cell[], links: Map<string, number>) {
  const pace = Math.hypot(...scene.axes.column) / scene.rules.speed;
  const cost = (cell: Cell) => scene.costs[indexOf(scene, cell)] || 1;
  return path.slice(1).map((cell, i) => {
    const length = Math.hypot(cell[0] - path[i][0], cell[1] - path[i][1]);
    const link = length > 1.5 ? links.get([path[i], cell].join()) : undefined;
    const walk = ((length > 1.5 ? 1 : length) * pace * (cost(cell) + cost(path[i]))) / 2;
    return { cell, time: link ?? walk, isJump: link !== undefined || (scene.wraps && length > 1.5) };
  });
}

function trackOf(scene: Scene, route: Route, links: Map<string, number>): Track {
  const path = (route.path ?? []).map((position) => toCell(scene, position));
  const stops = (route.stops ?? []).map((stop) => {
    const at = stop.at ?? (scene.points.find((point) => point.name === stop.name) ?? scene.points[0]).at;
    return { ...stop, cell: toCell(scene, at) };
  });
  const moments: Moment[] = [];
  for (const [i, stop] of stops.entries()) {
    const last = stops[i - 1] ?? { ...stop, depart: stop.arrive };
    const leg = path.length ? path.slice(last.step, (stop.step ?? 0) + 1) : [last.cell, stop.cell];
    const steps = measure(scene, leg, links);
    const total = steps.reduce((sum, step) => sum + step.time, 0);
    let gone = 0;
    for (const { cell, time, isJump } of steps) {
      gone += total ? (time / total) * (stop.arrive - last.depart) : 0;
      moments.push({ time: last.depart + gone, cell, isJump, battery: (last.battery ?? 0) - gone });
    }
    moments.push({ time: Math.max(stop.depart, last.depart + gone), cell: stop.cell, battery: stop.battery ?? 0 });
  }
  const vehicle = scene.vehicles.find(({ name }) => name === route.vehicle);
  return { vehicle: route.vehicle, full: (vehicle ?? scene.rules).battery, moments, stops };
}

/** An impossible mission shows its fallback, if it has one. */
export function tracksOf(scene: Scene, plan: Plan): Track[] {
  const links = new Map<string, number>();
  for (const { from, to, time, oneWay } of scene.links) {
    const ends = [toCell(scene, from), toCell(scene, to)];
    links.set(ends.join(), time);
    if (!oneWay) links.set(ends.reverse().join(), time);
  }
  const { routes, ...only } = plan.fallback ?? plan;
  const tracks = (routes ?? [only]).filter((route) => route.stops?.length).map((route) => trackOf(scene, route, links));
  const prizes = tracks.flatMap((track) => track.stops).filter((stop) => stop.kind === "prize");
  prizes.forEach((stop, i) => (stop.number = i + 1));
  return tracks;
}

/** Where a vehicle is at a time, and how many of its moments are past. */
export function momentAt({ moments }: Track, time: number): Moment & { past: number } {
  const found = moments.findIndex((moment) => moment.time > time + 1e-9);
  const past = found < 0 ? moments.length : Math.max(found, 1);
  const before = moments[past - 1];
  const after = moments[past] ?? before;
  const share = after.time > before.time ? Math.max(0, time - before.time) / (after.time - before.time) : 0;
  const mix = (a: number, b: number) => a + (b - a) * share;
  const cell: Cell = [mix(before.cell[0], after.cell[0]), mix(before.cell[1], after.cell[1])];
  return { time, past, cell, battery: mix(before.battery, after.battery), isJump: after.isJump };
}
