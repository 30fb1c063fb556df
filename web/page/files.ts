/** Which files belong to a mission. It goes by the texts, so that it holds while one of them has an error. */
import { baseName, filesWhere, type Files, type Project } from "./project";

const COMMENTS = /(^|[ \t])#.*|<!--[^]*?-->/gm;
const QUOTED = /"[^"\n]*"|'[^'\n]*'/;

/** Tiled's project is found beside its maps, and nothing names it. */
const TILED_PROJECT = ".tiled-project";

/** A path that ends in the name stands as a whole value: in YAML, JSON or XML, or between a scenario's numbers. */
function names(text: string, name: string): boolean {
  if (name.endsWith(TILED_PROJECT)) return /\btilewidth\b/.test(text);
  const literal = name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll("&", "&(?:amp;)?");
  const whole = `(?:^|^\\d+\\s|-\\s|[:,"'[/\\\\])[ \\t]*${literal}[ \\t]*(?:$|[,"'\\]}]|\\s\\d)`;
  return text.includes(name.split("&")[0]) && new RegExp(whole, "m").test(text);
}

const withoutComments = (text: string) =>
  text.replace(new RegExp(`(${QUOTED.source})|${COMMENTS.source}`, "gm"), (_, quoted?: string) => quoted ?? "");

/** Empty for an image. */
const textIn = (bytes: Uint8Array) => (bytes.subarray(0, 4096).includes(0) ? "" : new TextDecoder().decode(bytes));

/** The files that a text names, and those that they name in turn. */
export function namedBy(text: string, files: Files): Files {
  const found = new Map<string, Uint8Array>();
  const texts = [text];
  for (const next of texts) {
    const values = withoutComments(next);
    for (const [name, bytes] of Object.entries(files)) {
      if (found.has(name) || !names(values, baseName(name))) continue;
      found.set(name, bytes);
      texts.push(textIn(bytes));
    }
  }
  return Object.fromEntries(found);
}

export const namedIn = (bytes: Uint8Array, files: Files) => namedBy(textIn(bytes), files);

/** Without the files that its mission does not name. `asked` are paths that the library is known to want. */
export function trimmed(project: Project, asked: string[] = []): Project {
  const named = namedBy(project.text, project.files);
  const files = filesWhere(project.files, (name) => name in named || asked.map(baseName).includes(name));
  return { ...project, files, exampleFiles: project.exampleFiles.filter((name) => name in files) };
}
