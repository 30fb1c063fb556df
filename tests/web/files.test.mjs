// The playground's files: what each is taken for, which mission owns it, and what a link hands over.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { inTree, visit } from "./browser.mjs";

const depot = (...names) => names.map((name) => `examples/depot/${name}`);

/** The names of the files in the link that Share gives. */
async function shared(user) {
  await user.click("Share");
  await user.page.locator("#sharing[open]").waitFor();
  const [, code] = (await user.page.inputValue("#link")).split("#mission=");
  await user.page.keyboard.press("Escape");
  return Object.keys(JSON.parse(inflateSync(Buffer.from(code, "base64url"))).files).sort();
}

visit("a link holds only the files that its mission names", async (user) => {
  await user.open(...depot("map.yaml", "map.png", "keepout.png"));
  await user.verdict();
  assert.deepEqual(await shared(user), ["map.png", "map.yaml"]);
  await user.type("# map: map.yaml\ngrid: '@.<'\n");
  await user.verdict();
  assert.deepEqual(await shared(user), []);
  await user.open(["vault.yaml", "grid: '@..<'\n"]);
  assert.equal(await user.verdict(), "Optimal: Time 3");
  assert.deepEqual(await shared(user), []);
});

const ros = (image) =>
  `image: ${image}\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2\n`;
const pgm = (width) => `P2\n${width} 1\n255\n${"254 ".repeat(width)}\n`;

async function use(page, purposes = {}) {
  const dialog = page.locator("#purpose[open]");
  for (const [name, label] of Object.entries(purposes)) await dialog.getByLabel(name).selectOption({ label });
  await dialog.getByRole("button", { name: "Use" }).click();
}

visit("a second building's map asks for its own image", async (user, page) => {
  await user.open(["map.yaml", ros("map.pgm")], ["map.pgm", pgm(3)]);
  await user.verdict();
  await user.open(["map.yaml", ros("map.pgm")]);
  assert.equal(await user.verdict(), "File needed: Add map.pgm");
  await user.open(["map.pgm", pgm(5)]);
  await user.verdict();
  assert.equal(await page.inputValue("#rule-width"), "5");
  await user.open(["other.yaml", ros("map.pgm")]);
  await use(page);
  assert.equal(await user.verdict(), "File needed: Add map.pgm");
});

visit("guessed rules give no verdict until confirmed, and a tileset may come late", async (user, page) => {
  const level = readFileSync(inTree("examples/tower.tmx"), "utf8")
    .replace(/<tileset[^]*<\/tileset>/, '<tileset firstgid="1" source="stone.tsx"/>')
    .replace('"Walls"', '"Layer 1"');
  const tileset =
    '<tileset name="stone" tilewidth="16" tileheight="16" tilecount="1"><tile id="0" type="wall"/></tileset>';
  await user.open(["tower.tmx", level]);
  assert.equal(await user.verdict(), "File needed: Add stone.tsx");
  await user.open(["stone.tsx", tileset]);
  assert.match(await user.verdict(), /^Guessed/);
  const late = await user.text();
  assert.match(late, /wall/);
  await user.open(["tower2.tmx", level], ["stone.tsx", tileset]);
  await user.verdict();
  assert.equal(await user.text(), late.replace("tower.tmx", "tower2.tmx"));
  await page.reload();
  assert.match(await user.verdict(), /^Guessed/);
  assert.ok(await page.locator("#findings").isHidden());
  await user.click("Use these rules");
  assert.match(await user.verdict(), /^Optimal/);
});

visit("a stray file changes nothing, and is called so", async (user, page) => {
  const text = await user.text();
  const zip = Buffer.from("PK\x03\x04\0\0\xff", "latin1");
  const strays = { "a.zip": zip, "b.docx": zip, "notes.txt": "Buy milk.\nCall Ann.\n", "photo.jpg": zip };
  for (const file of [...Object.entries(strays), ["package.json", readFileSync(inTree("web/package.json"))]]) {
    await user.open(file);
    await user.sees("#notice", new RegExp(`^${file[0]} is not a mission, map or list of points`));
  }
  assert.deepEqual([await user.text(), await page.locator("#files li").count()], [text, 0]);
});

visit("a person can say what a file is for", async (user, page) => {
  await user.open(["speedway.yaml", ros("s.pgm")], ["s.pgm", pgm(3)]);
  await user.verdict();
  assert.equal(await user.text(), "map: speedway.yaml\n");
  await user.open(["bays.csv", "x,y\n1.5,0.5\n"]);
  await user.verdict();
  await user.click("Use the opened files for something else");
  await use(page, { "bays.csv": "Chargers" });
  await user.sees(".cm-content", /^map: speedway.yamlchargers: bays.csv$/);
  await user.open("examples/levels/rules.yaml", "examples/levels/mended.tmx");
  await use(page);
  assert.match(await user.verdict(), /^Optimal/);
  assert.match(await user.text(), /^map: mended\.tmx/m);
});

visit("a shorter judge's input goes back to its first case", async (user, page) => {
  await user.example("HDU 1072");
  await user.verdict();
  await page.fill("#case", "3");
  await page.press("#case", "Enter");
  await user.verdict();
  await user.type("1\n1 3\n2 1 3\n");
  assert.equal(await user.verdict(), "Optimal: Time 2");
});

visit("an edit never drops a listed charger's own keys", async (user) => {
  const text = "grid: '@...<'\nbattery: 3\nchargers: c.csv\n";
  await user.open(["m.yaml", text], ["c.csv", "x,y,charge_time,slots\n2,0,6,2\n"]);
  const verdict = await user.verdict();
  await user.draw("Erase", [2, 0]);
  await user.sees("#notice", /c\.csv/);
  assert.deepEqual([await user.verdict(), await user.text()], [verdict, text]);
});

visit("a link that 1.1.0 made opens whole", async (user, page) => {
  await page.goto(page.url() + readFileSync(inTree("tests/web/link-1.1.0.txt"), "utf8").trim());
  await user.sees("#name", /^old\.yaml$/);
  assert.equal(await user.verdict(), "Optimal: Score 4 in time 4");
  assert.equal(await user.text(), "# Café round\nmap: m.txt\nprizes: p.csv\ndeadline: 9\n");
  assert.deepEqual(
    [await page.inputValue("#time-limit"), await page.getAttribute("#audit", "aria-pressed")],
    ["7", "true"],
  );
});
