/** Changes to the map, made as changes to the mission's text. */
import type { Position, ScenePoint } from "../module/types";
import { boxOf, Ground, holds, indexOf, isSame, overlap, pointNear, toCell, toPosition, without } from "./cells";
import type { Box, Cell } from "./cells";
import { isEntry, Refusal, shown, type Draft, type Entry } from "./draft";
import type { View } from "./floors";
import { Grid } from "./grid";
import { baseName } from "./project";
import { written } from "./times";

const POINT_LISTS = ["prizes", "chargers", "doors", "refills"];
const OWNED_BY_FILE = "That belongs to the map's own file, and can only be changed there.";
const GROUND_OF_FLOOR = "A floor's walls, zones and drawn symbols can be changed only in the text, or in its file.";

const isPosition = (value: unknown): value is Position => Array.isArray(value) && typeof value[0] === "number";

/** The positions that an entry gives: several for a wide door, and none for a name. */
function positionsOf(entry: unknown): Position[] {
  if (isEntry(entry)) return positionsOf(entry.at ?? (entry.x === undefined ? undefined : [entry.x, entry.y]));
  return isPosition(entry) ? [entry] : Array.isArray(entry) ? entry.filter(isPosition) : [];
}

/** The floor that an entry names, by any of that key's names. */
function floorOf(entry: unknown): string | undefined {
  return isEntry(entry) ? shown(entry.floor ?? entry.storey ?? entry.floor_name) || floorOf(entry.at) : undefined;
}

export class Edit {
  readonly grid?: Grid;
  /** What else the edit did, to be told once it is made. */
  remark?: string;

  constructor(
    readonly draft: Draft,
    private scene: View,
  ) {
    this.grid = Grid.of(draft);
  }

  finish(): string {
    this.grid?.save();
    return this.draft.toString();
  }

  wall(box: Box): void {
    this.refuseOnFloors();
    if (!this.grid && this.pointsIn(box).some((point) => !this.isListed(point))) throw new Refusal(OWNED_BY_FILE);
    this.clear(box);
    if (this.grid) this.fill(box, this.grid.symbol("wall"));
    else this.draft.append("zones", { area: this.corners(box), blocked: true });
  }

  floor(box: Box, keepsZones = false): void {
    const before = this.draft.toString();
    this.clear(box, keepsZones);
    if (this.grid) this.fill(box, this.grid.symbol("floor"));
    else if (this.draft.toString() === before)
      throw new Refusal(
        this.scene.building ? GROUND_OF_FLOOR : "What the map's own file holds can only be erased there.",
      );
  }

  /** Places upright stairs, or turns those that are there. */
  stairs(cell: Cell): void {
    this.refuseOnFloors();
    if (!this.grid) throw new Refusal("Stairs need a map that is drawn as text.");
    const [upright, level] = this.grid.stairs();
    const symbol = this.grid.at(cell) === upright ? level : upright;
    this.clear(boxOf(cell));
    this.grid.put(cell, symbol);
  }

  slow(box: Box, cost: number): void {
    this.refuseOnFloors();
    this.cutZones(box, (zone) => "cost" in zone && !("one_way" in zone));
    this.draft.append("zones", { area: this.corners(box), cost });
  }

  /** The direction is in columns and rows. */
  oneWay(box: Box, [dx, dy]: Cell): void {
    this.refuseOnFloors();
    const { column, row } = this.scene.axes;
    const along = (axis: number) =>
      Number(((dx * column[axis] + dy * row[axis]) / Math.hypot(...column)).toFixed(4)) + 0;
    this.cutZones(box, (zone) => "one_way" in zone && !("cost" in zone));
    this.draft.append("zones", { area: this.corners(box), one_way: [along(0), along(1)] });
  }

  link(from: Cell, to: Cell, details: Entry): void {
    if (isSame(from, to)) throw new Refusal("A link joins two different cells.");
    this.draft.append("links", { from: this.pointAt(from), to: this.pointAt(to), ...details });
  }

  start(cell: Cell): void {
    const at = this.pointAt(cell);
    this.grid?.clear(this.grid.symbol("start"));
    if (this.draft.get("start") === undefined && this.grid?.means(cell, "floor"))
      this.grid.put(cell, this.grid.symbol("start"));
    else this.draft.set("start", at);
  }

