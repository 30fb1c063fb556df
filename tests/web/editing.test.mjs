// Editing in the playground changes what was asked, and nothing unseen.
import assert from "node:assert/strict";
import { visit as visitPage } from "./browser.mjs";

const PHONE = { viewport: { width: 390, height: 740 } };
const LANE = "grid: |\n  @....<\n  ......\n";

function visit(title, text, steps, settings = { viewport: { width: 1280, height: 720 } }) {
  const typeFirst = async (user, page) => {
    await user.type(text);
    await user.verdict();
    await steps(user, page);
  };
  visitPage(title, typeFirst, settings);
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

const COMMENTED = `${LANE}# measured\nbattery: 9 # new\n# agreed\ndeadline: 20\n`;
visit("a smaller map, an empty field and a negative value lose nothing", COMMENTED, async (user, page) => {
  await user.set("Width", 4);
  await user.sees("#notice", /cut off the goal at \[5, 0\]/);
  assert.equal(await page.inputValue("#rule-width"), "6");
  await page.getByRole("radio", { name: "Prize" }).check();
  await user.set("Value", -3);
  await user.draw("Prize", [1, 1]);
  await user.sees("#notice", /Value must be a number, 0 or more/);
  assert.equal(await user.text(), COMMENTED);
  await user.set("Battery", "");
  await user.set("Deadline", "");
  assert.equal(await user.text(), `${LANE}# measured\n# new\n# agreed\n`);
});

visit("the least limit changes only what is too low", LANE, async (user) => {
  const fleet = (a, b) => `vehicles: [{name: a, ${a}}, {name: b, ${b}}]\n`;
  for (const [rules, offer, mended] of [
    ["battery: 2\nreserve: 10%\n", "battery to 5.556", "battery: 5.556\nreserve: 10%\n"],
    ["battery: 2\nvehicles: 2\n", "battery to 5", "battery: 5\nvehicles: 2\n"],
    [fleet("battery: 2", "battery: 50"), "battery to 5", fleet("battery: 5", "battery: 50")],
    [
      `battery: 9\ncharge: 1\n${fleet("charge: 2", "start: [4, 0], goal: [5, 0], battery: 2")}`,
      "charge to 5",
      `battery: 9\ncharge: 1\n${fleet("charge: 5", "start: [4, 0], goal: [5, 0], battery: 2, charge: 100%")}`,
    ],
  ]) {
    await user.type(LANE + rules);
    await user.verdict();
    await user.click(`Set ${offer}`);
    assert.equal(await user.verdict(), "Optimal: Time 5");
    assert.equal(await user.text(), LANE + mended);
  }
});

const PRIZES = `${LANE}prizes:\n  - {name: A, at: [1, 1], value: 0, required: false}\n  - {name: B, at: [2, 0], value: 3}\n`;
visit("All required overrules a prize's own word", PRIZES, async (user, page) => {
  await page.getByRole("checkbox", { name: "All required" }).check();
  assert.equal(await user.verdict(), "Optimal: Score 3 in time 7");
  assert.ok(await page.isChecked("#rule-required"));
});

visit("the keyboard selects one prize after another, and keeps its place", PRIZES, async (user, page) => {
  await page.focus("#map");
  await press(page, "ArrowRight", "ArrowDown", "Enter", "ArrowRight", "ArrowUp", "Enter");
  await user.sees("#options strong", /prize B/);
  assert.equal(await user.text(), PRIZES);
  await press(page, "Shift+Tab", "Tab");
  assert.equal(await page.textContent("#readout"), "[2, 0] prize B");
});

visit("a double click places one point", LANE, async (user, page) => {
  for (const [x, tool] of ["Prize", "Goal", "Charger"].entries()) {
    await page.getByRole("radio", { name: tool }).check();
    await page.mouse.dblclick(...(await user.spot([x, 1])));
    await user.verdict();
  }
  assert.equal(await user.text(), "grid: |\n  @....<\n  .<+...\nprizes:\n  - {name: A, at: [0, 1], value: 5}\n");
});

visit("an error leaves its line in sight, and stops drawing", LANE + "#\n".repeat(40), async (user, page) => {
  await page.keyboard.insertText("batery: 3");
  assert.match(await user.verdict(), /^Error/);
  await page.waitForFunction(() => {
    const [line, box] = [".bad-line", "#messages"].map((part) => document.querySelector(part).getBoundingClientRect());
    return line.bottom <= box.top + 1;
  });
  await user.draw("Wall", [2, 0]);
  await user.sees("#notice", /map is out of date/);
  assert.doesNotMatch(String(await user.save("The mission")), /@\.#/);
});

visit("Ctrl+Z in a field takes back its typing, and then the mission's last change", PRIZES, async (user, page) => {
  await user.draw("Select", [2, 0]);
  for (const [name, old] of Object.entries({ Value: "3", Deadline: "" })) {
    const field = page.getByRole("textbox", { name, exact: true });
    await user.set(name, 8);
    await user.verdict();
    await press(page, "End", "1", "Control+z");
    assert.equal(await field.inputValue(), "8");
    await press(page, "Control+z");
    await user.verdict();
    assert.deepEqual([await field.inputValue(), await user.text()], [old, PRIZES]);
  }
});

visit(
  "on a phone the map holds still, and the fields and the verdict are in sight",
  `${PRIZES}battery: 5\nreserve: 0\n`,
  async (user, page) => {
    await page.evaluate(() => scrollTo(0, 0));
    const place = await page.locator("#map").boundingBox();
    await page.getByRole("radio", { name: "Wall" }).check();
    await page.mouse.move(...(await user.spot([3, 0])));
    await page.mouse.down();
    assert.match(await user.verdict(), /^Impossible/);
    assert.deepEqual(await page.locator("#map").boundingBox(), place);
    await page.mouse.up();

    await user.draw("Select", [2, 0]);
    await user.sees("#options strong", /prize B/);
    assert.ok(await page.$eval("#options", (options) => options.scrollWidth <= options.clientWidth));
    await page.$eval(".rules", (rules) => rules.scrollIntoView());
    await user.set("Battery", 7);
    assert.match(await user.verdict(), /^Optimal/);
    assert.equal((await page.locator("#verdict").boundingBox()).y, 0);
  },
  PHONE,
);
