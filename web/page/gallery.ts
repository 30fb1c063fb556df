/** The examples, and the dialog that offers them beside earlier work. */
import clinic from "../../examples/clinic/round.yaml?raw";
import crypt from "../../examples/crypt.yaml?raw";
import deliveries from "../../examples/deliveries.yaml?raw";
import fleet from "../../examples/depot/fleet.yaml?raw";
import round from "../../examples/depot/round.yaml?raw";
import lanes from "../../examples/lanes.yaml?raw";
import stranded from "../../examples/stranded.yaml?raw";
import { byId, make } from "./dom";
import { earlierCard } from "./earlier";
import { icon, type IconName } from "./icons";
import blank from "./missions/blank.yaml?raw";
import dock from "./missions/dock.yaml?raw";
import hdu1044 from "./missions/hdu1044.in?raw";
import hdu1072 from "./missions/hdu1072.in?raw";
import hdu1180 from "./missions/hdu1180.in?raw";
import welcome from "./missions/welcome.yaml?raw";
import { baseName, fromBase64, isSameFile, mapValues, newProject, type Files, type Project } from "./project";
import { others, withFiles } from "./store";

const texts = import.meta.glob<string>(
  ["../../examples/depot/{map.yaml,keepout.yaml,docks.yaml,points.csv}", "../../examples/clinic/{ground,ward}.yaml"],
  { query: "?raw", import: "default", eager: true },
);
const images = import.meta.glob<string>("../../examples/{depot,clinic}/*.png", {
  query: "?inline",
  import: "default",
  eager: true,
});

function filesOf(folder: string): Files {
  const within = (all: Record<string, string>) => Object.entries(all).filter(([path]) => path.includes(`/${folder}/`));
  const files: Files = {};
  for (const [path, text] of within(texts)) files[baseName(path)] = new TextEncoder().encode(text);
  for (const [path, url] of within(images)) files[baseName(path)] = fromBase64(url.split(",")[1]);
  return files;
}

const depot = filesOf("depot");

function example(sign: IconName, title: string, about: string, parts: Partial<Project>) {
  return { sign, title, about, project: newProject({ ...parts, exampleFiles: Object.keys(parts.files ?? {}) }) };
}

const judged = (format: string, text: string) => ({ name: `${format}.in`, format, text });

const GROUPS = {
  "Start here": [
    example("prize", "Prizes and a battery", "The best haul before the deadline.", { text: welcome }),
    example("charger", "An impossible mission", "Why there is no route, and what would mend it.", {
      name: "stranded.yaml",
      text: stranded,
    }),
    example("wall", "An empty map", "Draw your own.", { text: blank }),
  ],
  "Judge problems": [
    example("refill", "HDU 1072, Nightmare", "Reset the timer on the way out.", judged("hdu1072", hdu1072)),
    example("prize", "HDU 1044, Collect More Jewels", "The best jewels within the limit.", judged("hdu1044", hdu1044)),
    example("stairs", "HDU 1180, the turning stairs", "Sometimes it pays to wait.", judged("hdu1180", hdu1180)),
  ],
  "Levels and ways": [
    example("key", "A level with a trap", "One key, two doors: the audit finds the flaw.", {
      name: "crypt.yaml",
      text: crypt,
      audits: true,
    }),
    example("oneWay", "One-way aisles", "With a wet floor and a goods lift.", { name: "lanes.yaml", text: lanes }),
    example("link", "A table of times", "Deliveries with no map at all.", {
      name: "deliveries.yaml",
      text: deliveries,
    }),
  ],
  Robots: [
    example("vehicle", "A robot's round", "A ROS map, docks and inspection points.", {
      name: "round.yaml",
      text: round,
      files: depot,
    }),
    example("vehicle", "Three robots", "A fleet shares the same round.", {
      name: "fleet.yaml",
      text: fleet,
      files: depot,
    }),
    example("charger", "Two robots, one dock", "One queues while the other charges.", {
      name: "dock.yaml",
      text: dock,
    }),
    example("link", "Two floors and a lift", "A clinic's round, with the pharmacy first.", {
      name: "round.yaml",
      text: clinic,
      files: filesOf("clinic"),
    }),
  ],
};

export const FIRST_EXAMPLE = GROUPS["Start here"][0].project;

export function isUntouchedExample({ text, files }: Project): boolean {
  const isOriginal = ({ project }: { project: Project }) =>
    project.text === text && Object.entries(files).every(([name, bytes]) => isSameFile(bytes, project.files[name]));
  return Object.values(GROUPS).some((group) => group.some(isOriginal));
}

export async function showGallery(open: (project: Project) => void): Promise<void> {
  const dialog = byId<HTMLDialogElement>("gallery");
  const choose = (project: Project) => {
    open(project);
    dialog.close();
  };
  const card = ({ sign, title, about, project }: ReturnType<typeof example>) =>
    make(
      "button",
      { type: "button", className: "card", onclick: () => choose(project) },
      icon(sign),
      make("strong", {}, title),
      make("span", {}, about),
    );
  const earlier: HTMLElement[] = [];
  for (const work of await others()) {
    // Files are fetched only where they could tell it from an example.
    const project = isUntouchedExample(work.project) && (await withFiles(work));
    if (!project || !isUntouchedExample(project)) earlier.push(earlierCard(work, choose));
  }
  const sections = Object.entries({ ...mapValues(GROUPS, (group) => group.map(card)), "Your earlier work": earlier })
    .filter(([, cards]) => cards.length)
    .flatMap(([title, cards]) => [make("h3", {}, title), make("div", { className: "cards" }, ...cards)]);
  byId("examples").replaceChildren(...sections);
  dialog.showModal();
}