  goal(cell: Cell): void {
    this.refuseOn(cell, "goal");
    const at = this.pointAt(cell);
    const drawn = this.allPoints
      .filter((point) => point.kind === "goal" && !point.vehicle)
      .map(({ at, floor }) => (floor ? { at, floor } : at));
    const given = this.draft.get("goal");
    if (this.grid?.means(cell, "floor") && (given === undefined || given === "start" || given === "any")) {
      this.draft.set("goal", undefined);
      this.grid.put(cell, this.grid.symbol("goal"));
    } else {
      const goals = given === undefined ? drawn : this.goals();
      this.draft.set("goal", goals.length ? [...goals, at] : at);
    }
  }

  charger(cell: Cell): void {
    this.refuseOn(cell, "charger");
    const at = this.pointAt(cell);
    if (this.grid?.means(cell, "floor")) this.grid.put(cell, this.grid.symbol("charger"));
    else this.editable("chargers").append("chargers", at);
  }

  prize(cell: Cell, value: number): void {
    this.refuseOn(cell, "prize");
    const names = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
    const name = names.find((letter) => this.isFree(letter)) ?? this.freeName("P");
    this.editable("prizes").append("prizes", { name, at: this.floorAt(cell), floor: this.floorName, value });
  }

  key(cell: Cell, key: string): void {
    this.refuseOn(cell, "prize");
    const name = this.isFree(`${key} key`) ? `${key} key` : this.freeName(`${key} key `);
    this.editable("prizes").append("prizes", { name, at: this.floorAt(cell), floor: this.floorName, value: 0, key });
  }

  /** Doors of one key must agree on whether they spend it. */
  door(cell: Cell, key: string): void {
    this.refuseOn(cell, "door", "start");
    const spends = this.doorsOf(key).some((door) => this.details(door).spends);
    this.draft.append("doors", { at: this.floorAt(cell), floor: this.floorName, key, spends: spends || undefined });
  }

  setSpends(door: ScenePoint, spends: boolean): void {
    for (const other of this.doorsOf(door.key)) this.amend(other, "spends", spends);
  }

  refill(cell: Cell): void {
    this.refuseOn(cell, "refill");
    this.draft.append("refills", { at: this.floorAt(cell), floor: this.floorName });
  }

  /** Adds a vehicle that starts here. The vehicles that the mission had stay. */
  vehicle(cell: Cell): void {
    const start = this.pointAt(cell);
    const hasStart = this.allPoints.some((point) => point.kind === "start");
    const count = this.listVehicles(hasStart ? 1 : 0);
    this.draft.append("vehicles", { name: this.vehicleName(count + 1), start });
  }

  /** Keeps the first vehicles of a list as they are. */
  setVehicles(count: number): void {
    const list = this.draft.list("vehicles");
    if (!list.length) return this.draft.set("vehicles", count > 1 ? count : undefined);
    const start = isEntry(list[0]) ? list[0].start : undefined;
    for (let n = list.length + 1; n <= count; n++) this.draft.append("vehicles", { name: this.vehicleName(n), start });
    if (count >= list.length) return;
    this.draft.splice("vehicles", count, list.length);
    this.remark = `The list of vehicles now ends after ${count} of its ${list.length}. Undo brings back the rest.`;
  }

  /** No prize keeps its own say. */
  requireAll(): void {
    const optional = this.allPoints.filter((point) => point.kind === "prize" && !point.required);
    if (optional.length) this.editable("prizes");
    // Where the mission's key is already overruled from outside its text, each prize needs an entry.
    if (this.draft.get("required") === true)
      for (const point of optional) if (this.find(point) < 0) this.amend(point, "required", true);
    this.draft.list("prizes").forEach((prize, index) => {
      if (isEntry(prize) && prize.required !== true) this.draft.set(["prizes", index, "required"], undefined);
    });
    this.draft.set("required", true);
  }

  resize(width: number, height: number): void {
    const all = { left: 0, top: 0, right: this.scene.width - 1, bottom: this.scene.height - 1 };
    const kept = { ...all, right: width - 1, bottom: height - 1 };
    const ends = this.scene.links.flatMap(({ from, to }) => [from, to].map((at) => ({ kind: "link", at })));
    const lost = [...this.scene.points, ...ends].find(({ at }) => !holds(kept, toCell(this.scene, at)));
    if (lost)
      throw new Refusal(`That size would cut off the ${lost.kind} at [${lost.at.join(", ")}]. Move or erase it first.`);
    for (const part of without(all, kept)) this.clear(part);
    this.grid?.resize(width, height);
  }

