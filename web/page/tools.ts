/** The tool bar, and what each tool makes of presses and drags. */
import type { ScenePoint } from "../module/types";
import { boxOf, doorKeys, isSame, line, pointNear, toCell, type Cell } from "./cells";
import { button, byId, labelled, make, notify } from "./dom";
import { Refusal } from "./draft";
import type { Edit } from "./edit";
import type { View } from "./floors";
import { icon, type IconName } from "./icons";
import type { Hand } from "./map";
import { KEY_COLOURS } from "./palette";
import { pointFields } from "./point";
import { copyValues } from "./typing";

/** What the tools and fields need of the page. */
export interface Workbench {
  scene(): View | undefined;
  /** The text cannot be read, so the scene is that of an earlier one. */
  isOutdated(): boolean;
  /** An edit of the present text that is only looked at. Nothing if the text cannot be edited. */
  peek(): Edit | undefined;
  /** Says whether the text changed. `continues` joins it to the last step of the history. */
  edit(change: (edit: Edit) => void, continues?: boolean): boolean;
}

interface Tool {
  label: string;
  shortcut: string;
  hint: string;
  /** A brush acts on each cell that it crosses, but is a box on a map from a file. A box and a pair have two ends. */
  gesture: "brush" | "box" | "pair" | "point";
  options?: () => HTMLElement[];
  act(edit: Edit, from: Cell, to: Cell): void;
}

const TABLE_HINT = "A table of times has no map, so its places are set round a ring. Edit it in the text.";
const DIRECTIONS: Record<string, Cell> = { right: [1, 0], down: [0, 1], left: [-1, 0], up: [0, -1] };

const numberInput = (value: number, min: number) =>
  make("input", { type: "number", value: `${value}`, min: `${min}`, step: "any" });
const choice = (...names: string[]) => make("select", {}, ...names.map((name) => new Option(name)));

function numberIn(input: HTMLInputElement): number {
  if (input.valueAsNumber >= Number(input.min)) return input.valueAsNumber;
  throw new Refusal(`${input.labels?.[0].textContent} must be a number, ${input.min} or more.`);
}

const cost = numberInput(3, 1);
const value = numberInput(5, 0);
const linkTime = numberInput(1, 0);
const linkKind = choice("both ways", "one way", "teleporter");
const direction = choice("as dragged", ...Object.keys(DIRECTIONS));
const key = choice(...Object.keys(KEY_COLOURS));

function heading(from: Cell, to: Cell): Cell {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  return DIRECTIONS[direction.value] ?? (Math.abs(dx) >= Math.abs(dy) ? [dx < 0 ? -1 : 1, 0] : [0, Math.sign(dy)]);
}

