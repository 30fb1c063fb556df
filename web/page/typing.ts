/** What is being typed into a field and is not yet in the mission, and what Undo makes of it. */

let typing: { field: HTMLInputElement; before: string } | undefined;

/** Such a field must not be overwritten by a late answer. */
export const isBeingTyped = (field: Element) => typing?.field === field;

/** Gives the fields of `parent` the values of those in `fresh`. False if they are not the same fields. */
export function copyValues(fresh: HTMLElement, parent: HTMLElement): boolean {
  if (fresh.textContent !== parent.textContent) return false;
  const [sources, fields] = [fresh, parent].map((part) => part.querySelectorAll<HTMLInputElement>("input, select"));
  sources.forEach(({ value, checked }, i) => isBeingTyped(fields[i]) || Object.assign(fields[i], { value, checked }));
  return true;
}

/** The browser's own history of the fields is never used, since it would change them and not the mission. */
export function connectUndo(history: { undo(): void; redo(): void }): void {
  window.addEventListener("beforeinput", ({ target }) => {
    if (target instanceof HTMLInputElement && !isBeingTyped(target)) typing = { field: target, before: target.value };
  });
  for (const type of ["change", "focusout"]) window.addEventListener(type, () => (typing = undefined), true);
  window.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (event.defaultPrevented || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    if ((event.target as Element).matches("dialog input")) return;
    event.preventDefault();
    const isRedo = key === "y" || event.shiftKey;
    if (typing && typing.field.value !== typing.before) {
      if (!isRedo) typing.field.value = typing.before;
      return;
    }
    typing = undefined;
    if (isRedo) history.redo();
    else history.undo();
  });
}
