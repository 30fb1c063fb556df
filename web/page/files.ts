/** Which files belong to a mission. It goes by the texts, so that it holds while one of them has an error. */
import { baseName, type Files, type Project } from "./project";

const COMMENTS = /(^|[ \t])#.*|<!--[^]*?-->/gm;
const QUOTED = /"[^"\n]*"|'[^'\n]*'/;

/** A path that ends in the name stands as a whole value, in YAML, JSON or XML. */
function names(text: string, name: string): boolean {
  const literal = name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll("&", "&(?:amp;)?");
  return new RegExp(`(?:^|[-:,"'[/\\\\])[ \\t]*(?<!\\w-)${literal}[ \\t]*(?:$|[,"'\\]}])`, "m").test(text);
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

/** Without the files that its mission does not name. */
export function trimmed(project: Project): Project {
  const files = namedBy(project.text, project.files);
  return { ...project, files, exampleFiles: project.exampleFiles.filter((name) => name in files) };
}
