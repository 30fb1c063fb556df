/** The map shows one floor of a building at a time. */
import type { Scene } from "../module/types";
import { button, byId } from "./dom";

/** One floor, as a scene of its own. A scene without floors is its own view, and has neither key. */
export interface View extends Scene {
  floor?: string;
  building?: Scene;
}

function cut(building: Scene, { name, left, ...shape }: Scene["floors"][number]): View {
  const crop = <Cells extends Uint8Array | Float32Array>(all: Cells) => {
    const own = all.slice(0, shape.width * shape.height) as Cells;
    for (let y = 0, from = left; y < shape.height; y++, from += building.width)
      own.set(all.subarray(from, from + shape.width), y * shape.width);
    return own;
  };
  return {
    ...building,
    ...shape,
    ground: crop(building.ground),
    costs: crop(building.costs),
    barred: crop(building.barred),
    points: building.points.filter((point) => point.floor === name),
    links: building.links.filter((link) => link.fromFloor === name || link.toFloor === name),
    floor: name,
    building,
  };
}

const cuts = new WeakMap<Scene, View[]>();

/** The floor of that name, or else the first. */
export function viewOf(scene: Scene, floor?: string): View {
  const views = cuts.get(scene) ?? scene.floors.map((own) => cut(scene, own));
  cuts.set(scene, views);
  return views.find((view) => view.floor === floor) ?? views[0] ?? scene;
}

/** The buttons that choose the floor. */
export class FloorSwitch {
  view?: View;
  private bar = byId("floors");

  constructor(private onSwitch: (view: View) => void) {}

  /** Stays on the same floor if the scene has it. */
  setScene(scene?: Scene): View | undefined {
    this.view = scene && viewOf(scene, this.view?.floor);
    this.bar.replaceChildren(...(scene?.floors ?? []).map(({ name }) => button(name, () => this.choose(name))));
    this.bar.hidden = !scene?.floors.length;
    this.markChosen();
    return this.view;
  }

  /** Goes to the first of these floors, unless one of them is shown. */
  follow(floors: (string | undefined)[]): void {
    if (floors.length && !floors.includes(this.view?.floor)) this.choose(floors[0]);
  }

  private choose(floor?: string): void {
    if (!this.view?.building) return;
    this.view = viewOf(this.view.building, floor);
    this.markChosen();
    this.onSwitch(this.view);
  }

  private markChosen(): void {
    for (const choice of this.bar.children) choice.ariaPressed = `${choice.textContent === this.view?.floor}`;
  }
}
