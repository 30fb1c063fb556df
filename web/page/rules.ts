/** The controls for the mission's main keys. They show what the text says, and write to it. */
import { byId } from "./dom";
import { shown, shownList, typed } from "./draft";
import type { Workbench } from "./tools";

const TEXT_KEYS = ["battery", "deadline", "charge_time", "reserve", "now", "slots", "skills"];

const control = (name: string) => byId<HTMLInputElement>(`rule-${name}`);
const count = (name: string) => control(name).valueAsNumber;

export function connectRules(bench: Workbench): void {
  for (const key of [...TEXT_KEYS, "moves", "objective"]) {
    control(key).onchange = () => bench.edit(({ draft }) => draft.set(key, typed(control(key).value)));
  }
  control("required").onchange = () =>
    bench.edit(({ draft }) => draft.set("required", control("required").checked || undefined));
  control("vehicles").onchange = () =>
    control("vehicles").reportValidity() && bench.edit((edit) => edit.setVehicles(count("vehicles")));
  control("width").onchange = control("height").onchange = () =>
    control("width").reportValidity() &&
    control("height").reportValidity() &&
    bench.edit((edit) => edit.resize(count("width"), count("height")));
}

export function showRules(bench: Workbench): void {
  const scene = bench.scene();
  const edit = bench.peek();
  const values = {
    ...Object.fromEntries(TEXT_KEYS.map((key) => [key, edit?.draft.get(key)])),
    ...(!edit && { battery: scene?.rules.battery, deadline: scene?.rules.deadline }),
    skills: shownList(edit?.draft.get("skills")),
    objective: scene?.rules.objective,
    moves: scene?.rules.moves,
    vehicles: scene?.anyVehicles ? "" : scene?.vehicles.length || 1,
    width: scene?.isTable ? "" : scene?.width,
    height: scene?.isTable ? "" : scene?.height,
  };
  for (const [name, value] of Object.entries(values)) {
    // What is being typed differs from the value last shown, and must not be lost to a late answer.
    const input = control(name);
    if (input !== document.activeElement || input.dataset.shown !== shown(value)) input.value = shown(value);
    input.dataset.shown = shown(value);
    input.disabled = !edit;
  }
  control("vehicles").placeholder = scene?.anyVehicles ? "any" : "";
  control("required").checked = edit?.draft.get("required") === true;
  control("required").disabled = !edit;
  control("moves").disabled ||= !!scene?.isTable;
  control("width").disabled = control("height").disabled = !edit?.grid;
}
