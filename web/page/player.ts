/** Plays the routes back, over a chart of the battery, and lists their stops. */
import type { Scene } from "../module/types";
import { button, byId, make } from "./dom";
import { icon } from "./icons";
import { colour, onThemeChange, routeColour } from "./palette";
import { charge, number, reading } from "./times";
import { momentAt, type Track } from "./tracks";

const MOST_ROWS = 1000;
const SLIDER_STEPS = 1000;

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

  constructor(private onTime: (time?: number) => void) {
    byId("play").onclick = () => (this.frame ? this.pause() : this.play());
    this.slider.oninput = () =>
      this.jump(this.begin + ((this.end - this.begin) * this.slider.valueAsNumber) / SLIDER_STEPS);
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
    this.listStops();
    this.drawChart();
    this.jump(undefined);
  }

  private jump(time?: number): void {
    this.pause();
    this.seek(time);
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
    this.slider.ariaValueText = `time ${clock}, battery ${byId("level").textContent}`;
    for (const { row, arrive } of this.rows) row.classList.toggle("ahead", time !== undefined && arrive > time + 1e-9);
    this.onTime(time);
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
        const cells = [
          [badge],
          [name, make("span", { className: "hint" }, value ? ` +${number(value)}` : "")],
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
    const { chart, tracks, begin, end } = this;
    const { width, height } = chart.getBoundingClientRect();
    Object.assign(chart, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const pen = chart.getContext("2d");
    if (!pen) return;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.lineJoin = "round";
    pen.lineWidth = 1.5;
    const x = (time: number) => (width * (time - begin)) / (end - begin || 1);
    for (const [index, { moments, stops, full }] of tracks.entries()) {
      pen.strokeStyle = pen.fillStyle = colour(routeColour(index));
      pen.beginPath();
      for (const { time, battery } of moments)
        pen.lineTo(x(time), height - 1 - (height - 4) * (full ? battery / full : 1));
      pen.stroke();
      pen.lineTo(x(moments[moments.length - 1].time), height);
      pen.lineTo(0, height);
      pen.globalAlpha = 0.12;
      pen.fill();
      pen.globalAlpha = 1;
      pen.fillStyle = colour("prize");
      for (const stop of stops)
        if (stop.number) pen.fillRect(x(stop.arrive) - 1.5, height - 6, x(stop.depart) - x(stop.arrive) + 3, 6);
    }
  }
}
