/** What sortie.mjs takes and gives. Plans and reports are the command's JSON; see docs/commands.md. */

/** An object with a mission's keys, or the text or bytes of any file that the command reads. It is never a path. */
export type Mission = string | Uint8Array | Record<string, unknown>;

export interface ReadOptions {
  /** The name of the mission's text, for its format and in messages. */
  name?: string;
  /** As `--format`. A judge's input needs it. */
  format?: string;
  /** Which mission of several, from 1. */
  case?: number;
  /** The files that the mission names, by path. */
  files?: Record<string, string | Uint8Array>;
  /** Keys that win over the mission's, as flags do. */
  keys?: Record<string, unknown>;
  onWarning?: (warning: Message) => void;
}

export interface Options extends ReadOptions {
  /** Seconds. The default is 10, or none with a work limit. */
  timeLimit?: number;
  workLimit?: number;
  seed?: number;
  /** An earlier plan, as for `--from`. */
  follow?: Plan;
  /** Called about every 20 ms. False stops the search with the best so far. */
  onProgress?: (progress: Progress) => boolean | undefined;
}

/** `message` is the command's whole line. A rejection is an Error that has these too. */
export interface Message {
  message: string;
  file?: string;
  line?: number;
  column?: number;
}

export interface Progress {
  seconds: number;
  score?: number;
  scoreBound?: number;
  /** The total, or the travel, where the objective seeks that. */
  time?: number;
}

export type Position = [x: number, y: number];
export type StopKind = "start" | "prize" | "charge" | "wait" | "refill" | "door" | "link" | "goal";

export interface Stop {
  kind: StopKind;
  /** A wait for a slot at the charger of the next stop. */
  queue?: true;
  name?: string;
  key?: string;
  at?: Position;
  /** On a map of floors. The path changes floor after the step of a `link` stop. */
  floor?: string;
  /** Where a link leads. */
  to?: { at: Position; floor?: string };
  yaw?: number;
  step?: number;
  arrive: number;
  depart: number;
  battery: number | null;
}

export interface Route {
  vehicle?: string;
  score?: number;
  time?: number;
  /** The sum of the vehicles' times, and the part of it that is spent moving. */
  total?: number;
  travel?: number;
  stops?: Stop[];
  path?: Position[];
}

export interface Reason {
  kind?: "unreachable" | "battery" | "charge" | "window" | "deadline" | "slots";
  needs?: number;
  prizes?: string[];
  message: string;
}

export interface Plan extends Route {
  status: "optimal" | "feasible" | "infeasible" | "unknown";
  score_bound?: number;
  time_bound?: number;
  /** Each only under the objective that seeks it. */
  total_bound?: number;
  travel_bound?: number;
  routes?: Route[];
  reason?: Reason;
  fallback?: Plan & { dropped: string[]; bent: ("reserve" | "deadline")[] };
  /** Remarks that cannot change the answer. */
  warnings?: string[];
}

/** Why a trap is one, or what is in the way of a prize. `kind` is null if a limit ended the search for it. */
export interface Cause {
  kind: "door" | "one-way" | "link" | "exit" | "start" | "wall" | null;
  /** Of a door or an exit. */
  name: string | null;
  key?: string;
  at?: Position;
  floor?: string;
}

export interface Report {
  status: "sound" | "flawed" | "unknown";
  par: number | null;
  /** Where the par is not proved: the least that it can be, and the time of `route`. */
  par_bounds?: [least: number, most: number];
  route: { time: number; stops: Stop[]; path: Position[] } | null;
  unreachable: string[];
  obstacles?: (Cause & { prize: string })[];
  trap: { time: number; path: Position[]; floors?: string[]; why: Cause & { message: string } } | null;
  reason?: Reason;
  unsettled?: ("par" | "unreachable" | "trap")[];
  warnings?: string[];
}

export interface ScenePoint {
  kind: "start" | "prize" | "charger" | "goal" | "refill" | "door";
  name?: string;
  /** A cell's centre; a door has one point for each of its cells. */
  at: Position;
  /** On a map of floors. */
  floor?: string;
  yaw?: number;
  value?: number;
  service?: number;
  /** Each has null for an end that it lacks. */
  windows?: [open: number | null, close: number | null][];
  /** The prizes that must come first. */
  after?: string[];
  /** What a vehicle needs for this prize or charger. */
  skills?: string[];
  /** A charger that has its own charge time, power, dock time or slots. */
  hasOwnTerms?: true;
  required?: boolean;
  done?: boolean;
  key?: string;
  /** Whose own start or goal it is. */
  vehicle?: string;
}

/** A mission as it was understood, for drawing. Arrays have an entry a cell, row by row from the top. */
export interface Scene {
  format: string;
  /** How many missions the text has. */
  cases: number;
  isTable: boolean;
  width: number;
  height: number;
  /** The position of the top left cell's centre, and what one column and one row add to it. */
  axes: { origin: Position; column: Position; row: Position };
  /** Positions are metres. */
  hasFrame: boolean;
  /** A step may lead over an edge. */
  wraps: boolean;
  /** 0 floor, 1 wall, 2 unexplored, 3 keep-out, 4 margin, 5 upright stairs, 6 level stairs. */
  ground: Uint8Array;
  /** How many times slower than plain floor; 0 where it is not walkable. */
  costs: Float32Array;
  /** A bit for each of east, south, west and north in which a step is forbidden. */
  barred: Uint8Array;
  links: { from: Position; to: Position; time: number; oneWay: boolean; fromFloor?: string; toFloor?: string }[];
  /** Empty on a single map. The arrays hold the floors side by side, each from its column `left`. */
  floors: { name: string; left: number; width: number; height: number; axes: Scene["axes"] }[];
  points: ScenePoint[];
  /** Null is endless. */
  rules: {
    moves: number;
    speed: number;
    now: number;
    deadline: number | null;
    battery: number | null;
    reserve: number;
    objective: "score-then-time" | "score" | "score-then-total" | "score-then-travel";
  };
  timeStyle: "plain" | "seconds" | "time of day";
  /** There may be as many vehicles as help, all alike. */
  anyVehicles: boolean;
  /** Empty without a fleet, and with `anyVehicles`. */
  vehicles: { name: string; battery: number | null }[];
  /** Faults that rule out solving but not drawing, such as a point in a wall. */
  faults: Message[];
  /** For a Tiled map without rules: the guessed value of the key `tiled`. */
  guessedRules?: unknown[];
}

/** A row of the library's table of keys. */
export interface Key {
  name: string;
  value: string | null;
  help: string;
}

/** As `sortie_file_kind` in sortie/io.h. */
export type FileKind =
  | "unknown"
  | "mission"
  | "benchmark"
  | "numbers"
  | "grid"
  | "map"
  | "ros"
  | "tiled"
  | "points"
  | "docks"
  | "part"
  | "plan"
  | "workbook";