  move(point: ScenePoint, to: Cell): void {
    const from = toCell(this.scene, point.at);
    const at = this.floorAt(to);
    const moved = (old: unknown) => (isPosition(old) ? [...at, ...old.slice(2)] : at);
    if (point.vehicle) return this.amend(point, point.kind, this.pointAt(to));
    if (point.kind === "start") return this.start(to);
    if (!isSame(from, to)) this.refuseOn(to, point.kind);
    const key = `${point.kind}s`;
    const index = point.kind === "goal" ? -1 : this.find(point);
    const entry = this.draft.list(key)[index];
    if (point.kind === "goal" && this.draft.get("goal") !== undefined) {
      const goals = this.goals().map((goal) =>
        goal === point.name || this.liesIn(boxOf(from), goal) ? this.pointAt(to) : goal,
      );
      this.draft.set("goal", goals.length > 1 ? goals : this.pointAt(to));
    } else if (positionsOf(entry).length > 1) {
      this.amend(
        point,
        "at",
        positionsOf(entry).map((old) => (this.covers(boxOf(from), old) ? at : old)),
      );
    } else if (positionsOf(entry).length) {
      if (!isEntry(entry)) this.draft.splice(key, index, 1, moved(entry));
      else
        for (const [field, value] of Object.entries({ at: moved(entry.at), x: undefined, y: undefined }))
          this.draft.set([key, index, field], value);
    } else if (this.grid) {
      if (!this.grid.means(to, "floor")) throw new Refusal("A symbol can only move onto plain floor.");
      this.grid.swap(from, to);
    } else if (this.scene.building) throw new Refusal(GROUND_OF_FLOOR);
    else if (point.kind === "goal") this.draft.set("goal", at);
    else if (point.kind === "prize") this.amend(point, "at", at);
    else throw new Refusal(OWNED_BY_FILE);
  }

  remove(point: ScenePoint): void {
    if (point.vehicle && point.kind === "goal") this.amend(point, "goal", undefined);
    else if (point.vehicle) this.draft.splice("vehicles", this.find(point), 1);
    else this.floor(boxOf(toCell(this.scene, point.at)), true);
  }

  /** What the text says of a point, with the entry for all of its symbol beneath its own. */
  details(point: ScenePoint): Entry {
    if (typeof this.draft.get(`${point.kind}s`) === "string") return this.entryOf(point) ?? {};
    const index = this.find(point);
    const list = this.draft.list(point.vehicle ? "vehicles" : `${point.kind}s`);
    const symbol = this.grid?.at(toCell(this.scene, point.at));
    const entries = [list.find((entry) => isEntry(entry) && !entry.at && entry.name === symbol), list[index]];
    return Object.assign({}, ...entries.filter(isEntry)) as Entry;
  }

  /** Sets one key of a point's entry, or of its vehicle's. A point that was only drawn gets an entry. */
  amend(point: ScenePoint, field: string, value: unknown): void {
    const key = point.vehicle ? "vehicles" : `${point.kind}s`;
    const index = this.find(point);
    const entry = this.draft.list(key)[index];
    if (isEntry(entry)) this.draft.set([key, index, field], value);
    else if (index >= 0)
      this.draft.splice(key, index, 1, { [isPosition(entry) ? "at" : "name"]: entry, [field]: value });
    else if (value !== undefined) {
      const which =
        point.kind !== "refill" && point.name ? { name: point.name } : { at: point.at, floor: this.floorName };
      this.draft.append(key, { ...which, [field]: value });
    }
  }

  /** The index of a point's entry in its list, or -1. */
  private find(point: ScenePoint): number {
    if (point.vehicle) return this.scene.vehicles.findIndex((vehicle) => vehicle.name === point.vehicle);
    const key = `${point.kind}s`;
    const list = this.editable(key).list(key);
    const named = list.findIndex((entry) => point.name && shown(isEntry(entry) ? entry.name : entry) === point.name);
    return named >= 0 ? named : list.findIndex((entry) => this.liesIn(boxOf(toCell(this.scene, point.at)), entry));
  }

