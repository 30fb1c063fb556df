/** Plays the routes back, over a chart of the battery, and lists their stops. */
import type { Scene } from "../module/types";
import { clamp } from "./cells";
import { drawChart, scaleOf } from "./chart";
import { button, byId, make } from "./dom";
import { icon } from "./icons";
import { onThemeChange, routeColour } from "./palette";
import { charge, number, reading } from "./times";
import { momentAt, type Track } from "./tracks";

const MOST_ROWS = 1000;
const SLIDER_STEPS = 1000;
/** On a long route an arrow key takes several steps, so that it is crossed in about so many presses. */
const MOST_PRESSES = 200;
const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

export class Player {
  private scene?: Scene;
  private tracks: Track[] = [];
  private begin = 0;
  private end = 0;
  /** Nothing until the playback is first used. */
  private time?: number;
  private frame = 0;
  private rows: { row: HTMLElement; arrive: number }[] = [];
  private slider = byId<HTMLInputElement>("time");
  private chart = byId<HTMLCanvasElement>("chart");

  constructor(private onTime: (time: number | undefined, floors: (string | undefined)[]) => void) {
    byId("play").onclick = () => (this.frame ? this.pause() : this.play());
    this.slider.oninput = () =>
      this.jump(this.begin + ((this.end - this.begin) * this.slider.valueAsNumber) / SLIDER_STEPS);
    this.slider.onkeydown = (event) => this.step(event);
    new ResizeObserver(() => this.drawChart()).observe(this.chart);
    onThemeChange(() => this.drawChart());
    this.set(undefined, []);
  }

  set(scene: Scene | undefined, tracks: Track[]): void {
    this.scene = scene;
    this.tracks = tracks;
    this.begin = scene?.rules.now ?? 0;
    this.end = Math.max(this.begin, ...tracks.map(({ stops }) => stops[stops.length - 1].depart));
    this.slider.disabled = byId<HTMLButtonElement>("play").disabled = !tracks.length;
    byId("scale").replaceChildren(...scaleOf(scene, tracks).map((level) => make("span", {}, level)));
    this.listStops();
    this.drawChart();
    this.jump(undefined);
  }

  private jump(time?: number): void {
    this.pause();
    this.seek(time);
  }

  /** A step is the time to cross a cell of plain floor; a whole second at least, where the clock shows no less. */
  private step(event: KeyboardEvent): void {
    const { scene, begin, end } = this;
    const way = ARROWS[event.key];
    if (!scene || !way || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const pace = scene.isTable ? 1 : Math.hypot(...scene.axes.column) / scene.rules.speed;
    const step = scene.timeStyle === "plain" ? pace : Math.ceil(pace);
    const stride = step * Math.max(1, Math.floor((end - begin) / step / MOST_PRESSES));
    const strides = ((this.time ?? begin) - begin) / stride;
    this.jump(clamp(begin + way * (Math.floor(way * strides + 1e-6) + 1) * stride, begin, end));
  }

  private pause(): void {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.showButton("play", "Play");
  }

  private showButton(name: "play" | "pause", label: string): void {
    byId("play").replaceChildren(icon(name));
    byId("play").ariaLabel = byId("play").title = label;
  }

  /** A playback takes from 3 to 15 seconds, by the length of the route. */
  private play(): void {
    const seconds = Math.min(15, 3 + Math.max(...this.tracks.map((track) => track.moments.length)) / 7);
    const from = this.time === undefined || this.time >= this.end ? this.begin : this.time;
    const began = performance.now();
    const tick = () => {
      const time = from + ((this.end - this.begin) * (performance.now() - began)) / 1000 / seconds;
      if (time >= this.end) return this.jump(this.end);
      this.seek(time);
      this.frame = requestAnimationFrame(tick);
    };
    this.showButton("pause", "Pause");
    tick();
  }

  private seek(time?: number): void {
    const { scene, tracks } = this;
    const now = time ?? this.begin;
    this.time = time;
    this.slider.valueAsNumber = (SLIDER_STEPS * (now - this.begin)) / (this.end - this.begin || 1);
    const tidy = (value: number) => (scene?.timeStyle === "plain" && this.frame ? Math.round(value) : value);
    const levels = tracks.flatMap((track) =>
      scene && track.full ? charge(scene, tidy(Math.max(0, momentAt(track, now).battery)), track.full) : [],
    );
    const clock = scene && tracks.length ? reading(scene, tidy(now)) : "–";
    byId("clock").textContent = clock;
    byId("level").textContent = levels.slice(0, 3).join(" · ") || (tracks.length ? "endless" : "–");
    const queueing = tracks
      .filter(({ stops }) => stops.some(({ queue, arrive, depart }) => queue && arrive <= now && now < depart))
      .map(({ vehicle }) => `, ${vehicle} queues`);
    this.slider.ariaValueText = `time ${clock}, battery ${byId("level").textContent}${queueing.join("")}`;
    for (const { row, arrive } of this.rows) row.classList.toggle("ahead", time !== undefined && arrive > time + 1e-9);
    this.onTime(time, time === undefined ? [] : tracks.map((track) => momentAt(track, time).floor));
  }

  private listStops(): void {
    const { scene, tracks } = this;
    const values = new Map(
      scene?.points.filter((point) => point.kind === "prize").map((point) => [point.name, point.value]),
    );
    const body: HTMLElement[] = [];
    const wide = (text: string) => make("tr", {}, make("th", { colSpan: 5, scope: "rowgroup" }, text));
    this.rows = [];
    for (const [index, { vehicle, stops, full }] of tracks.entries()) {
      if (vehicle) body.push(wide(`Vehicle ${vehicle}`));
      for (const stop of stops.slice(0, MOST_ROWS - this.rows.length)) {
        if (!scene) break;
        const badge = make("span", { className: stop.number ? "badge" : "" }, `${stop.number ?? ""}`);
        badge.style.background = `var(--${routeColour(index)})`;
        const name = button(
          `${stop.queue ? "queue" : stop.kind} ${stop.name === stop.kind ? "" : (stop.name ?? "")}`,
          () => this.jump(stop.depart),
          "plain",
        );
        const value = stop.number ? values.get(stop.name) : 0;
        const floor = stop.to?.floor ? ` to ${stop.to.floor}` : stop.floor ? ` on ${stop.floor}` : "";
        const cells = [
          [badge],
          [name, make("span", { className: "hint" }, (value ? ` +${number(value)}` : "") + floor)],
          [reading(scene, stop.arrive)],
          [stop.depart > stop.arrive ? reading(scene, stop.depart) : ""],
          [stop.battery === null ? "" : charge(scene, stop.battery, full ?? 0)],
        ];
        const row = make("tr", {}, ...cells.map((content) => make("td", {}, ...content)));
        body.push(row);
        this.rows.push({ row, arrive: stop.arrive });
      }
    }
    if (this.rows.length === MOST_ROWS) body.push(wide("The saved plan has the rest."));
    byId("stop-rows").replaceChildren(...body);
    const taken = new Set(tracks.flatMap((track) => track.stops.flatMap((stop) => (stop.number ? stop.name : []))));
    const left = scene?.points.filter(({ kind, name, done }) => kind === "prize" && !done && !taken.has(name)) ?? [];
    const names =
      left
        .slice(0, 30)
        .map((point) => point.name)
        .join(", ") + (left.length > 30 ? ` and ${left.length - 30} more` : "");
    byId("left-out").textContent = !tracks.length ? "No route to show." : left.length ? `Left out: ${names}.` : "";
  }

  private drawChart(): void {
    drawChart(this.chart, this.tracks, this.begin, this.end);
  }
}
