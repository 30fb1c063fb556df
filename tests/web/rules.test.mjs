// Chargers, jobs, floors, the playback and explanations on the playground.
import assert from "node:assert/strict";
import { visit as visitPage } from "./browser.mjs";

/** `painted` waits for a word to be drawn on any canvas. */
function visit(title, text, steps) {
  visitPage(title, async (user, page) => {
    await page.evaluate(() => {
      const pen = globalThis.CanvasRenderingContext2D.prototype;
      const { fillText } = pen;
      globalThis.words = new Set();
      pen.fillText = function (word, ...place) {
        globalThis.words.add(word);
        fillText.call(this, word, ...place);
      };
    });
    if (text) await user.type(text);
    await user.verdict();
    await steps(user, page, (word) => page.waitForFunction((word) => globalThis.words.has(word), word));
  });
}

async function set(user, label, value) {
  await user.set(label, value);
  return user.verdict();
}

async function press(page, ...keys) {
  for (const key of keys) await page.press("#time", key);
  return page.textContent("#clock");
}

const SHARED = 'grid: "@.+.<"\nbattery: 4\ncharge: 2\ncharge_time: 8\nidle_drain: 0\nvehicles: 2\n';

visit("a queue shows, and a charger's fields change it", SHARED, async (user, page, painted) => {
  assert.equal(await user.verdict(), "Optimal: Time 12");
  await painted("queue");
  assert.deepEqual(await page.locator("#scale span").allTextContents(), ["4", "0"]);
  await user.draw("Select", [2, 0]);
  assert.equal(await set(user, "Slots", 2), "Optimal: Time 8");
  assert.equal(await set(user, "Charges in", 4), "Optimal: Time 6");
  assert.equal(await set(user, "Ceiling", "50%"), "Optimal: Time 8");
  assert.match(await set(user, "Ceiling", "25%"), /^Impossible/);
});

const JOBS = 'grid: "A.@.B<"\n';

visit("skills, order, the clock and the objective have fields", JOBS, async (user, page) => {
  await user.draw("Select", [0, 0]);
  assert.equal(await set(user, "After", "B"), "Optimal: Score 2 in time 11");
  await set(user, "Vehicle skills", "leg");
  assert.equal(await set(user, "Needs skills", "arm, leg"), "Optimal: Score 1 in time 3");
  assert.equal(await set(user, "Vehicle skills", "arm, leg"), "Optimal: Score 2 in time 11");
  await set(user, "Now", 100);
  assert.equal(await page.textContent("#clock"), "100");
  await page.selectOption("#rule-objective", "score-then-travel");
  assert.equal(await user.verdict(), "Optimal: Score 2 in travel time 11");
});

const LATE = 'grid: "@...<"\nbattery: 9\nvehicles: [{name: a, ready: 3}]\n';

visit("arrows move a whole step, and a vehicle stands until it is ready", LATE, async (user, page) => {
  assert.equal(await press(page, "ArrowRight", "ArrowRight", "ArrowRight"), "3");
  assert.equal(await page.textContent("#level"), "9");
  assert.equal(await press(page, "End", "ArrowLeft"), "6");
  assert.equal(await page.textContent("#level"), "6");
});

const FLOORS = `floors:
  - {name: low, grid: "@..."}
  - {name: high, grid: "..<.."}
links:
  - {from: [3, 0], to: {at: [0, 0], floor: high}, time: 2}
prizes:
  - {name: A, at: [1, 0]}
`;

visit("floors are drawn, edited and played one at a time", FLOORS, async (user, page, painted) => {
  const shown = () => page.textContent("#floors [aria-pressed=true]");
  await painted("to high");
  await page.locator("#floors").getByText("high").click();
  await painted("to low");
  assert.equal(await user.draw("Prize", [1, 0]), "Optimal: Score 6 in time 7");
  assert.equal(await user.draw("Select", [1, 0], [4, 0]), "Optimal: Score 6 in time 11");
  assert.match(await user.text(), /name: B, at: \[4, 0\], floor: high/);
  await user.draw("Wall", [3, 0]);
  await user.sees("#notice", /only in the text/);
  await user.draw("Erase", [1, 0], [4, 0]);
  assert.equal(await user.text(), FLOORS);
  await press(page, "ArrowRight");
  assert.equal(await shown(), "low");
  await press(page, "End");
  assert.equal(await shown(), "high");
});

visit("the map has an audit's par and the reason of its trap", "", async (user, page, painted) => {
  await user.example("A level with a trap");
  const [, par] = /finished in (\d+)/.exec(await user.sees("#findings", /flawed/));
  await painted(`par ${par}`);
  await painted("this door spends the key");
});

visit("the robots of the shared dock queue, and picking a prize leaves it in place", "", async (user) => {
  await user.example("Two robots, one dock");
  assert.match(await user.verdict(), /^Optimal/);
  await user.sees("#stop-rows", /queue/);
  const text = await user.text();
  await user.draw("Select", [0, 4]);
  await user.sees("#options", /prize C/);
  assert.equal(await user.text(), text);
});

visit("a judge's case is explained", "", async (user) => {
  await user.example("HDU 1072");
  const [time] = /\d+$/.exec(await user.verdict());
  await user.click("Explain");
  await user.sees("#explanation", new RegExp(`\\b${time}\\b`));
});