  /** Takes whatever the text lists out of a box. */
  private clear(box: Box, keepsZones = false): void {
    const { draft } = this;
    const points = this.pointsIn(box);
    const isGone = (place: unknown) => this.liesIn(box, place) || points.some(({ name }) => name && name === place);
    for (const key of POINT_LISTS) {
      if (points.some((point) => `${point.kind}s` === key)) this.editable(key);
      this.draft.rewrite(key, (entry) => {
        if (!this.liesIn(box, entry)) return undefined;
        const at = positionsOf(entry).filter((position) => !this.covers(box, position));
        return at.length && isEntry(entry) ? [{ ...entry, at }] : [];
      });
    }
    const gone = (entry: unknown, ...keys: string[]) =>
      isEntry(entry) && keys.some((key) => isGone(entry[key])) ? [] : undefined;
    this.draft.rewrite("links", (link) => gone(link, "from", "to"));
    this.draft.rewrite("vehicles", (vehicle) => gone(vehicle, "start"));
    if (!keepsZones) this.cutZones(box, () => true);
    if (isGone(draft.get("start"))) draft.set("start", undefined);
    const goals = this.goals().filter((goal) => !isGone(goal));
    if (goals.length < this.goals().length) draft.set("goal", goals.length > 1 ? goals : goals[0]);
  }

  /** A rectangle keeps what lies outside the box. A polygon that has a corner in it goes whole. */
  private cutZones(box: Box, isAffected: (zone: Entry) => boolean): void {
    this.draft.rewrite("zones", (zone) => {
      if (!isEntry(zone) || !isAffected(zone)) return undefined;
      const corners = positionsOf(zone.area).map((position) => toCell(this.scene, position));
      if (corners.length !== 2) return corners.some((corner) => holds(box, corner)) ? [] : undefined;
      const area = boxOf(...corners);
      return overlap(area, box) ? without(area, box).map((part) => ({ ...zone, area: this.corners(part) })) : undefined;
    });
  }

  private fill(box: Box, symbol: string): void {
    for (let y = box.top; y <= box.bottom; y++)
      for (let x = box.left; x <= box.right; x++) this.grid?.put([x, y], symbol);
  }

  /** The position of a cell that something is about to be put on. A drawn wall makes way. */
  private floorAt(cell: Cell): Position {
    const ground = this.scene.ground[indexOf(this.scene, cell)];
    if (this.grid?.means(cell, "wall")) this.grid.put(cell, this.grid.symbol("floor"));
    else if (ground !== Ground.floor && !pointNear(this.scene, cell))
      throw new Refusal("That cell is not walkable floor.");
    return toPosition(this.scene, cell);
  }

  /** The same, as a point that says its floor. */
  private pointAt(cell: Cell): Position | Entry {
    const at = this.floorAt(cell);
    return this.floorName ? { at, floor: this.floorName } : at;
  }

  /** What an entry must say to be on the floor that is shown. The first goes without saying. */
  private get floorName(): string | undefined {
    return this.scene.floor === this.scene.floors[0]?.name ? undefined : this.scene.floor;
  }

  private get allPoints(): ScenePoint[] {
    return (this.scene.building ?? this.scene).points;
  }

  private refuseOnFloors(): void {
    if (this.scene.building) throw new Refusal(GROUND_OF_FLOOR);
  }

  private pointsIn(box: Box): ScenePoint[] {
    return this.scene.points.filter((point) => holds(box, toCell(this.scene, point.at)));
  }

  /** The text is asked too, since the scene may not yet have what the last click placed. */
  private refuseOn(cell: Cell, ...kinds: ScenePoint["kind"][]): void {
    const box = boxOf(cell);
    const isThere = (kind: ScenePoint["kind"]) =>
      this.pointsIn(box).some((point) => point.kind === kind && !(kind === "goal" && point.vehicle)) ||
      (kind === "goal" ? this.goals() : this.draft.list(`${kind}s`)).some((entry) => this.liesIn(box, entry)) ||
      ((kind === "charger" || (kind === "goal" && !this.draft.get(kind))) && this.grid?.means(cell, kind));
    const there = kinds.find(isThere);
    if (there) throw new Refusal(`That cell already has a ${there}.`);
  }

  private doorsOf(key?: string): ScenePoint[] {
    return this.scene.points.filter((point) => point.kind === "door" && point.key === key);
  }

