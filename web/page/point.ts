/** The fields of the selected point. */
import type { ScenePoint } from "../module/types";
import { labelled, make } from "./dom";
import { shown, typed } from "./draft";
import type { Workbench } from "./tools";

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
  if (point.vehicle) fields.push(field("Own battery", "battery", "same"), field("Own deadline", "deadline", "same"));
  else if (point.kind === "door")
    fields.push(field("Needs key", "key", ""), field("How many", "count", "1"), tick("Spends", "spends"));
  else if (point.kind === "refill") fields.push(field("Adds", "adds", "all"));
  else if (point.kind === "prize") {
    fields.push(
      field("Value", "value", "1"),
      field("Service", "service", "0"),
      ...windowFields(),
      tick("Required", "required"),
    );
  }
  return fields;
}
