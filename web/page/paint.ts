/** Draws a scene and its routes on a canvas. */
import type { Cause, Position, Report, Scene, ScenePoint } from "../module/types";
import { clamp, doorKeys, Ground, indexOf, overlap, toCell, type Box, type Cell } from "./cells";
import { make } from "./dom";
import type { View } from "./floors";
import { ICONS, type IconName } from "./icons";
import { colour, keyColours, routeColour } from "./palette";
import { duration, number } from "./times";
import { floorsAlong, momentAt, type Moment, type Track } from "./tracks";

/** The map's top left corner is at `x`, `y` of a view of that size, and a cell is `scale` wide. All are CSS pixels. */
export interface Camera {
  x: number;
  y: number;
  scale: number;
  width: number;
  height: number;
}

export interface Picture {
  scene: View;
  /** From `groundImage`. */
  ground: HTMLCanvasElement;
  tracks: Track[];
  /** The routes belong to an earlier text. */
  isStale?: boolean;
  /** The clock of the playback. Without it the routes are shown whole. */
  time?: number;
  report?: Report;
  outlines?: Box[];
  /** A link or a move that is being made. */
  tether?: [Cell, Cell];
}

type Spot = [x: number, y: number];

const GROUND_COLOURS = ["floor", "wall", "unexplored", "keep-out", "margin", "stairs", "stairs"];
const LAYERS = ["door", "refill", "charger", "goal", "start", "prize"];
const MOST_LABELS = 80;
const TRAP_REASONS: Partial<Record<NonNullable<Cause["kind"]>, string>> = {
  door: "this door spends the key",
  "one-way": "one-way: no way back",
  link: "link: no way back",
  exit: "this exit ends it early",
  start: "hopeless from the start",
};
const FONT = "system-ui, sans-serif";

