/** The rows under a mission's `grid`, written in the symbols of its legend. */
import type { Cell } from "./cells";
import { isEntry, Refusal, shown, type Draft, type Entry } from "./draft";

export const PLAIN = { wall: "#", floor: ".", start: "@", goal: "<", charger: "+" };
export type Meaning = keyof typeof PLAIN;

export class Grid {
  private legend?: Entry;
  private rows: string[][];
  /** What parts the cells of a row. */
  private gap: string;

  /** Nothing if the mission's map is a file or a table. */
  static of(draft: Draft): Grid | undefined {
    return draft.get("grid") === undefined ? undefined : new Grid(draft);
  }

  private constructor(private draft: Draft) {
    const legend = draft.get("legend");
    this.legend = isEntry(legend) ? legend : undefined;
    this.gap = /^(true|yes|y|on|1)$/i.test(String(this.legend?.spaced)) ? " " : "";
    const keepsSpaces = this.declared().includes(" ");
    const lines = [draft.get("grid")].flat().map(shown).join("\n").split("\n");
    const first = lines.findIndex((row) => row.trim());
    const last = lines.findLastIndex((row) => row.trim());
    const trim = (row: string) => (keepsSpaces ? row.trimEnd() : this.gap ? row.replace(/\s/g, "") : row.trim());
    const rows = lines.slice(first, last + 1).map((row) => [...trim(row)]);
    const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
    this.rows = keepsSpaces ? rows.map((row) => [...row, ..." ".repeat(width - row.length)]) : rows;
  }

  at([x, y]: Cell): string | undefined {
    return this.rows[y]?.[x];
  }

  has(symbol: string): boolean {
    return this.rows.some((row) => row.includes(symbol));
  }

  symbol(meaning: Meaning): string {
    const [own] = shown(this.legend?.[meaning]).replace(" ", "");
    return own ?? (shown(this.legend?.[meaning]) || PLAIN[meaning]);
  }

  means(cell: Cell, meaning: Meaning): boolean {
    const symbol = this.at(cell);
    if (symbol === undefined) return false;
    if (shown(this.legend?.[meaning]).includes(symbol)) return true;
    return !this.declared().includes(symbol) && (symbol === PLAIN[meaning] || (meaning === "wall" && symbol === "*"));
  }

  /** The symbols of upright and level stairs. A legend that lacks them is given a pair. */
  stairs(): string[] {
    if (!this.legend) return ["|", "-"];
    if (this.legend.stairs) return [...shown(this.legend.stairs)];
    const pair = ["|-", "!=", ":_"].find((pair) =>
      [...pair].every((one) => !this.declared().includes(one) && !this.has(one)),
    );
    if (!pair) throw new Refusal("Give the legend two symbols for stairs first.");
    this.draft.set(["legend", "stairs"], pair);
    this.legend.stairs = pair;
    return [...pair];
  }

  /** A portal that loses one end loses both. */
  put(cell: Cell, symbol: string): void {
    const old = this.at(cell);
    if (old === undefined) return;
    this.rows[cell[1]][cell[0]] = symbol;
    if (shown(this.legend?.portal).includes(old)) this.clear(old);
  }

  swap(a: Cell, b: Cell): void {
    [this.rows[a[1]][a[0]], this.rows[b[1]][b[0]]] = [this.rows[b[1]][b[0]], this.rows[a[1]][a[0]]];
  }

  /** Turns a symbol into floor wherever it stands. */
  clear(symbol: string): void {
    const floor = this.symbol("floor");
    this.rows = this.rows.map((row) => row.map((old) => (old === symbol ? floor : old)));
  }

  resize(width: number, height: number): void {
    const floor = this.symbol("floor");
    this.rows = Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => this.at([x, y]) ?? floor),
    );
  }

  /** Writes the rows back, and drops the mentions of symbols that are gone, which would be errors. */
  save(): void {
    const old = new Grid(this.draft);
    const text = (grid: Grid) => grid.rows.map((row) => row.join(this.gap));
    if (text(old).join("\n") === text(this).join("\n")) return;
    this.draft.setGrid(text(this));
    const isGone = (symbol: string) => old.has(symbol) && !this.has(symbol);
    for (const meaning of ["start", "goal"]) {
      if (isGone(shown(this.legend?.[meaning]))) this.draft.set(["legend", meaning], undefined);
    }
    const symbolOf = (entry: unknown) => shown(isEntry(entry) ? (entry.at ? "" : entry.name) : entry);
    for (const key of ["prizes", "refills"])
      this.draft.rewrite(key, (entry) => (isGone(symbolOf(entry)) ? [] : undefined));
  }

  /** Every symbol that the legend spells out. */
  private declared(): string {
    return Object.entries(this.legend ?? {})
      .filter(([key]) => key !== "spaced" && key !== "cost_on_entry")
      .flatMap(([, value]) => (isEntry(value) ? Object.keys(value) : shown(value)))
      .join("");
  }
}
