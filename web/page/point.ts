/** The fields of the selected point. */
import type { ScenePoint } from "../module/types";
import { isSame } from "./cells";
import { labelled, make } from "./dom";
import { isEntry, Refusal, shown, shownList, typed } from "./draft";
import type { Workbench } from "./tools";

/** A `charge_time` as the time that it takes and the level where it ends. Nothing for a curve that bends. */
function straightCurve(given: unknown): [time: unknown, ceiling: unknown] | undefined {
  const points = (isEntry(given) ? Object.entries(given) : given) as unknown[][];
  if (!Array.isArray(points)) return [given, undefined];
  return points.length === 1 ? [points[0][1], points[0][0]] : undefined;
}

export function pointFields(bench: Workbench, point: ScenePoint): HTMLElement[] {
  const given = {
    value: point.value,
    required: point.required,
    key: point.key,
    ...bench.peek()?.details(point),
  } as Record<string, unknown>;
  const field = (label: string, key: string, placeholder: string) => {
    const input = make("input", { value: shown(given[key]), placeholder });
    input.onchange = () => bench.edit((edit) => edit.amend(point, key, typed(input.value)));
    return labelled(label, input);
  };
  const tick = (label: string, key: string) => {
    const input = make("input", { type: "checkbox", checked: given[key] === true });
    input.onchange = () =>
      bench.edit((edit) =>
        key === "spends" ? edit.setSpends(point, input.checked) : edit.amend(point, key, input.checked),
      );
    return labelled(label, input);
  };
  const names = (label: string, key: string, placeholder: string) => {
    const input = make("input", { value: shownList(given[key]), placeholder, className: "names" });
    input.onchange = () => {
      const list = input.value.split(",").flatMap((name) => name.trim() || []);
      bench.edit((edit) => edit.amend(point, key, list.length ? list : undefined));
    };
    return labelled(label, input);
  };
  const curveFields = () => {
    const curve = straightCurve(given.charge_time);
    if (!curve) return [make("span", {}, "Its curve is in the text.")];
    const inputs = curve.map((value) => make("input", { value: shown(value), placeholder: "same" }));
    const write = () =>
      bench.edit((edit) => {
        const [time, ceiling] = inputs.map((input) => typed(input.value));
        if (ceiling !== undefined && time === undefined)
          throw new Refusal("Fill in “Charges in” too: the time from empty to this ceiling.");
        edit.amend(point, "charge_time", ceiling === undefined ? time : [[ceiling, time]]);
      });
    return inputs.map((input, i) => labelled(i ? "Ceiling" : "Charges in", Object.assign(input, { onchange: write })));
  };
  const chargerFields = () => {
    const { draft } = bench.peek() ?? {};
    if (point.hasOwnTerms && typeof draft?.get("chargers") === "string")
      return [make("span", {}, "Its terms are in its file.")];
    return [
      ...curveFields(),
      ...(draft?.get("power") ? [field("Power", "charge_power", "same")] : []),
      field("Slots", "slots", "same"),
      names("Needs skills", "skills", "none"),
    ];
  };
  // However the text spelt the window, it is written back as a pair.
  const windowFields = () => {
    if ((point.windows?.length ?? 0) > 1) return [make("span", {}, "Its windows are in the text.")];
    const ends: unknown[] = Array.isArray(given.window)
      ? given.window.flat()
      : given.window
        ? shown(given.window).split("-")
        : [given.open, given.close];
    const inputs = [0, 1].map((end) => make("input", { value: shown(ends[end]), placeholder: "any" }));
    const write = () =>
      bench.edit((edit) => {
        const pair = inputs.map((input) => typed(input.value) ?? null);
        edit.amend(point, "open", undefined);
        edit.amend(point, "close", undefined);
        edit.amend(point, "window", pair.some((end) => end !== null) ? pair : undefined);
      });
    return inputs.map((input, end) => labelled(end ? "Closes" : "Opens", Object.assign(input, { onchange: write })));
  };

  const title = point.vehicle
    ? `vehicle ${point.vehicle}`
    : `${point.kind} ${point.name === point.kind ? "" : (point.name ?? "")}`;
  const fields: HTMLElement[] = [make("strong", {}, title)];
  if (point.vehicle)
    fields.push(
      field("Own battery", "battery", "same"),
      field("Own deadline", "deadline", "same"),
      field("Ready", "ready", "now"),
      names("Skills", "skills", "same"),
    );
  else if (point.kind === "charger") fields.push(...chargerFields());
  else if (point.kind === "door")
    fields.push(field("Needs key", "key", ""), field("How many", "count", "1"), tick("Spends", "spends"));
  else if (point.kind === "refill") fields.push(field("Adds", "adds", "all"));
  else if (point.kind === "prize") {
    fields.push(
      field("Value", "value", "1"),
      field("Service", "service", "0"),
      ...windowFields(),
      tick("Required", "required"),
      names("Needs skills", "skills", "none"),
      names("After", "after", "none"),
    );
  }
  // A dock lies under the start or the goal that names it, where it could not be picked.
  const isEnd = point.kind === "start" || point.kind === "goal";
  const dock = isEnd && bench.scene()?.points.find(({ kind, at }) => kind === "charger" && isSame(at, point.at));
  return dock ? [...fields, ...pointFields(bench, dock)] : fields;
}
