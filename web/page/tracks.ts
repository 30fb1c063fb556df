/** Routes as motion. A plan times only its stops, so the steps between share the time by what each costs. */
import type { Plan, Position, Route, Scene, Stop } from "../module/types";
import { indexOf, toCell, type Cell } from "./cells";
import { viewOf } from "./floors";

export interface Moment {
  time: number;
  /** Between cells while it moves. */
  cell: Cell;
  floor?: string;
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

type Place = Pick<Moment, "cell" | "floor">;

const placeOf = (scene: Scene, at: Position, floor?: string): Place => ({
  cell: toCell(viewOf(scene, floor), at),
  floor,
});

const linkName = (from: Place, to: Place) => JSON.stringify([from.cell, from.floor, to.cell, to.floor]);

/** The floor of each step of a path. It changes after the step of a link's stop. */
export function floorsAlong({ stops = [], path = [] }: Route): (string | undefined)[] {
  const floors = path.map(() => stops[0]?.floor);
  for (const { to, step = 0 } of stops) if (to?.floor) floors.fill(to.floor, step + 1);
  return floors;
}

/** How long each step takes, and whether it jumps. */
function measure(scene: Scene, path: Place[], links: Map<string, number>) {
  return path.slice(1).map((place, i) => {
    const last = path[i];
    const view = viewOf(scene, place.floor);
    const pace = Math.hypot(...view.axes.column) / scene.rules.speed;
    const cost = ({ cell }: Place) => view.costs[indexOf(view, cell)] || 1;
    const length = Math.hypot(place.cell[0] - last.cell[0], place.cell[1] - last.cell[1]);
    const isFar = length > 1.5 || place.floor !== last.floor;
    const link = isFar ? links.get(linkName(last, place)) : undefined;
    const walk = ((isFar ? 1 : length) * pace * (cost(place) + cost(last))) / 2;
    return { place, time: link ?? walk, isJump: link !== undefined || (scene.wraps && isFar) };
  });
}

function trackOf(scene: Scene, route: Route, links: Map<string, number>): Track {
  const floors = floorsAlong(route);
  const path = (route.path ?? []).map((position, step) => placeOf(scene, position, floors[step]));
  const stops = (route.stops ?? []).map((stop) => {
    const at = stop.at ?? (scene.points.find((point) => point.name === stop.name) ?? scene.points[0]).at;
    return { ...stop, ...placeOf(scene, at, stop.floor) };
  });
  const moments: Moment[] = [];
  for (const [i, stop] of stops.entries()) {
    const last = stops[i - 1] ?? { ...stop, depart: stop.arrive };
    const leg = path.length ? path.slice(last.step, (stop.step ?? 0) + 1) : [last, stop];
    const steps = measure(scene, leg, links);
    const total = steps.reduce((sum, step) => sum + step.time, 0);
    let gone = 0;
    for (const {
      place: { cell, floor },
      time,
      isJump,
    } of steps) {
      gone += total ? (time / total) * (stop.arrive - last.depart) : 0;
      moments.push({ time: last.depart + gone, cell, floor, isJump, battery: (last.battery ?? 0) - gone });
    }
    const { cell, floor } = stop;
    moments.push({ time: Math.max(stop.depart, last.depart + gone), cell, floor, battery: stop.battery ?? 0 });
  }
  const vehicle = scene.vehicles.find(({ name }) => name === route.vehicle);
  return { vehicle: route.vehicle, full: (vehicle ?? scene.rules).battery, moments, stops };
}

/** An impossible mission shows its fallback, if it has one. */
export function tracksOf(scene: Scene, plan: Plan): Track[] {
  const links = new Map<string, number>();
  for (const { from, to, fromFloor, toFloor, time, oneWay } of scene.links) {
    const [a, b] = [placeOf(scene, from, fromFloor), placeOf(scene, to, toFloor)];
    links.set(linkName(a, b), time);
    if (!oneWay) links.set(linkName(b, a), time);
  }
  const { routes, ...only } = plan.fallback ?? plan;
  const tracks = (routes ?? [only]).filter((route) => route.stops?.length).map((route) => trackOf(scene, route, links));
  const prizes = tracks.flatMap((track) => track.stops).filter((stop) => stop.kind === "prize");
  prizes.forEach((stop, i) => (stop.number = i + 1));
  return tracks;
}

/** Where a vehicle is at a time, and how many of its moments are past. Between floors it is where it boarded. */
export function momentAt({ moments }: Track, time: number): Moment & { past: number } {
  const found = moments.findIndex((moment) => moment.time > time + 1e-9);
  const past = found < 0 ? moments.length : Math.max(found, 1);
  const before = moments[past - 1];
  const after = moments[past] ?? before;
  const share = after.time > before.time ? Math.max(0, time - before.time) / (after.time - before.time) : 0;
  const mix = (a: number, b: number) => a + (b - a) * share;
  const { floor } = before;
  const cell: Cell =
    after.floor !== floor ? before.cell : [mix(before.cell[0], after.cell[0]), mix(before.cell[1], after.cell[1])];
  return { time, past, cell, floor, battery: mix(before.battery, after.battery), isJump: after.isJump };
}
