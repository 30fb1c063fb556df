/** A person's file, and what the library takes it for. */
import type { FileKind } from "../module/types";
import type { Engine } from "./engine";
import { newProject } from "./project";

export interface Upload {
  name: string;
  bytes: Uint8Array;
  kind: FileKind;
}

const LARGEST_FILE = 100_000_000;

export async function kindOf(engine: Engine, name: string, content: string | Uint8Array): Promise<FileKind> {
  const outcome = await engine.run("identify", { ...newProject({ name }), text: content });
  if (!outcome?.result) throw new Error(outcome?.error?.message ?? `${name} was not read. Open it again.`);
  return outcome.result;
}

export async function receive(engine: Engine, file: File): Promise<Upload> {
  const { name, size } = file;
  if (size > LARGEST_FILE) throw new Error(`${name} is over 100 MB. The sortie command can read it.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  return { name, bytes, kind: await kindOf(engine, name, bytes) };
}

/** Why a file cannot be opened by itself. */
export function refusalOf({ name, kind }: Upload): string {
  if (kind === "workbook") return `${name} is a spreadsheet. Save it as CSV, and open that.`;
  if (kind === "plan") return `${name} is a plan. Open its mission instead.`;
  const advice = kind === "part" ? " If it belongs to a map, open that map next." : "";
  return `${name} is not a mission, map or list of points.${advice}`;
}

export function textOf({ name, bytes }: Upload): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${name} is not UTF-8 text. Save it as UTF-8, and open it again.`);
  }
}
