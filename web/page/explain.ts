/** Works a judge's case through, in a dialog. */
import { byId } from "./dom";
import { Engine } from "./engine";
import type { Project } from "./project";

const engine = new Engine();

export async function showExplanation(project: Project): Promise<void> {
  const dialog = byId<HTMLDialogElement>("explaining");
  const text = byId("explanation");
  text.textContent = "Working it through…";
  dialog.onclose = () => engine.abandon();
  dialog.showModal();
  const outcome = await engine.run("explain", project);
  if (outcome) text.textContent = outcome.error ? outcome.error.message : outcome.result;
}
