// The JavaScript module against the command. scripts/web test builds both.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";
import { audit, describe, explain, keys, solve, SortieError, version } from "../../build/web/sortie.mjs";

const inTree = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const example = (name) => readFileSync(inTree(`examples/${name}`), "utf8");

const files = {};
for (const folder of ["", "depot/", "levels/"])
  for (const entry of readdirSync(inTree(`examples/${folder}`), { withFileTypes: true }))
    if (entry.isFile()) files[folder + entry.name] = readFileSync(inTree(`examples/${folder}${entry.name}`));

const run = (words, input) =>
  spawnSync(inTree("build/sortie"), words, { cwd: inTree("examples"), input, encoding: "utf8" });
const answer = (words, input) => JSON.parse(run([...words, "--json", "--threads=1"], input).stdout);
const complaint = (words, input) =>
  run(words, input)
    .stderr.trim()
    .replace(/^sortie: /, "");

/** What is proved, as against which of several equal routes was found. */
const verdict = ({ status, score, time, reason }) => ({ status, score, time, reason });

/** Prizes strewn over open floor: too many to try every subset. */
function strewn(count, deadline) {
  let state = 1;
  const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
  const prizes = Array.from({ length: count }, () => ({ at: [below(60), below(60)], value: 1 + below(50) }));
  return { grid: Array(60).fill(".".repeat(60)), start: [30, 30], prizes, deadline };
}

const EXAMPLES = [
  ...Object.keys(files).filter((name) => /^\w+\.yaml$/.test(name)),
  ...["stairs.txt", "depot/round.yaml", "depot/shift.yaml", "depot/fleet.yaml", "levels/rules.yaml"],
];
for (const name of EXAMPLES)
  test(`solves ${name} as the command does`, async () => {
    const plan = await solve(example(name), { name, files, workLimit: 2e7 });
    assert.deepEqual(verdict(plan), verdict(answer(["solve", name, "--work-limit=2e7"])));
    if (plan.status !== "infeasible") assert.equal(run(["check", name, "-"], JSON.stringify(plan)).status, 0);
  });

test("audits a Tiled level as the command does", async () => {
  const name = "levels/rules.yaml";
  assert.deepEqual(await audit(example(name), { name, files }), answer(["audit", name]));
  const mended = await audit(example(name), { name, files, keys: { map: "levels/mended.tmx" } });
  assert.deepEqual(mended, answer(["audit", name, "--map=levels/mended.tmx"]));
});

test("inflates a Tiled map's layers", async () => {
  const tiles = Buffer.from([0, 0, 0, 0, 1, 0, 0, 0]);
  const zstd = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, 8, 0x41, 0, 0, ...tiles]); // one raw block
  for (const [compression, bytes] of Object.entries({ zlib: deflateSync(tiles), zstd })) {
    const map = `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
      <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="1"/>
      <layer name="Wände" width="2" height="1">
      <data encoding="base64" compression="${compression}">${bytes.toString("base64")}</data></layer></map>`;
    const scene = await describe(
      { map: "a.tmx", tiled: [{ is: "wall", layer: "WÄND*" }] },
      { files: { "a.tmx": map } },
    );
    assert.deepEqual([...scene.ground], [0, 1]);
  }
});

for (const format of ["hdu1072", "hdu1044", "hdu1180"])
  test(`takes a case of ${format}`, async () => {
    const input = run(["generate", format, "--cases=6"]).stdout;
    const options = { name: "-", format };
    const words = ["solve", "-", `--format=${format}`];
    for (const number of [1, 4, 6]) {
      const plan = await solve(input, { ...options, case: number });
      assert.deepEqual(verdict(plan), verdict(answer([...words, `--case=${number}`], input)));
    }
    assert.equal((await describe(input, options)).cases, 6);
    await assert.rejects(solve(input, options), /has several missions/);
    await assert.rejects(solve(input, { ...options, case: 7 }), { message: complaint([...words, "--case=7"], input) });
  });

