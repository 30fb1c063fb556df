/** The map on the page: its camera, and the pointers and keys that work it. */
import type { Scene } from "../module/types";
import { boxOf, clamp, Ground, indexOf, isOnMap, isSame, ontoMap, toCell, toPosition, type Cell } from "./cells";
import { byId } from "./dom";
import { fitted, groundImage, paint, type Camera, type Picture } from "./paint";
import { onThemeChange } from "./palette";
import { number } from "./times";

/** What the chosen tool does with the map. */
export interface Hand {
  /** False leaves the drag to pan the map. `reach` is how many cells a mark covers. */
  press(cell: Cell, reach: number): boolean;
  drag(cell: Cell): void;
  release(cell: Cell): void;
  /** Enter, at the keyboard's cursor. */
  enter(cell: Cell): void;
  erase(cell: Cell): void;
  cancel(): void;
  preview(cursor?: Cell): Pick<Picture, "outlines" | "tether">;
}

type Layers = Pick<Picture, "tracks" | "isStale" | "time" | "report">;

const GROUND_NAMES = ["floor", "wall", "unexplored", "keep-out", "margin", "upright stairs", "level stairs"];
const STEPS: Record<string, Cell> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PICTURE_SIZE = 1000;

function describeCell(scene: Scene, cell: Cell): string {
  const index = indexOf(scene, cell);
  const words = scene.points
    .filter((point) => isSame(toCell(scene, point.at), cell))
    .map(({ kind, name, vehicle }) =>
      [kind, name !== kind && name, vehicle && `of ${vehicle}`].filter(Boolean).join(" "),
    );
  if (scene.isTable) return words.join(", ");
  if (!words.length || scene.ground[index] !== Ground.floor) words.push(GROUND_NAMES[scene.ground[index]]);
  if (scene.costs[index] > 1) words.push(`cost ${number(scene.costs[index])}`);
  if (scene.barred[index]) words.push("one-way");
  return `[${toPosition(scene, cell).map(number).join(", ")}] ${words.join(", ")}`;
}

/** Fixes the height of an element and of all before it, so that no new text moves it; or frees them again. */
function holdStill(last: HTMLElement | null, isHeld: boolean): void {
  for (let part = last; part; part = part.previousElementSibling as HTMLElement | null) {
    const height = `${part.getBoundingClientRect().height}px`;
    part.style.minHeight = part.style.maxHeight = isHeld ? height : "";
    part.style.overflow = isHeld ? "hidden" : "";
  }
}

export class MapView {
  private canvas = byId<HTMLCanvasElement>("map");
  private camera: Camera = { x: 0, y: 0, scale: 1, width: 0, height: 0 };
  private base?: Pick<Picture, "scene" | "ground">;
  private layers: Layers = { tracks: [] };
  private cursor?: Cell;
  /** Where the keyboard left the cursor, and finds it again. */
  private lastStep?: Cell;
  private isFitted = true;
  private frame = 0;
  private pointers = new Map<number, PointerEvent>();
  private gesture: "pan" | "tool" = "pan";
  /** A touch acts only once it is plain that no second finger follows. */
  private firstTouch?: PointerEvent;

