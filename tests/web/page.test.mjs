// The playground, end to end in Chromium. scripts/web test builds it and the command.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { browser, inTree, visit, Visitor } from "./browser.mjs";

const run = (words, input) => spawnSync(inTree("build/sortie"), words, { input, encoding: "utf8" });
const grid = (...rows) => `grid: |\n${rows.map((row) => `  ${row}\n`).join("")}`;
const depot = (...names) => names.map((name) => `examples/depot/${name}`);

async function begin(user, text) {
  await user.type(text);
  return user.verdict();
}

visit("opens on a solved example, and gives back what the command accepts", async (user) => {
  const mission = await user.save("The mission");
  const { score, time } = JSON.parse(run(["solve", "-", "--json"], mission).stdout);
  assert.equal(await user.verdict(), `Optimal: Score ${score} in time ${time}`);
  assert.equal(run(["check", inTree("web/page/missions/welcome.yaml"), "-"], await user.save("The plan")).status, 0);
  assert.equal((await user.save("A picture")).toString("latin1", 1, 4), "PNG");
});

visit("every example of the gallery has a verdict", async (user, page) => {
  await user.click("Examples");
  await page.locator("#examples strong").first().waitFor();
  const titles = await page.locator("#examples strong").allTextContents();
  await user.click("Close");
  assert.equal(titles.filter((title) => title.startsWith("HDU")).length, 3);
  for (const title of titles) {
    await user.example(title);
    assert.match(await user.verdict(), title.includes("impossible") ? /^Impossible/ : /^Optimal/, title);
  }
});

visit("a wall moves the route and changes the text, and one undo takes the stroke back", async (user) => {
  const text = grid("@...<", ".....", ".....");
  assert.equal(await begin(user, text), "Optimal: Time 4");
  assert.equal(await user.draw("Wall", [2, 0], [2, 1]), "Optimal: Time 8");
  assert.equal(await user.text(), grid("@.#.<", "..#..", "....."));
  await user.click("Undo");
  assert.equal(await user.verdict(), "Optimal: Time 4");
  assert.equal(await user.text(), text);
  await user.click("Redo");
  assert.equal(await user.verdict(), "Optimal: Time 8");
});

const CORRIDOR = grid(".@....<.");
const DRAWINGS = [
  ["Slow", [3, 0], [4, 0], "", "Optimal: Time 9"],
  ["One-way", [4, 0], [3, 0], "", "Impossible: There is no route"],
  ["Stairs", [3, 0], [3, 0], "", "Optimal: Time 4"],
  ["Start", [3, 0], [3, 0], "", "Optimal: Time 3"],
  ["Goal", [0, 0], [0, 0], "", "Optimal: Time 1"],
  ["Charger", [3, 0], [3, 0], "battery: 3\n", "Optimal: Time 5"],
  ["Refill", [3, 0], [3, 0], "battery: 3\n", "Optimal: Time 5"],
  ["Prize", [0, 0], [0, 0], "", "Optimal: Score 5 in time 7"],
  ["Door", [3, 0], [3, 0], "", "Impossible: There is no route"],
  ["Key", [0, 0], [0, 0], "doors: [{at: [3, 0], key: red}]\n", "Optimal: Time 7"],
  ["Link", [2, 0], [5, 0], "", "Optimal: Time 3"],
  ["Vehicle", [7, 0], [7, 0], "prizes: [{at: [7, 0]}]\n", "Optimal: Score 1 in time 5"],
  ["Erase", [3, 0], [3, 0], "zones: [{area: [[3, 0], [3, 0]], blocked: true}]\n", "Optimal: Time 5"],
  ["Select", [6, 0], [4, 0], "", "Optimal: Time 3"],
];
visit("everything that a map holds can be drawn", async (user) => {
  for (const [tool, from, to, rules, verdict] of DRAWINGS) {
    assert.notEqual(await begin(user, CORRIDOR + rules), verdict, tool);
    assert.equal(await user.draw(tool, from, to), verdict, tool);
  }
});

