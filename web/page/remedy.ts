/** The button that gives an impossible mission the least limit that works. */
import type { Reason, Scene } from "../module/types";
import { button, byId } from "./dom";
import { isEntry, type Draft } from "./draft";
import { reading } from "./times";
import type { Workbench } from "./tools";

/** `needs` holds if every vehicle has it. A larger battery stays, and a charge is at most a full one. */
function raise(draft: Draft, scene: Scene, key: string, needs: number, limit: number | string): void {
  const vehicles = draft.list("vehicles");
  if (!vehicles.length) return draft.set(key, limit);
  vehicles.forEach((vehicle, i) => {
    const battery = scene.vehicles[i].battery ?? Infinity;
    if (!isEntry(vehicle) || (key === "battery" && battery >= needs) || (key === "charge" && battery === Infinity))
      return;
    if (key === "charge" && battery < needs) draft.set(["vehicles", i, key], "100%");
    else draft.set(key in vehicle ? ["vehicles", i, key] : key, limit);
  });
}

/** Nothing if the reason gives no limit. */
export function remedy(scene: Scene, { kind, needs }: Reason, bench: Workbench): HTMLElement | undefined {
  if (needs === undefined || !kind || !bench.peek()) return undefined;
  const amount = scene.timeStyle === "plain" ? needs : `${needs} s`;
  const limit = kind === "deadline" && scene.timeStyle === "time of day" ? reading(scene, Math.ceil(needs)) : amount;
  const apply = () => bench.edit(({ draft }) => raise(draft, scene, kind, needs, limit)) && byId("map").focus();
  return button(`Set ${kind} to ${limit}`, apply, "primary");
}