  /** Whether the text gives a point's place, and not the map. */
  private isListed(point: ScenePoint): boolean {
    if (point.vehicle) return true;
    if (point.kind === "start" || point.kind === "goal") return this.draft.get(point.kind) !== undefined;
    const key = `${point.kind}s`;
    return this.editable(key)
      .list(key)
      .some((entry) => this.liesIn(boxOf(toCell(this.scene, point.at)), entry));
  }

  private goals(): unknown[] {
    const goal = this.draft.get("goal");
    if (goal === undefined || goal === "start" || goal === "any") return [];
    return Array.isArray(goal) && !isPosition(goal) ? goal : [goal];
  }

  /** Makes `vehicles` a list if there are any, and gives their number. */
  private listVehicles(unlisted: number): number {
    const given = this.scene.anyVehicles ? unlisted : (this.draft.get("vehicles") ?? unlisted);
    if (typeof given === "number") {
      this.draft.setList(
        "vehicles",
        Array.from({ length: given }, (_, i) => ({ name: `${i + 1}` })),
      );
    }
    return this.draft.list("vehicles").length;
  }

  private vehicleName(number: number): string {
    const isTaken = this.draft
      .list("vehicles")
      .some((vehicle) => isEntry(vehicle) && shown(vehicle.name) === `${number}`);
    return isTaken ? this.vehicleName(number + 1) : `${number}`;
  }

  /** Points that the key takes from a file are first brought into the text. */
  private editable(key: string): Draft {
    const path = this.draft.get(key);
    if (typeof path !== "string") return this.draft;
    // The scene lacks the points that are at fault, and those that a fallback skips.
    if (this.draft.get("fallback") || this.scene.faults.some(({ file = "" }) => baseName(file) === baseName(path))) {
      throw new Refusal(
        `An edit here could lose points of ${path} that are off the floor. Change that file, and open it again.`,
      );
    }
    const points = this.scene.points.filter((point) => `${point.kind}s` === key);
    if (this.scene.building || points.some((point) => point.hasOwnTerms))
      throw new Refusal(`An edit here could lose columns of ${path}. Change that file, and open it again.`);
    this.draft.setList(
      key,
      points.flatMap((point) => this.entryOf(point) ?? []),
    );
    this.remark = `The points of ${path} are now in the mission's text.`;
    return this.draft;
  }

  /** A prize that is drawn goes by its name, and a drawn charger needs no entry. */
  private entryOf(point: ScenePoint): Entry | undefined {
    const { kind, name, at, yaw, value, service, required, key, skills, after } = point;
    const cell = toCell(this.scene, at);
    if (kind === "charger" && !skills && this.grid?.means(cell, "charger")) return undefined;
    const windows = point.windows?.map((ends) => ends.map((end) => (end === null ? null : written(this.scene, end))));
    const unless = (given: unknown, usual: unknown) => (given === usual ? undefined : given);
    const has = (key: string) => this.draft.get(key) !== undefined;
    return {
      name,
      at: name && this.grid?.at(cell) === name ? undefined : toPosition(this.scene, cell),
      yaw,
      value,
      window: windows?.length === 1 ? windows[0] : windows,
      skills,
      after,
      service: has("service") ? service : unless(service, 0),
      required: has("required") ? required : unless(required, false),
      key: unless(key, name),
    };
  }

  private liesIn(box: Box, entry: unknown): boolean {
    const { floor, floors } = this.scene;
    if (floor && floor !== (floorOf(entry) ?? floors[0].name)) return false;
    return positionsOf(entry).some((position) => this.covers(box, position));
  }

  private covers(box: Box, position: Position): boolean {
    return holds(box, toCell(this.scene, position));
  }

  private corners({ left, top, right, bottom }: Box): Position[] {
    return [toPosition(this.scene, [left, top]), toPosition(this.scene, [right, bottom])];
  }

  private isFree(name: string): boolean {
    const isListed = this.draft.list("prizes").some((prize) => isEntry(prize) && prize.name === name);
    return !isListed && !this.grid?.has(name) && !this.allPoints.some((point) => point.name === name);
  }

  private freeName(prefix: string): string {
    let number = 2;
    while (!this.isFree(`${prefix}${number}`)) number++;
    return `${prefix}${number}`;
  }
}
