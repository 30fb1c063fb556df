// The npm package, installed in an empty project.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";

const inTree = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const project = mkdtempSync(join(tmpdir(), "sortie-"));
const inProject = { cwd: project, encoding: "utf8", stdio: "pipe" };
const run = (program, ...words) => execFileSync(program, words, inProject).trim();
const installed = (name) => join(project, "node_modules/sortie", name);

before(() => {
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  run("npm", "install", "--offline", run("npm", "pack", inTree("build/web")));
});
after(() => rmSync(project, { recursive: true }));

test("the package solves, and has the library's version", () => {
  const script = `import { solve, version } from "sortie";
    console.log((await solve({ grid: "@.A.<" })).time, await version());`;
  const { version } = JSON.parse(readFileSync(installed("package.json"), "utf8"));
  assert.equal(run("node", "--input-type=module", "-e", script), `4 ${version}`);
});

test("its types take what is right, and refuse what is wrong", () => {
  const lines = [
    'import { solve, type Plan } from "sortie";',
    'const plan: Plan = await solve({ grid: "@<" }, { timeLimit: 1 });',
    "export const count: number = plan.status;",
  ];
  writeFileSync(join(project, "main.ts"), lines.join("\n"));
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "main.ts"];
  const { stdout } = spawnSync(inTree("web/node_modules/.bin/tsc"), flags, inProject);
  assert.deepEqual(stdout.match(/^\S+: error/gm), ["main.ts(3,14): error"]);
});

test("it has the notices, and the source that the LGPL asks for", () => {
  const notices = readFileSync(installed("NOTICES.txt"), "utf8");
  for (const name of ["clp=", "libcsv=", "libstb=", "emscripten=", "@codemirror/view@", "style-mod@"])
    assert.match(notices, new RegExp(`^=+ .* package ${name}`, "m"));
  assert.match(notices, /Eclipse Public License - v 1.0[^]*GNU LESSER GENERAL PUBLIC LICENSE/);
  assert.doesNotMatch(notices, /was not found/);
  const source = run("tar", "-tf", installed("sortie-source.tar.gz")).split("\n");
  for (const path of ["build-web/sources/libcsv/libcsv.c", "scripts/web", "web/module/call.c"])
    assert.ok(source.includes(`sortie/${path}`), path);
});
