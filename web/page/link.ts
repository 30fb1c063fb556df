/** A project in a URL's fragment, which a browser sends to no server. */
import { trimmed } from "./files";
import { fromBase64, mapValues, newProject, type Project } from "./project";

const PREFIX = "#mission=";
const LONGEST_LINK = 1_000_000;
const MOST_UNPACKED_BYTES = 100_000_000;

function toBase64(bytes: Uint8Array): string {
  let text = "";
  for (let i = 0; i < bytes.length; i += 8192) text += String.fromCharCode(...bytes.subarray(i, i + 8192));
  return btoa(text);
}

/** It holds only the files that the mission names. */
export async function toLink(whole: Project): Promise<string> {
  const project = trimmed(whole);
  const json = JSON.stringify({ ...project, files: mapValues(project.files, toBase64) });
  const packed = new Response(new Blob([json]).stream().pipeThrough(new CompressionStream("deflate")));
  const code = toBase64(new Uint8Array(await packed.arrayBuffer()));
  if (code.length > LONGEST_LINK)
    throw new Error("This mission and its files are too large for a link. Save it instead.");
  return location.href.replace(/#.*/, "") + PREFIX + code.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export const isLink = (fragment: string) => fragment.startsWith(PREFIX);

/** Rejects if the link is damaged. */
export async function fromLink(fragment: string): Promise<Project> {
  const packed = fromBase64(fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/"));
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      if ((size += chunk.length) > MOST_UNPACKED_BYTES) throw new Error("too large");
      next.enqueue(chunk);
    },
  });
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
  const given = (await new Response(stream).json()) as Record<string, unknown>;
  const project = mapValues({ ...newProject({}) }, (value): unknown => value);
  for (const key of Object.keys(project)) {
    if (given[key]?.constructor === project[key]?.constructor) project[key] = given[key];
  }
  return newProject({ ...project, files: mapValues(project.files as Record<string, string>, fromBase64) });
}