const TOOLS = {
  select: {
    label: "Select",
    shortcut: "v",
    gesture: "pair",
    hint: "Drag a point to move it, or pick a tool and draw. The route follows.",
    act: () => undefined,
  },
  wall: {
    label: "Wall",
    shortcut: "w",
    gesture: "brush",
    hint: "Drag to draw walls.",
    act: (edit, from, to) => edit.wall(boxOf(from, to)),
  },
  floor: {
    label: "Erase",
    shortcut: "e",
    gesture: "brush",
    hint: "Drag to leave plain floor.",
    act: (edit, from, to) => edit.floor(boxOf(from, to)),
  },
  slow: {
    label: "Slow",
    shortcut: "m",
    gesture: "box",
    hint: "Drag a box of slow floor.",
    options: () => [labelled("Cost", cost)],
    act: (edit, from, to) => edit.slow(boxOf(from, to), numberIn(cost)),
  },
  oneWay: {
    label: "One-way",
    shortcut: "o",
    gesture: "box",
    hint: "Drag along a lane.",
    options: () => [labelled("Direction", direction)],
    act: (edit, from, to) => edit.oneWay(boxOf(from, to), heading(from, to)),
  },
  stairs: {
    label: "Stairs",
    shortcut: "t",
    gesture: "point",
    hint: "Stairs turn after every step. Place them again to turn them.",
    act: (edit, cell) => edit.stairs(cell),
  },
  start: {
    label: "Start",
    shortcut: "s",
    gesture: "point",
    hint: "Place the start.",
    act: (edit, cell) => edit.start(cell),
  },
  goal: {
    label: "Goal",
    shortcut: "g",
    gesture: "point",
    hint: "The route ends at any one goal. With none, it returns to the start.",
    act: (edit, cell) => edit.goal(cell),
  },
  charger: {
    label: "Charger",
    shortcut: "c",
    gesture: "point",
    hint: "A charger fills the battery, any number of times.",
    act: (edit, cell) => edit.charger(cell),
  },
  prize: {
    label: "Prize",
    shortcut: "p",
    gesture: "point",
    hint: "Place prizes. Select one to require it or give it a window.",
    options: () => [labelled("Value", value)],
    act: (edit, cell) => edit.prize(cell, numberIn(value)),
  },
  key: {
    label: "Key",
    shortcut: "k",
    gesture: "point",
    hint: "A key opens the doors that need it, which have its colour.",
    options: () => [labelled("Key", key)],
    act: (edit, cell) => edit.key(cell, key.value),
  },
  door: {
    label: "Door",
    shortcut: "d",
    gesture: "point",
    hint: "A door opens for its key.",
    options: () => [labelled("Key", key)],
    act: (edit, cell) => edit.door(cell, key.value),
  },
  refill: {
    label: "Refill",
    shortcut: "r",
    gesture: "point",
    hint: "A refill fills the battery once.",
    act: (edit, cell) => edit.refill(cell),
  },
  link: {
    label: "Link",
    shortcut: "l",
    gesture: "pair",
    hint: "Drag from one end of a lift or teleporter to the other.",
    options: () => [labelled("Time", linkTime), labelled("Kind", linkKind)],
    act: (edit, from, to) =>
      edit.link(from, to, {
        time: numberIn(linkTime),
        one_way: linkKind.value === "one way" || undefined,
        forced: linkKind.value === "teleporter" || undefined,
      }),
  },
  vehicle: {
    label: "Vehicle",
    shortcut: "f",
    gesture: "point",
    hint: "Add a vehicle that starts here.",
    act: (edit, cell) => edit.vehicle(cell),
  },
} satisfies Partial<Record<IconName, Tool>>;

type ToolName = keyof typeof TOOLS;

export class Tools implements Hand {
  private name: ToolName = "select";
  /** Where a box, link or move began, or where a brush last was. */
  private anchor?: Cell;
  private gesture: Tool["gesture"] = "point";
  private hasPainted = false;
  private isOff = false;
  private selected?: ScenePoint;

  constructor(private bench: Workbench) {
    for (const [name, { label, shortcut }] of Object.entries(TOOLS) as [ToolName, Tool][]) {
      const radio = make("input", {
        type: "radio",
        name: "tool",
        id: `tool-${name}`,
        onchange: () => this.choose(name),
      });
      byId("tools").append(make("label", { title: `${label} (${shortcut.toUpperCase()})` }, radio, icon(name), label));
    }
    for (const id of ["map", "tools"]) byId(id).addEventListener("keydown", (event) => this.takeShortcut(event));
    this.choose("select");
  }

  choose(name: ToolName): void {
    this.name = name;
    byId<HTMLInputElement>(`tool-${name}`).checked = true;
    byId("map").dataset.tool = name;
    this.cancel();
  }

  /** Finds the selected point again in a new scene. A field that is in use keeps the focus. */
  refresh(): void {
    const scene = this.bench.scene();
    const keys = new Set([...doorKeys(scene), ...Object.keys(KEY_COLOURS)]);
    key.replaceChildren(...[...keys].map((name) => new Option(name, name, false, name === key.value)));
    if (this.isOff !== !!scene?.isTable) {
      this.isOff = !this.isOff;
      for (const radio of byId("tools").querySelectorAll("input")) radio.disabled = this.isOff;
      this.choose("select");
    }
    const old = this.selected;
    if (!old) return;
    this.selected = scene?.points.find((point) => point.kind === old.kind && isSame(point.at, old.at));
    const options = byId("options");
    const isInUse = this.selected && options.contains(document.activeElement);
    if (!isInUse || !copyValues(make("div", {}, ...this.controls()), options)) this.showOptions();
  }