test("finds a proof that needs linear programs", async () => {
  const mission = strewn(45, 180);
  const native = run(["solve", "-", "--json", "--verbose", "--threads=1", "--work-limit=1e8"], JSON.stringify(mission));
  assert.match(native.stderr, /^\S*cut .* finished$/m);
  const plan = await solve(mission, { workLimit: 1e8 });
  assert.equal(plan.status, "optimal");
  assert.deepEqual(verdict(plan), verdict(JSON.parse(native.stdout)));
});

test("keys win over the mission, and Infinity is endless", async () => {
  const mission = { grid: "@...<", battery: 3 };
  assert.equal((await solve(mission)).reason.needs, 4);
  assert.equal((await solve(mission, { keys: { battery: Infinity, start: [1, 0], moves: undefined } })).time, 3);
  assert.equal((await solve({ ...mission, battery: Infinity }, { timeLimit: Infinity })).time, 4);
  await assert.rejects(solve({ ...mission, battery: NaN }), SortieError);
});

test("follows an earlier plan, and warns of what is gone", async () => {
  const follow = await solve({ grid: "A.@.B" });
  const warnings = [];
  const plan = await solve({ grid: "A.@.." }, { follow, onWarning: ({ message }) => warnings.push(message) });
  assert.equal(plan.score, 1);
  assert.match(warnings.join(), /warning: .*B/);
});

test("rejects bad input with the command's message and place", async () => {
  for (const text of ["", "grid: '@.<'\nbatery: 3\n", "grid: [\n", "map: gone.yaml\n", "grid: '@#'\ngoal: [1, 0]\n"])
    await assert.rejects(solve(text, { name: "<stdin>" }), { message: complaint(["solve", "-"], text) });
  const place = { name: "SortieError", file: "m.yaml", line: 2, column: 1 };
  await assert.rejects(solve("grid: '@.<'\nbatery: 3\n", { name: "m.yaml" }), place);
  await assert.rejects(solve({ grid: "@.<", batery: 3 }), (error) => !("line" in error));
  const message = complaint(["solve", "vault.yaml", "--battery=x"]);
  await assert.rejects(solve(example("vault.yaml"), { keys: { battery: "x" } }), { message });
});

test("rejects a damaged image", async () => {
  const cut = { ...files, "depot/map.png": files["depot/map.png"].subarray(0, 200) };
  const options = { name: "depot/round.yaml", files: cut };
  await assert.rejects(solve(example(options.name), options), { name: "SortieError", file: "depot/map.png" });
});

test("rejects bad options", async () => {
  const bad = {
    timeLimit: -1,
    workLimit: 0.5,
    seed: "1",
    case: 0,
    format: "doc",
    name: 3,
    files: { "a/": 3 },
    time_limit: 1,
  };
  for (const [name, value] of Object.entries(bad))
    await assert.rejects(solve("@.<", { [name]: value }), { name: "SortieError", message: new RegExp(name) });
});

test("files last for one call, and may lie in any folder", async () => {
  for (const map of ["a.txt", "./b/a.txt", "../a.txt", "/maps/a.txt", "tmp"]) {
    assert.equal((await solve({ map }, { files: { [map]: "@.<\n" } })).time, 2);
    await assert.rejects(solve({ map }), /cannot read/);
  }
});

test("takes a file's bytes", async () => {
  assert.equal((await solve(files["vault.yaml"])).score, 8);
});

test("names come back as they were given", async () => {
  const name = '<b>"倉庫" 🔑 \\ %s';
  const mission = { grid: "@..", prizes: [{ name, at: [2, 0] }] };
  assert.equal((await solve(mission)).stops[1].name, name);
  assert.equal((await describe(mission)).points[1].name, name);
});

test("onProgress stops the search with the best so far", async () => {
  let last;
  const onProgress = (progress) => (last = progress).score === undefined;
  const plan = await solve(strewn(1000, 900), { timeLimit: Infinity, onProgress });
  assert.equal(plan.status, "feasible");
  assert.ok(last.score <= plan.score && plan.score <= last.scoreBound);
});

test("an exception from a callback comes through, and does no harm", async () => {
  const thrown = new Error("mine");
  const onProgress = () => assert.fail(thrown);
  await assert.rejects(solve(strewn(45, 180), { onProgress }), (error) => error === thrown);
  assert.equal((await solve("@.<")).time, 2);
});

