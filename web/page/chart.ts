/** The chart under the map: each battery over time, with the visits and the queues. */
import type { Scene } from "../module/types";
import { colour, routeColour } from "./palette";
import { charge } from "./times";
import type { Track } from "./tracks";

/** In CSS pixels: the room above a full battery, the height of a visit's mark, and the spacing of a queue's stripes. */
const [HEADROOM, VISIT, STRIPE] = [3, 6, 6];

export function drawChart(canvas: HTMLCanvasElement, tracks: Track[], begin: number, end: number): void {
  const { width, height } = canvas.getBoundingClientRect();
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.lineJoin = "round";
  pen.lineWidth = 1.5;
  const x = (time: number) => (width * (time - begin)) / (end - begin || 1);
  const y = (share: number) => height - 1 - (height - 1 - HEADROOM) * share;
  for (const [index, { moments, stops, full }] of tracks.entries()) {
    pen.strokeStyle = pen.fillStyle = colour(routeColour(index));
    pen.beginPath();
    for (const { time, battery } of moments) pen.lineTo(x(time), y(full ? battery / full : 1));
    pen.stroke();
    pen.lineTo(x(moments[moments.length - 1].time), height);
    pen.lineTo(x(moments[0].time), height);
    pen.globalAlpha = 0.12;
    pen.fill();
    pen.globalAlpha = 1;
    for (const { queue, number, arrive, depart } of stops) {
      if (queue) drawQueue(pen, x(arrive), x(depart), height);
      pen.fillStyle = colour("prize");
      if (number) pen.fillRect(x(arrive) - 1.5, height - VISIT, x(depart) - x(arrive) + 3, VISIT);
    }
  }
}

/** Stripes in the pen's colour, and the word if it fits. */
function drawQueue(pen: CanvasRenderingContext2D, left: number, right: number, height: number): void {
  pen.save();
  pen.beginPath();
  pen.rect(left, 0, Math.max(2, right - left), height);
  pen.clip();
  pen.beginPath();
  for (let x = left - height; x < right; x += STRIPE) {
    pen.moveTo(x, height);
    pen.lineTo(x + height, 0);
  }
  pen.globalAlpha = 0.4;
  pen.stroke();
  pen.globalAlpha = 1;
  pen.font = "600 11px system-ui, sans-serif";
  pen.textAlign = "center";
  pen.fillStyle = colour("ink");
  if (pen.measureText("queue").width < right - left) pen.fillText("queue", (left + right) / 2, 13);
  pen.restore();
}

/** What the chart's top and bottom stand for. Each battery is drawn as a share of its own size. */
export function scaleOf(scene: Scene | undefined, tracks: Track[]): string[] {
  const sizes = new Set(tracks.flatMap(({ full }) => full ?? []));
  const [full] = sizes;
  if (!scene || !full) return [];
  return sizes.size > 1 ? ["100%", "0%"] : [charge(scene, full, full), charge(scene, 0, full)];
}
