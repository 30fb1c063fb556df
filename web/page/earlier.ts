/** The cards of earlier work: each has a picture and a name, and can be renamed or deleted. */
import type { Scene } from "../module/types";
import { button, make } from "./dom";
import { icon } from "./icons";
import { fitted, groundImage, paint } from "./paint";
import type { Project } from "./project";
import { remove, rename, withFiles, type Work } from "./store";

const PICTURE = { width: 240, height: 180 };

/** A small picture of the map, as a data URL. */
export function thumbnail(scene: Scene): string {
  const canvas = make("canvas", PICTURE);
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (pen) paint(pen, fitted(scene, canvas.width, canvas.height), { scene, ground: groundImage(scene), tracks: [] });
  return canvas.toDataURL();
}

export function earlierCard(work: Work, open: (project: Project) => void): HTMLElement {
  const title = make("strong");
  const opener = make(
    "button",
    { type: "button", className: "card", onclick: () => withFiles(work).then((project) => project && open(project)) },
    work.picture ? make("img", { src: work.picture, alt: "" }) : icon("undo"),
    title,
    make("span", {}, new Date(work.date).toLocaleString()),
  );
  const renamer = button("Rename", () => {
    const name = prompt("A name for this mission:", title.textContent ?? "")?.trim();
    if (name) void rename(work, name).then(() => showName(name));
  });
  const deleter = button("Delete", () => {
    if (confirm(`Delete ${title.textContent} from this browser?`)) void remove(work).then(() => card.remove());
  });
  const card = make("div", { className: "earlier" }, opener, renamer, deleter);
  function showName(name: string): void {
    title.textContent = name;
    renamer.ariaLabel = `Rename ${name}`;
    deleter.ariaLabel = `Delete ${name}`;
  }
  showName(work.title ?? work.project.name);
  return card;
}
