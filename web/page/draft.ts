/** A mission's text while it is being changed. Comments and the order of keys are kept. */
import {
  isMap,
  isNode,
  isScalar,
  isSeq,
  parse,
  parseDocument,
  Scalar,
  visit,
  YAMLSeq,
  type Document,
  type ScalarTag,
  type Tags,
} from "yaml";

export type Entry = Record<string, unknown>;

/** An edit that cannot be made. The message says what to do instead. */
export class Refusal extends Error {}

export const isEntry = (value: unknown): value is Entry =>
  typeof value === "object" && !!value && !Array.isArray(value);

/** What a person typed into a field: a number or truth value if it is one, and nothing if it is empty. */
export function typed(text: string): unknown {
  const word = text.trim();
  return /^(-?\d+(\.\d+)?|true|false)$/.test(word) ? parse(word) : word || undefined;
}

/** A value as a field shows it. */
export function shown(value: unknown): string {
  return typeof value === "string" ? value : value === undefined || value === null ? "" : JSON.stringify(value);
}

/** A list of names as a field shows it. */
export const shownList = (value: unknown) => [value].flat().map(shown).join(", ");

/** A number is written back as it was typed, for 007 may be a name. */
function keepingSpelling(tags: Tags): Tags {
  return (tags as ScalarTag[]).map((tag) =>
    /:(int|float)$/.test(tag.tag)
      ? { ...tag, stringify: (node, ...rest) => node.source ?? tag.stringify?.(node, ...rest) ?? "" }
      : tag,
  );
}

export class Draft {
  private isChanged = false;
  private values?: Entry;

  private constructor(
    private original: string,
    private document: Document,
  ) {}

  /** Nothing if the text is not one YAML mapping. */
  static of(text: string): Draft | undefined {
    const document = parseDocument(text, { customTags: keepingSpelling });
    if (document.errors.length || !isMap(document.contents)) return undefined;
    const draft = new Draft(text, document);
    try {
      draft.get("grid");
    } catch {
      return undefined; // An alias has no anchor, or expands too far.
    }
    return draft;
  }

  get(key: string): unknown {
    this.values ??= this.document.toJS({ maxAliasCount: 10_000 }) as Entry;
    return this.values[key] ?? undefined;
  }

  /** Empty unless the key has a list. */
  list(key: string): unknown[] {
    const value = this.get(key);
    return Array.isArray(value) ? value : [];
  }

  /** `undefined` removes the key. */
  set(path: string | (string | number)[], value: unknown): void {
    const keys = typeof path === "string" ? [path] : path;
    const old = this.document.getIn(keys, true);
    if (value === undefined) {
      if (old !== undefined) this.remove(keys);
    } else {
      const node = this.node(value);
      if (isNode(old)) node.comment = old.comment;
      this.document.setIn(keys, node);
    }
    this.touch();
  }

  /** Sets a key to a list with an entry a line. */
  setList(key: string, entries: unknown[]): void {
    this.document.set(key, new YAMLSeq());
    this.touch();
    this.append(key, ...entries);
  }

  append(key: string, ...entries: unknown[]): void {
    this.splice(key, this.list(key).length, 0, ...entries);
  }

  /** As an array's `splice`. A list that becomes empty is removed. */
  splice(key: string, index: number, count: number, ...entries: unknown[]): void {
    const old = this.document.get(key, true);
    const list = isSeq(old) ? old : new YAMLSeq();
    if (list !== old) list.items = this.list(key).map((entry) => this.node(entry));
    const nodes = entries.map((entry) => this.node(entry));
    const [gone] = list.items.splice(index, count, ...nodes);
    if (isNode(gone) && nodes.length)
      Object.assign(nodes[0], { comment: gone.comment, commentBefore: gone.commentBefore });
    list.flow &&= list.items.length < 3;
    if (list.items.length) this.document.set(key, list);
    else this.remove([key]);
    this.touch();
  }

  /** Replaces each entry of a list for which `change` gives a list. */
  rewrite(key: string, change: (entry: unknown) => unknown[] | undefined): void {
    for (const [index, entry] of [...this.list(key).entries()].reverse()) {
      const entries = change(entry);
      if (entries) this.splice(key, index, 1, ...entries);
    }
  }

  setGrid(rows: string[]): void {
    const old = this.document.get("grid", true);
    const grid = isScalar(old) ? old : new Scalar("");
    grid.value = rows.join("\n") + "\n";
    grid.type = Scalar.BLOCK_LITERAL;
    this.document.set("grid", grid);
    if (isMap(this.document.contents)) this.document.contents.flow = false;
    this.touch();
  }

  /** The very text that was given, if nothing was changed. */
  toString(): string {
    return this.isChanged ? this.document.toString({ lineWidth: 0, flowCollectionPadding: false }) : this.original;
  }

  private remove(keys: (string | number)[]): void {
    const parent = keys.length > 1 ? this.document.getIn(keys.slice(0, -1), true) : this.document.contents;
    if (!isMap(parent)) return;
    const index = parent.items.findIndex(({ key }) => (isScalar(key) ? key.value : key) === keys.at(-1));
    if (index < 0) return;
    // The comments above the key and beside it outlive it.
    const [{ key, value }] = parent.items.splice(index, 1);
    const comments = [isNode(key) && key.commentBefore, isNode(value) && value.comment];
    const before = (comment?: string | null) => [...comments, comment].filter(Boolean).join("\n") || undefined;
    const next = parent.items.slice(index).find((pair) => isNode(pair.key))?.key;
    if (isNode(next)) next.commentBefore = before(next.commentBefore);
    else parent.comment = before(parent.comment);
  }

  private node(value: unknown) {
    const node = this.document.createNode(value, { aliasDuplicateObjects: false });
    visit(node, { Collection: (_, collection) => void (collection.flow = true) });
    return node;
  }

  private touch(): void {
    this.isChanged = true;
    this.values = undefined;
  }
}
