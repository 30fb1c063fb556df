// The playground's files: what each is taken for, which mission owns it, and what a link hands over.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { inflateSync } from "node:zlib";
import { launch } from "./browser.mjs";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

function visit(title, steps, settings) {
  test(title, async () => {
    const user = await browser.visit(settings);
    await user.verdict();
    await steps(user, user.page);
    await user.leave();
  });
}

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