test("describes ways, links and points", async () => {
  const scene = await describe(example("lanes.yaml"));
  const cell = (x, y) => y * scene.width + x;
  assert.deepEqual([scene.width, scene.height, scene.cases, scene.faults], [11, 7, 1, []]);
  assert.deepEqual([scene.ground[cell(1, 1)], scene.costs[cell(5, 4)]], [1, 2.5]);
  assert.deepEqual([scene.barred[cell(1, 0)], scene.barred[cell(1, 2)]], [4, 1]);
  assert.deepEqual(scene.links, [{ from: [10, 4], to: [0, 6], time: 4, oneWay: true }]);
  assert.equal(scene.points.map(({ kind }) => kind).join(), "start,prize,prize,prize,prize,goal");
});

test("describes floors side by side", async () => {
  const { floors, points, links, width } = await describe({
    floors: [
      { name: "low", grid: "@.." },
      { name: "high", grid: ".<" },
    ],
    links: [{ from: [2, 0], to: { at: [0, 0], floor: "high" } }],
  });
  assert.deepEqual([width, floors[1].left, floors[1].width, floors[1].axes.origin], [6, 4, 2, [0, 0]]);
  assert.deepEqual(points[1], { kind: "goal", at: [1, 0], floor: "high" });
  assert.deepEqual([links[0].fromFloor, links[0].toFloor], ["low", "high"]);
});

test("describes a fleet on a ROS map", async () => {
  const name = "depot/fleet.yaml";
  const { axes, hasFrame, points, timeStyle, vehicles } = await describe(example(name), { name, files });
  assert.deepEqual([hasFrame, timeStyle, vehicles[1]], [true, "time of day", { name: "bo", battery: 180 }]);
  assert.ok(axes.column[0] > 0 && axes.row[1] === -axes.column[0]);
  assert.equal(points.flatMap(({ kind, vehicle }) => (vehicle ? `${vehicle} ${kind}` : [])).join(), "cy start,cy goal");
});

test("plans a queue, and any number of vehicles", async () => {
  const mission = { grid: "@.+.<", battery: 2, charge_time: 4, idle_drain: 0, vehicles: 2 };
  const { total, travel, routes } = await solve(mission);
  const queues = routes.flatMap(({ stops }) => stops.filter(({ queue }) => queue));
  assert.deepEqual([total, travel, queues.length], [20, 8, 1]);
  assert.equal((await solve({ ...mission, slots: Infinity })).total, 16);
  assert.equal((await solve(mission, { keys: { slots: Infinity } })).total, 16);
  const { anyVehicles, vehicles, rules } = await describe({
    ...mission,
    vehicles: "any",
    objective: "score-then-total",
  });
  assert.deepEqual([anyVehicles, vehicles, rules.objective], [true, [], "score-then-total"]);
});

test("describes what cannot be solved yet", async () => {
  const { faults, points } = await describe({ grid: ".#A" });
  assert.match(faults[0].message, /no start/);
  assert.equal(points.length, 1);
  const { guessedRules } = await describe(example("tower.tmx"), { name: "tower.tmx" });
  assert.deepEqual(guessedRules, JSON.parse(run(["inspect", "tower.tmx", "--json"]).stdout).tiled.rules);
  assert.equal(
    (
      await describe({
        times: [
          [0, 1],
          [1, 0],
        ],
      })
    ).isTable,
    true,
  );
});

test("has the command's version and keys", async () => {
  assert.ok(run(["--version"]).stdout.includes(await version()));
  const help = run(["solve", "--help"]).stdout;
  assert.ok((await keys()).some(({ name }) => name === "battery"));
  for (const key of await keys()) assert.ok(help.includes(key.help));
});

test("a lesson is the command's", async () => {
  const input = "1 2 ST\n3 1 S - T\n";
  const lesson = await explain("hdu1180", input, { case: 2 });
  assert.equal(`Case 2.\n${lesson}`, run(["explain", "hdu1180", "--case=2"], input).stdout);
  await assert.rejects(explain("text", "@.<"), /must be a judge's/);
});
