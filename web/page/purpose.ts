/** What a map or a list is to be used for: a guess, and a dialog in which to say otherwise. */
import type { FileKind } from "../module/types";
import { byId, isAccepted, labelled, make } from "./dom";
import type { Upload } from "./upload";

/** All but the first and the last are the mission's key that names such a file. */
const LABELS = {
  new: "The map of a new mission",
  map: "This mission's map",
  keepout: "A keep-out mask",
  speed_mask: "A speed mask",
  prizes: "Prizes",
  chargers: "Chargers",
  nothing: "Nothing",
};

export type Purpose = keyof typeof LABELS;
export type Use = Upload & { purpose: Purpose };

/** The likeliest first. */
const PURPOSES: Partial<Record<FileKind, Purpose[]>> = {
  ros: ["new", "map", "keepout", "speed_mask"],
  tiled: ["new", "map"],
  map: ["new", "map"],
  grid: ["new", "map"],
  points: ["prizes", "chargers"],
  docks: ["chargers", "prizes"],
};

const NAMES: Partial<Record<Purpose, RegExp>> = {
  keepout: /keep.?out/i,
  speed_mask: /speed(?![a-z])|speed.?(mask|limit)/i,
  chargers: /dock|charg/i,
};

export const hasPurpose = ({ kind }: Upload) => kind in PURPOSES;
export const isMap = ({ kind }: Upload) => !!PURPOSES[kind]?.includes("map");

/** A ROS map can be a mask only over another one. */
export function guessUse(upload: Upload, mayBeMask: boolean): Use {
  const purposes = PURPOSES[upload.kind] ?? ["nothing"];
  const hinted = purposes.find((purpose) => NAMES[purpose]?.test(upload.name));
  return { ...upload, purpose: hinted && (mayBeMask || !isMap(upload)) ? hinted : purposes[0] };
}

/** Gives nothing if the person cancels. */
export async function askUses(guesses: Use[]): Promise<Use[] | undefined> {
  const dialog = byId<HTMLDialogElement>("purpose");
  const choices = guesses.map(({ kind, purpose }) => {
    const options = [...(PURPOSES[kind] ?? []), "nothing" as const];
    return make("select", {}, ...options.map((one) => new Option(LABELS[one], one, false, one === purpose)));
  });
  byId("purposes").replaceChildren(...choices.map((choice, i) => labelled(guesses[i].name, choice)));
  return (await isAccepted(dialog))
    ? guesses.map((use, i) => ({ ...use, purpose: choices[i].value as Purpose }))
    : undefined;
}
