// The playground loses neither a plan nor a mission.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { inTree, visit, Visitor } from "./browser.mjs";

const corridor = (time) => `grid: |\n  @${".".repeat(time - 1)}<\n`;
const scoreIn = (text) => Number(/Score (\d+)/.exec(text)[1]);
const savedScore = async (user) => JSON.parse(await user.save("The plan")).score;

const LARGE = JSON.stringify({
  grid: Array(89).fill(".".repeat(97)),
  start: [40, 40],
  prizes: Array.from({ length: 500 }, (_, i) => ({ at: [(i * i * 7 + i) % 97, (i * 31) % 89], value: 1 + (i % 37) })),
  deadline: 900,
});

async function earlierNames(user) {
  await user.click("Examples");
  await user.page.locator("#gallery[open]").waitFor();
  const names = await user.page.locator(".earlier strong").allTextContents();
  await user.click("Close");
  return names;
}

visit("a long search shows the plan of its headline, and nothing loses the best", async (user, page) => {
  await user.set("Time limit, s", 3600);
  await user.type(LARGE);
  await user.sees("#status", /^Solving/);
  const first = scoreIn(await user.sees("#headline", /^Score \d{4}/));
  const saved = await savedScore(user);
  assert.ok(first <= saved && saved <= scoreIn(await page.textContent("#headline")));
  await user.click("Stop");
  let best = scoreIn(await user.verdict());
  assert.ok(best >= saved);

  const steps = [
    () => user.click("Search on").then(() => user.click("Stop")),
    () => user.set("Time limit, s", 1),
    () => user.click("Audit"),
  ];
  for (const step of steps) {
    await step();
    const score = scoreIn(await user.verdict());
    assert.ok(score >= best, `${step}`);
    assert.equal(await savedScore(user), (best = score));
  }
});

visit("a long audit counts its seconds, and can be stopped", async (user) => {
  await user.set("Time limit, s", 3600);
  await user.click("Audit");
  await user.type(LARGE.replace('"deadline":900', '"required":true,"goal":"start"'));
  await user.sees("#findings", /is running… [1-9]\d* s/);
  await user.click("Stop the audit");
  await user.sees("#findings", /and not in less than|Not settled|was stopped/);
});

visit(
  "earlier missions are neither copied nor pushed out, and can be named and deleted",
  async (user, page) => {
    const names = Array.from({ length: 14 }, (_, i) => `m${i + 1}.yaml`);
    for (const [i, name] of [...names.entries(), [0, names[0]]]) {
      await user.open([name, corridor(i + 1)]);
      await user.sees("#headline", new RegExp(`^Time ${i + 1}$`));
    }
    for (const name of ["m2.yaml", "m3.yaml", "m2.yaml"]) await user.example(name);
    await user.click("Undo");
    assert.equal(await user.verdict(), "Optimal: Time 3");
    assert.deepEqual((await earlierNames(user)).sort(), names.filter((name) => name !== "m3.yaml").sort());
    assert.equal(await page.locator(".earlier img").count(), 13);

    await user.click("Examples");
    page.once("dialog", (dialog) => dialog.dismiss());
    await user.click("Delete m4.yaml");
    page.once("dialog", (dialog) => dialog.accept());
    await user.click("Delete m5.yaml");
    page.once("dialog", (dialog) => dialog.accept("<b>Attic"));
    await user.click("Rename m6.yaml");
    await user.sees("#examples", /<b>Attic/);
    assert.ok(await page.locator("#gallery").evaluate((gallery) => gallery.scrollWidth <= gallery.clientWidth));
    await page.reload();
    const left = await earlierNames(user);
    assert.deepEqual(
      ["m4.yaml", "m5.yaml", "m6.yaml", "<b>Attic"].filter((name) => left.includes(name)),
      ["m4.yaml", "<b>Attic"],
    );
    await user.example("<b>Attic");
    assert.equal(await user.verdict(), "Optimal: Time 6");
  },
  { viewport: { width: 390, height: 800 } },
);

visit("a duplicated tab keeps its own work", async (user, page) => {
  await user.type(corridor(3));
  await user.verdict();
  // Like a duplicate, a window that a page opens has a copy of its session storage.
  const [copy] = await Promise.all([page.waitForEvent("popup"), page.evaluate(() => void open(location.href))]);
  const twin = new Visitor(copy, page.url());
  assert.equal(await twin.verdict(), "Optimal: Time 3");
  await user.type(corridor(4));
  await user.verdict();
  await copy.reload();
  assert.equal(await twin.verdict(), "Optimal: Time 3");
  await twin.type(corridor(5));
  await twin.verdict();
  await Promise.all([page.reload(), copy.reload()]);
  assert.deepEqual([await user.verdict(), await twin.verdict()], ["Optimal: Time 4", "Optimal: Time 5"]);
  assert.deepEqual(await earlierNames(user), ["mission.yaml"]);
});

visit("an example with a person's own points is kept", async (user) => {
  await user.example("A robot's round");
  await user.verdict();
  await user.open(["points.csv", "name,x,y,value\nmine,24.7,3,77\n"]);
  await user.sees("#headline", /^Score 77 /);
  await user.example("An empty map");
  assert.deepEqual(await earlierNames(user), ["round.yaml"]);
  await user.example("round.yaml");
  assert.match(await user.verdict(), /^Optimal: Score 77 /);
});

/** Runs in the page. The copy has each file's bytes as `utf8`. */
async function restoreDatabase(copy) {
  const revive = (_, value) => (value?.utf8 ? new TextEncoder().encode(value.utf8) : value);
  const { version, stores } = JSON.parse(copy, revive);
  const settle = (request) => new Promise((onsuccess, onerror) => Object.assign(request, { onsuccess, onerror }));
  await settle(indexedDB.deleteDatabase("sortie"));
  const request = indexedDB.open("sortie", version);
  request.onupgradeneeded = () => {
    for (const [name, records] of Object.entries(stores)) {
      const store = request.result.createObjectStore(name);
      for (const [key, record] of Object.entries(records)) store.put(record, key);
    }
  };
  await settle(request);
  request.result.close();
}

visit("work stored by release 1.1.0 opens whole", async (user, page) => {
  const site = page.url();
  await page.goto(`${site}logo.svg`);
  await page.evaluate(restoreDatabase, readFileSync(inTree("tests/web/work-1.1.0.json"), "utf8"));
  await page.goto(site);
  assert.deepEqual(
    [await user.verdict(), await user.text(), await page.inputValue("#time-limit")],
    ["Optimal: Score 4 in time 4", "map: m.txt\nprizes: p.csv\n", "7"],
  );
  await user.sees("#findings", /Audit: sound/);
  await user.example("mission.yaml");
  assert.deepEqual([await user.verdict(), await user.text()], ["Optimal: Time 7", `# mine\n${corridor(7)}`]);
  assert.deepEqual(await earlierNames(user), ["m.yaml"]);
});
