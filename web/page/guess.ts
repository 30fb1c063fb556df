/** Rules that are guessed for a Tiled map. A line of the text marks them, so that a reload and a link keep the mark. */
import { Draft } from "./draft";
import { read, type Engine } from "./engine";
import type { Project } from "./project";

export const GUESS_MARK = "# Guessed rules: check them, then delete this line.\n";

export const isUnconfirmed = (text: string) => text.includes(GUESS_MARK);
export const confirmed = (text: string) => text.replace(GUESS_MARK, "");

/** Writes the rules that a marked mission still lacks, but only once all its tilesets are there. */
export async function withGuesses(engine: Engine, project: Project): Promise<Project> {
  const draft = isUnconfirmed(project.text) ? Draft.of(project.text) : undefined;
  if (!draft || draft.get("tiled")) return project;
  const { result, missing } = await read(engine, project);
  if (missing.length || !result?.guessedRules?.length) return project;
  draft.setList("tiled", result.guessedRules);
  return { ...project, text: draft.toString() };
}