/** The ground at a pixel a cell, so that a frame of a large map is one copy. */
export function groundImage({ width, height, ground, costs }: Scene): HTMLCanvasElement {
  const channels = (name: string) => {
    const hex = colour(name).replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3");
    return [1, 3, 5].map((i) => parseInt(hex.slice(i, i + 2), 16));
  };
  const inks = GROUND_COLOURS.map(channels);
  const slow = channels("slow");
  const image = new ImageData(width, height);
  for (let i = 0; i < ground.length; i++) {
    const ink = inks[ground[i]];
    const share = costs[i] > 1 ? 1 - 0.85 / Math.sqrt(costs[i]) : 0;
    for (let c = 0; c < 3; c++) image.data[4 * i + c] = ink[c] + (slow[c] - ink[c]) * share;
    image.data[4 * i + 3] = 255;
  }
  const canvas = make("canvas", { width, height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/** The camera that shows the whole map. */
export function fitted(scene: Scene, width: number, height: number): Camera {
  const margin = width < 500 ? 20 : 44;
  const scale = Math.max(1e-3, Math.min(72, (width - margin) / scene.width, (height - margin) / scene.height));
  return { x: (width - scale * scene.width) / 2, y: (height - scale * scene.height) / 2, scale, width, height };
}

export function paint(pen: CanvasRenderingContext2D, camera: Camera, picture: Picture): void {
  new Painter(pen, camera, picture).all();
}

class Painter {
  private scene: View;
  /** Of a mark. Marks stay legible however small the cells are. */
  private radius: number;
  private labelled: Box[] = [];

  constructor(
    private pen: CanvasRenderingContext2D,
    private camera: Camera,
    private picture: Picture,
  ) {
    this.scene = picture.scene;
    this.radius = clamp(camera.scale * 0.36, this.scene.points.length > 300 ? 3 : camera.width < 500 ? 7.5 : 10, 22);
  }

  all(): void {
    const { pen, camera, picture } = this;
    pen.lineCap = pen.lineJoin = "round";
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    pen.fillStyle = colour("stage");
    pen.fillRect(0, 0, camera.width, camera.height);
    if (!this.scene.isTable) this.ground();
    for (const link of this.scene.links) this.linkOrLift(link);
    picture.tracks.forEach((track, i) => this.route(track, i));
    if (picture.report) this.auditedWalks(picture.report);
    this.points();
    if (picture.report) this.findings(picture.report);
    this.names();
    picture.tracks.forEach((track, i) => this.vehicle(track, i));
    if (picture.tether) this.link(...picture.tether, true);
    for (const box of picture.outlines ?? []) this.outline(box);
  }

  private spot([x, y]: Cell): Spot {
    return [this.camera.x + (x + 0.5) * this.camera.scale, this.camera.y + (y + 0.5) * this.camera.scale];
  }

  private isInView([x, y]: Spot): boolean {
    return x > -60 && y > -60 && x < this.camera.width + 60 && y < this.camera.height + 60;
  }

  private stroke(ink: string, width: number, dashes: number[] = []): void {
    this.pen.strokeStyle = ink;
    this.pen.lineWidth = width;
    this.pen.setLineDash(dashes);
    this.pen.stroke();
    this.pen.setLineDash([]);
  }

  private polyline(spots: Spot[]): void {
    spots.forEach(([x, y], i) => (i ? this.pen.lineTo(x, y) : this.pen.moveTo(x, y)));
  }

  private disc([x, y]: Spot, radius: number, ink?: string): void {
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    if (!ink) return;
    this.pen.fillStyle = ink;
    this.pen.fill();
  }

  private text([x, y]: Spot, text: string, size: number, ink: string): void {
    this.pen.font = `600 ${size}px ${FONT}`;
    this.pen.fillStyle = ink;
    this.pen.fillText(text, x, y + size * 0.05);
  }

  private glyph([x, y]: Spot, name: IconName, size: number, ink: string): void {
    const { pen } = this;
    pen.save();
    pen.translate(x - size / 2, y - size / 2);
    pen.scale(size / 24, size / 24);
    pen.strokeStyle = ink;
    pen.lineWidth = 2.4;
    pen.stroke(new Path2D(ICONS[name]));
    pen.restore();
  }

  /** Adds an arrow's head to the path. */
  private chevron([x, y]: Spot, angle: number, size: number): void {
    const corner = (turn: number): Spot => [x + size * Math.cos(angle + turn), y + size * Math.sin(angle + turn)];
    this.polyline([corner(2), corner(0), corner(-2)]);
  }

  private ground(): void {
    const { pen, scene, camera } = this;
    const { x, y, scale } = camera;
    const left = clamp(Math.floor(-x / scale), 0, scene.width);
    const top = clamp(Math.floor(-y / scale), 0, scene.height);
    const right = clamp(Math.ceil((camera.width - x) / scale), 0, scene.width);
    const bottom = clamp(Math.ceil((camera.height - y) / scale), 0, scene.height);
    const [columns, rows] = [right - left, bottom - top];
    pen.imageSmoothingEnabled = scale < 1;
    pen.drawImage(
      this.picture.ground,
      left,
      top,
      columns,
      rows,
      x + left * scale,
      y + top * scale,
      columns * scale,
      rows * scale,
    );
    pen.beginPath();
    pen.rect(x, y, scene.width * scale, scene.height * scale);
    if (scale >= 9) {
      for (let i = left; i < right; i++)
        this.polyline([this.spot([i - 0.5, top - 0.5]), this.spot([i - 0.5, bottom - 0.5])]);
      for (let j = top; j < bottom; j++)
        this.polyline([this.spot([left - 0.5, j - 0.5]), this.spot([right - 0.5, j - 0.5])]);
    }
    this.stroke(colour("lines"), 1);
    // Small cells share an arrow.
    const stride = Math.ceil(12 / scale);
    pen.beginPath();
    for (let j = top - (top % stride); j < bottom; j += stride) {
      for (let i = left - (left % stride); i < right; i += stride) this.floorSign([i, j], scale * stride);
    }
    this.stroke(colour("muted"), clamp(scale / 22, 1, 2.5));
  }

  /** Adds a cell's arrow or stairs to the path. Stairs are drawn as they lie at the time of the playback. */
  private floorSign(cell: Cell, size: number): void {
    const index = indexOf(this.scene, cell);
    const barred = this.scene.barred[index];
    const ground = this.scene.ground[index];
    if (ground >= Ground.uprightStairs) {
      const turns = Math.floor(
        ((this.picture.time ?? this.scene.rules.now) - this.scene.rules.now) * this.scene.rules.speed + 1e-6,
      );
      const isUpright = (ground === Ground.uprightStairs) === (turns % 2 === 0);
      const at = (across: number, along: number) =>
        this.spot(isUpright ? [cell[0] + across, cell[1] + along] : [cell[0] + along, cell[1] + across]);
      for (const side of [-0.22, 0.22]) this.polyline([at(side, -0.4), at(side, 0.4)]);
      for (const rung of [-0.24, 0, 0.24]) this.polyline([at(-0.22, rung), at(0.22, rung)]);
    } else if (barred && ground === Ground.floor) {
      const bit = (n: number) => (barred >> n) & 1;
      const [dx, dy] = [bit(2) - bit(0), bit(3) - bit(1)];
      if (dx || dy) this.chevron(this.spot(cell), Math.atan2(dy, dx), size * 0.26);
    }
  }

  /** Starts a path with a bow between two cells, and gives the heading at its end. */
  private bow(from: Cell, to: Cell): number {
    const [[ax, ay], [bx, by]] = [this.spot(from), this.spot(to)];
    const bend = (ax - bx || ay - by) > 0 ? -0.16 : 0.16;
    const [cx, cy] = [(ax + bx) / 2 + (by - ay) * bend, (ay + by) / 2 - (bx - ax) * bend];
    this.pen.beginPath();
    this.pen.moveTo(ax, ay);
    this.pen.quadraticCurveTo(cx, cy, bx, by);
    return Math.atan2(by - cy, bx - cx);
  }

  /** Of a link between floors, only the end on this one shows, with the name of the other. */
  private linkOrLift({ from, to, fromFloor, toFloor, oneWay }: Scene["links"][number]): void {
    const { scene } = this;
    if (fromFloor === toFloor) return this.link(toCell(scene, from), toCell(scene, to), oneWay);
    const leaves = fromFloor === scene.floor;
    const spot = this.spot(toCell(scene, leaves ? from : to));
    this.disc(spot, this.radius, colour("link"));
    this.glyph(spot, "link", this.radius * 1.35, colour("on-mark"));
    this.label(spot, leaves ? `to ${toFloor}` : `${oneWay ? "from" : "to"} ${fromFloor}`);
  }

  private link(from: Cell, to: Cell, isOneWay: boolean): void {
    const heading = this.bow(from, to);
    this.stroke(colour("link"), 1.5, [5, 5]);
    for (const end of [from, to]) {
      this.disc(this.spot(end), this.radius * 0.7, colour("floor"));
      if (isOneWay && end === to) this.chevron(this.spot(end), heading, this.radius * 0.35);
      this.stroke(colour("link"), 2);
    }
  }

  /** A walk keeps to its own right, so that a way there and back shows as two lines. */
  private lane(cells: Cell[], offset: number): Spot[] {
    const spots = cells.map((cell) => this.spot(cell));
    const normals = spots.slice(1).map(([x, y], i): Spot => {
      const length = Math.hypot(x - spots[i][0], y - spots[i][1]);
      return [(spots[i][1] - y) / length, (x - spots[i][0]) / length];
    });
    return spots.flatMap(([x, y], i) => {
      const [a, b] = [normals[i - 1] ?? normals[i], normals[i] ?? normals[i - 1]];
      if (!a) return [];
      const shifted = ([nx, ny]: Spot): Spot => [x + nx * offset, y + ny * offset];
      const mitre = 1 + a[0] * b[0] + a[1] * b[1];
      return mitre < 0.5 ? [shifted(a), shifted(b)] : [shifted([(a[0] + b[0]) / mitre, (a[1] + b[1]) / mitre])];
    });
  }

  private walk(
    moments: Pick<Moment, "cell" | "floor" | "isJump">[],
    ink: string,
    lane: number,
    dashes?: number[],
  ): void {
    const width = clamp(this.camera.scale * 0.09, 2.2, 4.5);
    const runs: Cell[][] = [];
    for (const [i, { cell, floor, isJump }] of moments.entries()) {
      if (floor !== this.scene.floor) continue;
      if (!i || moments[i - 1].floor !== floor) {
        runs.push([cell]);
        continue;
      }
      const run = runs[runs.length - 1];
      const last = run[run.length - 1];
      if (isJump) {
        this.bow(last, cell);
        this.stroke(ink, width, [0.1, 2 * width]);
        runs.push([cell]);
      } else if (Math.hypot(cell[0] - last[0], cell[1] - last[1]) > 1e-6) run.push(cell);
    }
    for (const run of runs) {
      // On a fine map every few cells will do, and the lane is smoother for it.
      const stride = Math.ceil(4 / this.camera.scale);
      const kept = run.filter((_, i) => i % stride === 0 || i === run.length - 1);
      const spots = this.lane(kept, width * (1.15 + 1.2 * (lane % 3)));
      this.pen.beginPath();
      this.polyline(spots);
      this.stroke(ink, width, dashes);
      if (!dashes) this.arrows(spots, ink, width);
    }
  }

  private arrows(spots: Spot[], ink: string, width: number): void {
    let since = 70;
    this.pen.beginPath();
    for (let i = 1; i < spots.length; i++) {
      const [dx, dy] = [spots[i][0] - spots[i - 1][0], spots[i][1] - spots[i - 1][1]];
      const middle: Spot = [spots[i][0] - dx / 2, spots[i][1] - dy / 2];
      if ((since += Math.hypot(dx, dy)) < 130 || !this.isInView(middle)) continue;
      this.chevron(middle, Math.atan2(dy, dx), width * 1.3);
      since = 0;
    }
    this.stroke(ink, width * 0.8);
  }

  private route(track: Track, index: number): void {
    const { time, isStale, report } = this.picture;
    const ink = colour(routeColour(index));
    this.pen.globalAlpha = isStale || time !== undefined || report?.trap || report?.route ? 0.28 : 1;
    this.walk(track.moments, ink, index);
    this.pen.globalAlpha = 1;
    if (time === undefined || isStale) return;
    const now = momentAt(track, time);
    this.walk([...track.moments.slice(0, now.past), ...(now.isJump ? [] : [now])], ink, index);
  }

  private vehicle(track: Track, index: number): void {
    if (this.picture.time === undefined || this.picture.isStale) return;
    const { cell, floor, battery } = momentAt(track, this.picture.time);
    if (floor !== this.scene.floor) return;
    const [x, y] = this.spot(cell);
    this.disc([x, y], this.radius * 1.15, colour("floor"));
    this.disc([x, y], this.radius * 0.75, colour(routeColour(index)));
    this.glyph([x, y], "vehicle", this.radius, colour("on-mark"));
    this.pen.beginPath();
    const share = track.full ? clamp(battery / track.full, 0, 1) : 1;
    this.pen.arc(x, y, this.radius, -Math.PI / 2, Math.PI * (2 * share - 0.5));
    this.stroke(colour(share < 0.25 ? "bad" : "good"), this.radius * 0.22);
  }

  private points(): void {
    const { scene, picture } = this;
    const isKey = (point: ScenePoint) => point.kind === "prize" && !!point.key && point.value === 0;
    const whole = scene.building ?? scene;
    const inks = keyColours([
      ...doorKeys(whole),
      ...whole.points.flatMap((point) => (isKey(point) && point.key) || []),
    ]);
    const visits = new Map<string | undefined, { number?: number; route: number }>();
    picture.tracks.forEach(({ stops }, route) => {
      for (const stop of stops) if (stop.number) visits.set(stop.name, { number: stop.number, route });
    });
    for (const { point, spot } of this.pointsInView()) {
      const keyInk = inks.get(point.key ?? "");
      const visit = point.kind === "prize" ? visits.get(point.name) : undefined;
      if (point.kind !== "prize" || isKey(point)) this.mark(point, spot, keyInk);
      else this.prize(point, spot, !!visit || !picture.tracks.length, keyInk);
      if (visit && this.radius >= 7) {
        const corner: Spot = [spot[0] + this.radius * 0.9, spot[1] - this.radius * 0.9];
        const size = Math.max(6.5, this.radius * 0.48);
        this.disc(corner, size, colour(routeColour(visit.route)));
        this.stroke(colour("floor"), 1.5);
        this.text(corner, `${visit.number}`, size * 1.25, colour("on-mark"));
      }
    }
  }

  private pointsInView(): { point: ScenePoint; spot: Spot }[] {
    return this.scene.points
      .map((point) => ({ point, spot: this.spot(toCell(this.scene, point.at)) }))
      .filter(({ spot }) => this.isInView(spot))
      .sort((a, b) => LAYERS.indexOf(a.point.kind) - LAYERS.indexOf(b.point.kind));
  }

  private names(): void {
    const { scene } = this;
    const points = this.pointsInView();
    if (points.length > MOST_LABELS) return;
    for (const { point, spot } of points) {
      const name = point.vehicle ?? point.name ?? "";
      if (name && (point.vehicle || scene.isTable || (scene.hasFrame && name.length > 1))) this.label(spot, name);
    }
  }

  private mark({ kind, vehicle }: ScenePoint, spot: Spot, keyInk?: string): void {
    const own = this.scene.vehicles.findIndex(({ name }) => name === vehicle);
    const ink = keyInk ?? colour(own >= 0 ? routeColour(own) : kind);
    if (kind === "door") {
      const half = Math.max(this.radius * 0.8, this.camera.scale * 0.44);
      this.pen.beginPath();
      this.pen.roundRect(spot[0] - half, spot[1] - half, 2 * half, 2 * half, half / 4);
      this.pen.fillStyle = ink;
      this.pen.fill();
    } else {
      this.disc(spot, this.radius, ink);
      this.stroke(colour("floor"), 1.5);
    }
    this.glyph(spot, kind === "prize" ? "key" : kind, this.radius * 1.35, keyInk ? "#fff" : colour("on-mark"));
  }

  /** A prize shows its value. It is hollow if it is left out, and ringed if it is required. */
  private prize({ value = 1, required, done }: ScenePoint, spot: Spot, isTaken: boolean, keyInk?: string): void {
    const isFilled = isTaken && !done;
    this.disc(spot, this.radius * 0.92, colour(isFilled ? "prize" : "floor"));
    this.stroke(keyInk ?? colour(done ? "muted" : "prize-edge"), keyInk ? 2.5 : 1.5, isFilled ? [] : [3, 3]);
    if (required) {
      this.disc(spot, this.radius * 1.15);
      this.stroke(colour("ink"), 1.5);
    }
    const text = done ? "✓" : number(value);
    if (this.radius >= 7)
      this.text(spot, text, this.radius * Math.min(1, 2.3 / text.length), isFilled ? "#2b1d00" : colour("muted"));
  }

  /** A name that would cover another is left out. */
  private label([x, y]: Spot, name: string, side: "above" | "below" = "below"): void {
    const text = name.length > 24 ? `${name.slice(0, 23)}…` : name;
    const size = this.camera.width < 500 ? 9 : 11;
    this.pen.font = `600 ${size}px ${FONT}`;
    const half = this.pen.measureText(text).width / 2 + 4;
    const gap = this.radius * 1.15 + 2;
    const top = side === "below" ? y + gap : y - gap - size - 4;
    const box = { left: x - half, right: x + half, top, bottom: top + size + 4 };
    if (this.labelled.some((other) => overlap(other, box))) return;
    this.labelled.push(box);
    this.pen.beginPath();
    this.pen.roundRect(box.left, top, 2 * half, size + 4, 4);
    this.pen.fillStyle = colour("label");
    this.pen.fill();
    this.text([x, top + size / 2 + 2], text, size, colour("ink"));
  }

  /** The par's route, and the walk into the trap. */
  private auditedWalks({ route, trap }: Report): void {
    const along = (path: Position[], floors: (string | undefined)[] = []) => {
      const cells = path.map((position) => toCell(this.scene, position));
      const gap = ([x, y]: Cell, i: number) => Math.hypot(x - cells[i - 1][0], y - cells[i - 1][1]);
      return cells.map((cell, i) => ({ cell, floor: floors[i], isJump: i > 0 && gap(cell, i) > 1.5 }));
    };
    if (route && this.picture.time === undefined) this.walk(along(route.path, floorsAlong(route)), colour("good"), 1);
    if (trap) this.walk(along(trap.path, trap.floors), colour("bad"), 0, [7, 8]);
  }

  private findings({ par, route, trap, unreachable }: Report): void {
    const { scene } = this;
    const spotOf = (at?: Position, floor?: string) => at && floor === scene.floor && this.spot(toCell(scene, at));
    const ring = (spot: Spot) => {
      this.disc(spot, this.radius * 1.25);
      this.stroke(colour("bad"), 3);
    };
    const cause = trap && spotOf(trap.why.at, trap.why.floor);
    const reason = trap?.why.kind && TRAP_REASONS[trap.why.kind];
    if (cause && reason) {
      ring(cause);
      this.label(cause, reason, "above");
    }
    const end = trap && spotOf(trap.path.at(-1), trap.floors?.at(-1));
    if (end) {
      this.disc(end, this.radius * 0.85, colour("bad"));
      this.stroke(colour("floor"), 2);
      this.glyph(end, "trap", this.radius * 1.3, colour("on-mark"));
      this.label(end, "stuck here");
    }
    for (const { point, spot } of this.pointsInView()) {
      if (point.kind !== "prize" || !unreachable.includes(point.name ?? "")) continue;
      ring(spot);
      this.label(spot, "never taken");
    }
    const last = route?.stops.at(-1);
    const finish = spotOf(last?.at, last?.floor);
    if (route && finish) this.label(finish, `par ${par === null ? "at most " : ""}${duration(scene, route.time)}`);
  }

  private outline({ left, top, right, bottom }: Box): void {
    const { scale } = this.camera;
    const [x, y] = this.spot([(left + right) / 2, (top + bottom) / 2]);
    const least = left === right && top === bottom ? 2.5 * this.radius : 0;
    const [width, height] = [Math.max(least, (right - left + 1) * scale), Math.max(least, (bottom - top + 1) * scale)];
    this.pen.beginPath();
    this.pen.roundRect(x - width / 2, y - height / 2, width, height, 3);
    this.stroke(colour("floor"), 4);
    this.stroke(colour("accent"), 2);
  }
}