  constructor(private hand: Hand) {
    const { canvas } = this;
    new ResizeObserver(() => this.resize()).observe(canvas);
    onThemeChange(() => this.setScene(this.base?.scene));
    canvas.onpointerdown = (event) => this.down(event);
    canvas.onpointermove = (event) => this.move(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.up(event);
    canvas.onpointerleave = canvas.onblur = () => this.point(undefined);
    canvas.onfocus = () => canvas.matches(":focus-visible") && this.step([0, 0]);
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.onkeydown = (event) => this.key(event);
    canvas.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    byId("zoom-in").onclick = () => this.zoom(1.5);
    byId("zoom-out").onclick = () => this.zoom(1 / 1.5);
    byId("zoom-fit").onclick = () => this.fit();
  }

  setScene(scene?: Scene): void {
    const old = this.base?.scene;
    if (!scene) this.lastStep = undefined;
    this.base = scene && { scene, ground: groundImage(scene) };
    if (scene?.width !== old?.width || scene?.height !== old?.height) this.fit();
    this.point(scene && this.cursor && ontoMap(scene, this.cursor), this.canvas.matches(":focus-visible"));
  }

  show(layers: Partial<Layers> = {}): void {
    Object.assign(this.layers, layers);
    this.frame ||= requestAnimationFrame(() => this.draw());
  }

  fit(): void {
    if (this.base) this.camera = fitted(this.base.scene, this.camera.width, this.camera.height);
    this.isFitted = true;
    this.show();
  }

  /** The whole map with its whole routes, as a PNG. */
  async picture(): Promise<Blob | null> {
    if (!this.base) return null;
    const { scene } = this.base;
    const scale = Math.min(64, PICTURE_SIZE / Math.max(scene.width, scene.height));
    const camera = fitted(scene, Math.ceil(scene.width * scale) + 48, Math.ceil(scene.height * scale) + 48);
    const canvas = document.createElement("canvas");
    this.render(canvas, camera, 2, { ...this.base, ...this.layers, time: undefined });
    return new Promise((resolve) => canvas.toBlob(resolve));
  }

  private render(canvas: HTMLCanvasElement, camera: Camera, density: number, picture?: Picture): void {
    const [width, height] = [Math.round(camera.width * density), Math.round(camera.height * density)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = canvas.getContext("2d");
    pen?.setTransform(density, 0, 0, density, 0, 0);
    pen?.clearRect(0, 0, camera.width, camera.height);
    if (pen && picture) paint(pen, camera, picture);
  }

  private draw(): void {
    this.frame = 0;
    const { outlines = [], tether } = this.hand.preview(this.cursor);
    if (this.cursor && !this.base?.scene.isTable) outlines.push(boxOf(this.cursor));
    this.render(
      this.canvas,
      this.camera,
      devicePixelRatio,
      this.base && { ...this.base, ...this.layers, outlines, tether },
    );
  }

  private resize(): void {
    const { width, height } = this.canvas.getBoundingClientRect();
    Object.assign(this.camera, { width, height });
    if (this.isFitted) this.fit();
    this.draw();
  }

  /** Some of the map always stays in view. */
  private pan(dx: number, dy: number): void {
    const { camera, base } = this;
    if (!base) return;
    camera.x = clamp(camera.x + dx, 40 - base.scene.width * camera.scale, camera.width - 40);
    camera.y = clamp(camera.y + dy, 40 - base.scene.height * camera.scale, camera.height - 40);
    this.isFitted = false;
    this.show();
  }

  private zoom(factor: number, x = this.camera.width / 2, y = this.camera.height / 2): void {
    const { camera, base } = this;
    if (!base) return;
    const scale = clamp(camera.scale * factor, fitted(base.scene, camera.width, camera.height).scale / 2, 160);
    const growth = scale / camera.scale - 1;
    camera.scale = scale;
    this.pan((camera.x - x) * growth, (camera.y - y) * growth);
  }

  private wheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    this.zoom(Math.exp(-clamp(pixels * (event.ctrlKey ? 0.01 : 0.002), -0.5, 0.5)), ...this.place(event));
  }

  private place({ clientX, clientY }: MouseEvent): [number, number] {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  private cellAt(event: MouseEvent): Cell {
    const [x, y] = this.place(event);
    return [Math.floor((x - this.camera.x) / this.camera.scale), Math.floor((y - this.camera.y) / this.camera.scale)];
  }

  /** Puts the cursor on a cell, or takes it away. Only the keyboard's moves are read aloud. */
  private point(cell?: Cell, isSpoken = false): void {
    const scene = this.base?.scene;
    this.cursor = scene && cell && isOnMap(scene, cell) ? cell : undefined;
    const text = scene && this.cursor ? describeCell(scene, this.cursor) : "";
    byId("readout").textContent = text;
    if (isSpoken) byId("spoken").textContent = text;
    this.show();
  }

  private press(event: PointerEvent): void {
    const cell = this.cellAt(event);
    const isOn = this.base && event.button === 0 && isOnMap(this.base.scene, cell);
    this.gesture = isOn && this.hand.press(cell, Math.floor(12 / this.camera.scale)) ? "tool" : "pan";
    this.firstTouch = undefined;
  }

  private down(event: PointerEvent): void {
    this.canvas.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, event);
    holdStill(this.canvas.parentElement, true);
    if (this.pointers.size > 1) {
      if (this.gesture === "tool") this.hand.cancel();
      this.firstTouch = undefined;
      this.gesture = "pan";
    } else if (event.pointerType === "touch") this.firstTouch = event;
    else this.press(event);
    this.show();
  }

  private move(event: PointerEvent): void {
    const distance = (a: PointerEvent, b: PointerEvent) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    const last = this.pointers.get(event.pointerId);
    if (!last || !this.base) return this.point(this.cellAt(event));
    if (this.firstTouch && distance(this.firstTouch, event) < 10) return;
    if (this.firstTouch) this.press(this.firstTouch);
    this.pointers.set(event.pointerId, event);
    if (this.gesture === "tool") {
      const cell = ontoMap(this.base.scene, this.cellAt(event));
      this.hand.drag(cell);
      return this.point(cell);
    }
    const other = [...this.pointers.values()].find((pointer) => pointer !== event);
    if (other) this.zoom(distance(event, other) / (distance(last, other) || 1), ...this.place(other));
    else this.pan(event.clientX - last.clientX, event.clientY - last.clientY);
  }

  private up(event: PointerEvent): void {
    if (!this.pointers.delete(event.pointerId)) return;
    if (event.type === "pointercancel") this.hand.cancel();
    else {
      if (this.firstTouch) this.press(this.firstTouch);
      if (this.gesture === "tool" && this.base) this.hand.release(ontoMap(this.base.scene, this.cellAt(event)));
    }
    this.firstTouch = undefined;
    this.gesture = "pan";
    holdStill(this.canvas.parentElement, this.pointers.size > 0);
    this.show();
  }

  /** Moves the cursor, which begins on the start, and keeps it in view. */
  private step([dx, dy]: Cell): void {
    if (!this.base) return;
    const { scene } = this.base;
    const { camera } = this;
    const start = scene.points.find((point) => point.kind === "start");
    const home = start ? toCell(scene, start.at) : [scene.width >> 1, scene.height >> 1];
    const [x, y] = this.cursor ?? this.lastStep ?? home;
    const cell = ontoMap(scene, [x + dx, y + dy]);
    if (dx || dy) this.lastStep = cell;
    const [px, py] = [camera.x + (cell[0] + 0.5) * camera.scale, camera.y + (cell[1] + 0.5) * camera.scale];
    if (!this.isFitted) this.pan(clamp(px, 40, camera.width - 40) - px, clamp(py, 40, camera.height - 40) - py);
    this.point(cell, true);
  }

  private key(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { key } = event;
    const stride = event.shiftKey ? 10 : 1;
    if (key in STEPS) this.step([STEPS[key][0] * stride, STEPS[key][1] * stride]);
    else if ((key === "Enter" || key === " ") && this.cursor) this.hand.enter(this.cursor);
    else if ((key === "Delete" || key === "Backspace") && this.cursor) this.hand.erase(this.cursor);
    else if (key === "Escape") this.hand.cancel();
    else if (key === "+" || key === "=") this.zoom(1.5);
    else if (key === "-") this.zoom(1 / 1.5);
    else if (key === "0") this.fit();
    else return;
    event.preventDefault();
    this.show();
  }
}