visit("the rules' controls and a point's fields write to the text, and keep its comments", async (user) => {
  await begin(user, `# mine\n${grid("A.@.<")}`);
  await user.draw("Select", [0, 0]);
  await user.set("Value", 7);
  assert.equal(await user.verdict(), "Optimal: Score 7 in time 6");
  await user.set("Opens", 4);
  assert.equal(await user.verdict(), "Optimal: Score 7 in time 8");
  await user.set("Deadline", 7);
  assert.equal(await user.verdict(), "Optimal: Score 0 in time 2");
  assert.match(await user.text(), /^# mine\n[^]*deadline: 7/);
});

visit("says why there is no route, and offers the least limit", async (user) => {
  assert.match(await begin(user, `${grid("@....<")}battery: 2\n`), /^Impossible/);
  await user.click("Set battery to 5");
  assert.equal(await user.verdict(), "Optimal: Time 5");
  await begin(user, `${grid("@....<")}battery: 4\nend_charge: 50%\n`);
  await user.click("Set battery to 10");
  assert.equal(await user.verdict(), "Optimal: Time 5");
});

visit("plays the route back with its battery", async (user, page) => {
  await begin(user, `${grid("@.+.A<")}battery: 4\n`);
  assert.deepEqual(await page.locator("#stop-rows button").allTextContents(), [
    "start ",
    "charge ",
    "prize A",
    "goal ",
  ]);
  await user.click("prize A");
  assert.deepEqual([await page.textContent("#clock"), await page.textContent("#level")], ["4", "2"]);
  await user.click("Play");
  await user.sees("#clock", /^5$/);
  assert.equal(await page.textContent("#level"), "1");
});

visit("shows an audit's findings", async (user) => {
  await user.example("A level with a trap");
  const { trap } = JSON.parse(run(["audit", inTree("examples/crypt.yaml"), "--json"]).stdout);
  assert.ok((await user.sees("#findings", /flawed/)).includes(`[${trap.path.at(-1).join(", ")}]`));
});

visit("a long search shows its gap, and stops with its best", async (user) => {
  const prizes = Array.from({ length: 900 }, (_, i) => ({
    at: [(i * i * 7 + i) % 97, (i * 31) % 89],
    value: 1 + (i % 37),
  }));
  await user.set("Time limit, s", 3600);
  await user.type(JSON.stringify({ grid: Array(89).fill(".".repeat(97)), start: [40, 40], prizes, deadline: 900 }));
  await user.sees("#detail", /^Gap/);
  await user.click("Stop");
  assert.match(await user.verdict(), /^Best found: Score/);
});

visit("an error points at its line", async (user, page) => {
  assert.equal(await begin(user, `${grid("@.<")}batery: 3\n`), "Error: In line 3");
  assert.equal(await page.textContent(".bad-line"), "batery: 3");
  assert.match(await page.textContent("#detail"), /battery/);
});

visit("takes a ROS map, asks for its image, and lets its points be edited", async (user, page) => {
  await user.open(...depot("round.yaml", "map.yaml", "keepout.yaml", "keepout.png", "docks.yaml", "points.csv"));
  assert.equal(await user.verdict(), "File needed: Add map.png");
  await user.open(...depot("map.png"));
  assert.match(await user.verdict(), /^Optimal/);
  const plan = JSON.parse(await user.save("The plan"));
  const command = JSON.parse(run(["solve", inTree("examples/depot/round.yaml"), "--json"]).stdout);
  assert.deepEqual([plan.score, plan.time], [command.score, command.time]);

  await page.getByRole("radio", { name: "Prize" }).check();
  await page.getByRole("spinbutton", { name: "Value" }).fill("0");
  await page.focus("#map");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await user.sees("#notice", /points\.csv are now in the mission's text/);
  await user.verdict();
  assert.deepEqual(JSON.parse(await user.save("The plan")).stops, plan.stops);
});

visit("takes a bare ROS map, and a start by a click", async (user) => {
  await user.open(...depot("map.yaml", "map.png"));
  assert.match(await user.verdict(), /^No start/);
  assert.match(await user.draw("Start", [100, 200]), /^Optimal/);
});

visit("takes a list of points as a spreadsheet saves it", async (user) => {
  await begin(user, grid("@....<"));
  await user.open(["stops.csv", "\uFEFFLabel;X;Y;Score;Stay;Open\r\nfar;3;0;2,5;1;10\r\n"]);
  assert.equal(await user.verdict(), "Optimal: Score 2.5 in time 13");
  assert.equal(await user.draw("Select", [3, 0], [4, 0]), "Optimal: Score 2.5 in time 12");
});

visit("takes a Tiled level, guesses its rules, and audits it", async (user) => {
  await user.open("examples/tower.tmx");
  await user.click("Use these rules");
  assert.match(await user.verdict(), /^Optimal/);
  assert.match(await user.text(), /tiled:/);
  await user.sees("#findings", /Audit: (sound|flawed)/);
});

visit("takes a judge's input, and makes a mission of a case", async (user, page) => {
  for (const format of ["hdu1072", "hdu1044", "hdu1180"]) {
    const input = run(["generate", format, "--cases=20"]).stdout;
    const plans = run(["solve", "-", `--format=${format}`, "--json"], input)
      .stdout.trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const index = plans.findIndex(({ time }) => time > 6);
    await user.open(["my.in", input]);
    await page.locator("#ask[open]").waitFor();
    assert.equal(await page.inputValue("#ask-format"), format);
    await page.fill("#ask-case", `${index + 1}`);
    await page.locator("#ask").getByRole("button", { name: "Open" }).click();
    const verdict = await user.verdict();
    assert.match(verdict, new RegExp(`^Optimal: .*ime ${plans[index].time}$`));
    await user.click("Edit as a mission");
    assert.equal(await user.verdict(), verdict);
    assert.match(await user.text(), /^grid:/);
  }
});

visit("takes the files of the electric benchmarks", async (user, page) => {
  await user.open("tests/fuzz/seeds/vrprep/small");
  assert.match(await user.verdict(), /^Optimal: Score 1 in total time/);
  await user.open("tests/fuzz/seeds/etsptw/small");
  await page.locator("#ask[open]").waitFor();
  assert.equal(await page.inputValue("#ask-format"), "etsptw");
  await page.locator("#ask").getByRole("button", { name: "Open" }).click();
  assert.match(await user.verdict(), /^Optimal: Score 2 in travel time 12/);
});

visit("an edit never drops a list's faulty points", async (user) => {
  await begin(user, grid("@.#", "..<"));
  await user.open(["p.csv", "name,x,y\nin the wall,2,0\nfine,1,0\n"]);
  assert.match(await user.verdict(), /^Error/);
  await user.draw("Prize", [0, 1]);
  await user.sees("#notice", /could lose points of p\.csv/);
  assert.match(await user.text(), /prizes: p\.csv/);
});

visit("a corrected list replaces the points that were edited", async (user) => {
  await begin(user, grid("@...<"));
  await user.open(["p.txt", "x,y,value\n1,0,2\n"]);
  await user.verdict();
  assert.equal(await user.draw("Prize", [2, 0]), "Optimal: Score 7 in time 4");
  await user.open(["p.txt", "x,y,value\n1,0,3\n"]);
  assert.equal(await user.verdict(), "Optimal: Score 3 in time 4");
});

visit("a list and an image may come before their map, with its masks", async (user) => {
  await user.open(...depot("points.csv"));
  await user.verdict();
  await user.open(...depot("map.png", "keepout.png"));
  await user.sees("#notice", /open that map next/);
  await user.open(...depot("map.yaml", "keepout.yaml"));
  await user.click(/^Use$/);
  assert.match(await user.verdict(), /^No start/);
  assert.equal(await user.text(), "map: map.yaml\nprizes: points.csv\nkeepout: keepout.yaml\n");
});

visit("a level's next version keeps its rules", async (user) => {
  await user.open("examples/levels/rules.yaml", "examples/levels/crypt.tmx");
  await user.verdict();
  await user.open("examples/levels/mended.tmx");
  await user.verdict();
  assert.match(await user.text(), /^map: mended\.tmx\nbattery: 16/);
  await user.draw("Wall", [13, 1]);
  await user.sees("#notice", /map's own file/);
});

visit("editing a point keeps the rest of its entry as it was typed", async (user) => {
  const text = (x) => `${grid("@...<")}prizes:\n  # cheap\n  - name: 007\n    at: [${x}, 0] # corner\n`;
  await begin(user, text(1));
  await user.draw("Select", [1, 0], [2, 0]);
  assert.equal(await user.text(), text(2));
});

visit("a trap can be mended with a second key, and its doors agree", async (user, page) => {
  await user.example("A level with a trap");
  await user.sees("#findings", /flawed/);
  await user.draw("Select", [5, 2]);
  await page.getByRole("checkbox", { name: "Spends" }).uncheck();
  assert.match(await user.verdict(), /^Optimal/);
  await page.getByRole("radio", { name: "Key" }).check();
  await page.getByRole("combobox", { name: "Key" }).selectOption("s");
  await user.draw("Key", [4, 3]);
  assert.match(await user.text(), /key: s\}/);
});

visit("erasing the dock at the start asks for a start", async (user, page) => {
  await user.example("A robot's round");
  await user.verdict();
  await page.focus("#map");
  for (const key of ["ArrowUp", "ArrowDown", "Delete"]) await page.keyboard.press(key);
  assert.match(await user.verdict(), /^No start/);
});

visit("a pasted map is offered as one, and an empty size changes nothing", async (user) => {
  assert.match(await begin(user, "@..<\n....\n"), /^Error/);
  await user.click("Read as a map");
  await user.sees("#headline", /^Time 3$/);
  await user.set("Height", "");
  assert.equal(await user.text(), grid("@..<", "...."));
});

visit("a file that is not UTF-8 is refused, and loses nothing", async (user) => {
  const text = await user.text();
  await user.open(["level.txt", Buffer.from("\uFEFF@..<\n", "utf16le")]);
  await user.sees("#notice", /level\.txt is not UTF-8/);
  assert.equal(await user.text(), text);
});

visit("a reload loses nothing, and a link carries the mission with its files", async (user, page) => {
  await user.open(["m.yaml", "map: m.txt\nprizes: p.csv\n"], ["m.txt", "@...<\n"], ["p.csv", "x,y,value\n2,0,4\n"]);
  await user.verdict();
  await user.set("Deadline", 9);
  assert.equal(await user.verdict(), "Optimal: Score 4 in time 4");
  const text = await user.text();
  await page.reload();
  assert.deepEqual([await user.verdict(), await user.text()], ["Optimal: Score 4 in time 4", text]);
  await user.click("Share");
  await page.locator("#sharing[open]").waitFor();
  const url = await page.inputValue("#link");
  const friend = await browser.visit({ url });
  assert.deepEqual([await friend.verdict(), await friend.text()], ["Optimal: Score 4 in time 4", text]);
  await friend.page.evaluate((cut) => location.assign(cut), url.slice(0, -20));
  await friend.sees("#notice", /damaged/);
  assert.equal(await friend.text(), text);
  await friend.leave();
});

visit("work that an example replaces is kept", async (user, page) => {
  await begin(user, grid("@......<"));
  await user.example("An empty map");
  await user.verdict();
  await page.reload();
  await user.verdict();
  await user.example("mission.yaml");
  assert.equal(await user.verdict(), "Optimal: Time 7");
});

visit("two tabs keep their own work", async (user, page) => {
  await begin(user, grid("@..<"));
  const other = new Visitor(await page.context().newPage(), page.url());
  await other.page.goto(page.url());
  assert.equal(await other.verdict(), "Optimal: Time 3");
  await begin(other, grid("@.<"));
  await Promise.all([page.reload(), other.page.reload()]);
  assert.deepEqual([await user.verdict(), await other.verdict()], ["Optimal: Time 3", "Optimal: Time 2"]);
});

visit("names stay text", async (user, page) => {
  const name = "<img src=x onerror=alert(1)> 倉庫";
  await begin(user, JSON.stringify({ grid: "@..", prizes: [{ name, at: [2, 0] }] }));
  assert.ok((await page.textContent("#stop-rows")).includes(name));
  assert.equal(await page.locator("main img").count(), 0);
});

visit("works by keyboard alone", async (user, page) => {
  await begin(user, grid("@..<", "...."));
  await page.keyboard.press("Tab");
  await page.focus("#map");
  for (const key of ["w", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  assert.equal(await user.verdict(), "Optimal: Time 5");
  await page.keyboard.press("Control+z");
  assert.equal(await user.verdict(), "Optimal: Time 3");
});

visit(
  "fits a phone in the dark, and draws by touch",
  async (user, page) => {
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(13, 16, 22)");
    await begin(user, grid("@..<", "...."));
    await page.getByRole("radio", { name: "Wall" }).tap();
    await page.locator("#map").scrollIntoViewIfNeeded();
    await page.touchscreen.tap(...(await user.spot([1, 0])));
    assert.equal(await user.verdict(), "Optimal: Time 5");
  },
  { viewport: { width: 375, height: 740 }, isMobile: true, hasTouch: true, colorScheme: "dark" },
);
