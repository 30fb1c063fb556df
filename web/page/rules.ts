/** The controls for the mission's main keys. They show what the text says, and write to it. */
import { byId } from "./dom";
import { shown, shownList, typed } from "./draft";
import type { Edit } from "./edit";
import type { Workbench } from "./tools";
import { isBeingTyped } from "./typing";

const TEXT_KEYS = ["battery", "deadline", "charge_time", "reserve", "now", "slots", "skills"];

const control = (name: string) => byId<HTMLInputElement>(`rule-${name}`);
const count = (name: string) => control(name).valueAsNumber;

export function connectRules(bench: Workbench): void {
  // The control of a change that is refused goes back to what the text says.
  const apply = (change: (edit: Edit) => void) => bench.edit(change) || showRules(bench);
  for (const key of [...TEXT_KEYS, "moves", "objective"]) {
    control(key).onchange = () => bench.edit(({ draft }) => draft.set(key, typed(control(key).value)));
  }
  control("required").onchange = () =>
    apply((edit) => (control("required").checked ? edit.requireAll() : edit.draft.set("required", undefined)));
  control("vehicles").onchange = () =>
    control("vehicles").reportValidity() && bench.edit((edit) => edit.setVehicles(count("vehicles")));
  control("width").onchange = control("height").onchange = () =>
    control("width").reportValidity() &&
    control("height").reportValidity() &&
    apply((edit) => edit.resize(count("width"), count("height")));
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
    const input = control(name);
    if (!isBeingTyped(input)) input.value = shown(value);
    input.disabled = !edit;
  }
  control("vehicles").placeholder = scene?.anyVehicles ? "any" : "";
  const points = (scene?.building ?? scene)?.points ?? [];
  control("required").checked =
    edit?.draft.get("required") === true &&
    !points.some(({ kind, required, done }) => kind === "prize" && !required && !done);
  control("required").disabled = !edit;
  control("moves").disabled ||= !!scene?.isTable;
  control("width").disabled = control("height").disabled = !edit?.grid || bench.isOutdated();
}
