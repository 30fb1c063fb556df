/** What part a person's file plays in a mission. Reading it is left to the library. */

/** In the order in which one of several files is taken for the mission. A `foreign` one cannot be edited on the map. */
export const MAIN_KINDS = ["mission", "foreign", "map", "numbers", "grid"] as const;

/** Each is the mission's key that names such a file. */
const LIST_KINDS = ["prizes", "chargers", "keepout", "speed_mask"] as const;

/** A `part` is only ever named by another file. */
type Kind = (typeof MAIN_KINDS)[number] | (typeof LIST_KINDS)[number] | "part";

export interface Upload {
  name: string;
  bytes: Uint8Array;
  kind: Kind;
}

const LARGEST_FILE = 100_000_000;

export const isList = ({ kind }: Upload) => LIST_KINDS.some((list) => list === kind);
export const peek = (bytes: Uint8Array) => new TextDecoder().decode(bytes.subarray(0, 200_000));

export function kindOf(name: string, text: string): Kind {
  const hasKey = (keys: string) => new RegExp(`(^|[{,])[ \\t]*"?(${keys})"?\\s*:`, "m").test(text);
  if (/\.(png|p[bgpn]m|bmp|jpe?g|gif|tiff?|tsx|tsj|tx|tj|tiled-project)$/i.test(name)) return "part";
  if (/\.(jsonl|ndjson|scen|a?tsp|oplib)$/i.test(name) || /^\s*<[^]*<instance\b/.test(text)) return "foreign";
  if (/\.(tmx|tmj|map)$/i.test(name) || hasKey("tilesets")) return "map";
  if (hasKey("tilecount")) return "part";
  if (hasKey("image") && hasKey("resolution"))
    return /keep.?out/i.test(name) ? "keepout" : /speed/i.test(name) ? "speed_mask" : "map";
  if (hasKey("grid|map|times|tiled")) return "mission";
  const isPoints = /\.(csv|tsv|ya?ml|json)$/i.test(name) || /\bx\b.*[,;|\t].*\by\b/i.test(text.slice(0, 500));
  if (isPoints) return /dock|charg/i.test(name) || hasKey("docks") ? "chargers" : "prizes";
  return /^\s*(\d+\s|n\s+\d)/.test(text) ? "numbers" : "grid";
}

export const toUpload = (name: string, bytes: Uint8Array): Upload => ({ name, bytes, kind: kindOf(name, peek(bytes)) });

export async function receive(file: File): Promise<Upload> {
  const { name, size } = file;
  if (size > LARGEST_FILE) throw new Error(`${name} is over 100 MB. The sortie command can read it.`);
  if (/\.(xlsx?|ods|numbers)$/i.test(name)) throw new Error(`${name} is a spreadsheet. Save it as CSV, and open that.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (/^\s*\{\s*"status"/.test(peek(bytes))) throw new Error(`${name} is a plan. Open its mission instead.`);
  return toUpload(name, bytes);
}

export function textOf({ name, bytes }: Upload): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${name} is not UTF-8 text. Save it as UTF-8, and open it again.`);
  }
}