  press(cell: Cell, reach: number): boolean {
    const scene = this.bench.scene();
    if (!scene || scene.isTable) return false;
    if (this.name === "select") {
      this.selected = pointNear(scene, cell, reach);
      this.anchor = this.selected && cell;
      this.gesture = "pair";
      this.showOptions();
      return !!this.selected;
    }
    const { gesture } = TOOLS[this.name];
    this.gesture = gesture === "brush" && !this.bench.peek()?.grid ? "box" : gesture;
    this.hasPainted = false;
    if (this.gesture !== "pair" || !this.anchor) this.anchor = cell;
    if (this.gesture === "brush") this.brush([cell]);
    return true;
  }

  drag(cell: Cell): void {
    if (this.gesture !== "brush" || !this.anchor || isSame(cell, this.anchor)) return;
    this.brush(line(this.anchor, cell));
    this.anchor = cell;
  }

  release(cell: Cell): void {
    const { anchor, gesture, selected } = this;
    // A link's two ends may also be two taps.
    if (!anchor || (this.name === "link" && isSame(anchor, cell))) return;
    this.anchor = undefined;
    if (selected) {
      if (!isSame(anchor, cell) && this.draw((edit) => edit.move(selected, cell))) this.cancel();
    } else if (gesture !== "brush") {
      this.draw((edit) => TOOLS[this.name].act(edit, gesture === "point" ? cell : anchor, cell));
    }
  }

  enter(cell: Cell): void {
    const { anchor, selected } = this;
    const scene = this.bench.scene();
    const picksAnother = selected && anchor && scene && !isSame(anchor, cell) && pointNear(scene, cell, 0);
    if (anchor && !picksAnother) return this.release(cell);
    if (!this.press(cell, 0)) return;
    if (this.gesture === "brush" || this.gesture === "point") this.release(cell);
    else byId("spoken").textContent = "Move to the other end and press Enter, or press Escape.";
  }

  erase(cell: Cell): void {
    this.draw((edit) => edit.floor(boxOf(cell)));
  }

  cancel(): void {
    this.anchor = this.selected = undefined;
    this.showOptions();
  }

  preview(cursor?: Cell): ReturnType<Hand["preview"]> {
    const { anchor, gesture, selected } = this;
    const scene = this.bench.scene();
    const outlines = selected && scene ? [boxOf(toCell(scene, selected.at))] : [];
    if (anchor && gesture === "box") outlines.push(boxOf(anchor, cursor ?? anchor));
    if (anchor && gesture === "pair" && !selected) outlines.push(boxOf(anchor));
    return {
      outlines,
      tether: anchor && cursor && gesture === "pair" && !isSame(anchor, cursor) ? [anchor, cursor] : undefined,
    };
  }

  private takeShortcut(event: KeyboardEvent): void {
    const name = (Object.keys(TOOLS) as ToolName[]).find((name) => TOOLS[name].shortcut === event.key.toLowerCase());
    if (!name || this.isOff || event.ctrlKey || event.metaKey || event.altKey) return;
    this.choose(name);
    byId("spoken").textContent = `${TOOLS[name].label} tool`;
  }

  /** An edit by the map, which must show what comes of it. */
  private draw(change: (edit: Edit) => void, continues?: boolean): boolean {
    if (!this.bench.isOutdated()) return this.bench.edit(change, continues);
    notify("The map is out of date, since the text cannot be read. Mend the text or undo, and then draw.");
    return false;
  }

  private brush(cells: Cell[]): void {
    const paint = (edit: Edit) => cells.forEach((cell) => TOOLS[this.name].act(edit, cell, cell));
    this.hasPainted = this.draw(paint, this.hasPainted) || this.hasPainted;
  }

  private showOptions(): void {
    byId("options").replaceChildren(...this.controls());
  }

  private controls(): HTMLElement[] {
    const { selected, bench } = this;
    const tool: Tool = TOOLS[this.name];
    const remove = (point: ScenePoint) => {
      this.draw((edit) => edit.remove(point));
      byId("map").focus();
    };
    return selected
      ? [...pointFields(bench, selected), button("Remove", () => remove(selected))]
      : [...(tool.options?.() ?? []), make("span", { className: "hint" }, this.isOff ? TABLE_HINT : tool.hint)];
  }
}
