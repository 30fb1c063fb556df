// Serves build/web/ on this machine, and opens it as a new visitor: in Chromium, or with SORTIE_BROWSER=firefox
// in Firefox.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { basename, extname } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";

export const inTree = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const { chromium, _bidiFirefox } = createRequire(inTree("web/package.json"))("playwright-core");
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

const isFirefox = process.env.SORTIE_BROWSER === "firefox";
const locate = (program) => execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim();

/** Playwright's usual driver needs a Firefox of its own making; that for WebDriver BiDi takes Debian's. */
function startBrowser() {
  return isFirefox
    ? _bidiFirefox.launch({ channel: "moz-firefox", executablePath: locate("firefox-esr") })
    : chromium.launch({ executablePath: locate("chromium"), args: ["--disable-gpu", "--disable-quic"] });
}

async function launch() {
  const server = createServer((request, response) => {
    const name = basename(request.url) || "index.html";
    readFile(inTree(`build/web/${name}`)).then(
      (bytes) =>
        response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" }).end(bytes),
      () => response.writeHead(404).end(),
    );
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const site = `http://127.0.0.1:${server.address().port}/`;
  const browser = await startBrowser();
  return {
    async visit({ url = site, ...settings } = {}) {
      const context = await browser.newContext({ viewport: { width: 1360, height: 820 }, ...settings });
      const visitor = new Visitor(await context.newPage(), site);
      await visitor.page.goto(url);
      return visitor;
    },
    close: () => browser.close().then(() => server.close()),
  };
}

/** Each file of tests has one. */
export let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** A test whose steps begin when a new visitor has the first verdict. */
export function visit(title, steps, settings) {
  test(title, async () => {
    const user = await browser.visit(settings);
    await user.verdict();
    await steps(user, user.page);
    await user.leave();
  });
}

/** Runs in the page. Firefox's driver inserts text key by key, which the editor would indent. */
function paste(target, text) {
  const event = new Event("paste", { bubbles: true, cancelable: true });
  target.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => text } }));
}

/** Runs in the page. Firefox's driver tells of no downloads. */
function catchDownload() {
  const address = new Promise((resolve) => {
    HTMLAnchorElement.prototype.click = function () {
      resolve(this.href);
    };
  });
  return { bytes: address.then(fetch).then(async (response) => [...new Uint8Array(await response.arrayBuffer())]) };
}

export class Visitor {
  faults = [];

  constructor(page, site) {
    this.page = page;
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (message) => /Content Security Policy/.test(message.text()) && this.faults.push(message.text()));
    page.context().on(
      "request",
      (request) =>
        request
          .url()
          .replace(/^blob:/, "")
          .startsWith(site) || this.faults.push(request.url()),
    );
  }

  /** Fails if a script threw, or anything was asked of another site. */
  async leave() {
    await this.page.context().close();
    assert.deepEqual(this.faults, []);
  }

  click(name) {
    return this.page.getByRole("button", { name }).first().click();
  }

  /** Waits until an element's text matches, and gives the text. */
  async sees(selector, pattern) {
    const element = this.page.locator(selector);
    await element
      .filter({ hasText: pattern })
      .waitFor()
      .catch(async () => assert.match(await element.textContent(), pattern));
    return element.textContent();
  }

  /** The final verdict on the mission as it now stands. */
  async verdict() {
    await this.page.locator("#verdict[aria-busy=false]").waitFor();
    return `${await this.page.textContent("#status")}: ${await this.page.textContent("#headline")}`;
  }

  async example(title) {
    await this.click("Examples");
    await this.click(title);
    await this.page.locator("#gallery").waitFor({ state: "hidden" });
  }

  /** Each file is a path in the repository, or a name and its content. */
  async open(...files) {
    const read = async (file) =>
      typeof file === "string"
        ? { name: basename(file), buffer: await readFile(inTree(file)) }
        : { name: file[0], buffer: Buffer.from(file[1]) };
    await this.page.evaluate(() => (document.getElementById("verdict").ariaBusy = "true"));
    await this.page.setInputFiles(
      "#picker",
      (await Promise.all(files.map(read))).map((file) => ({ mimeType: "text/plain", ...file })),
    );
  }

  async type(text) {
    await this.page.click(".cm-content");
    await this.page.keyboard.press("Control+a");
    if (isFirefox) await this.page.locator(".cm-content").evaluate(paste, text);
    else await this.page.keyboard.insertText(text);
  }

  async text() {
    return (await this.page.locator(".cm-line").allTextContents()).join("\n");
  }

  async set(label, value) {
    const field = this.page
      .getByRole("textbox", { name: label, exact: true })
      .or(this.page.getByRole("spinbutton", { name: label, exact: true }));
    await field.fill(`${value}`);
    await field.press("Enter");
  }

  /** Where a cell of a fitted map is on the screen. */
  async spot([x, y]) {
    const box = await this.page.locator("#map").boundingBox();
    const [width, height] = [await this.page.inputValue("#rule-width"), await this.page.inputValue("#rule-height")].map(
      Number,
    );
    const margin = box.width < 500 ? 20 : 44;
    const scale = Math.min(72, (box.width - margin) / width, (box.height - margin) / height);
    return [
      box.x + box.width / 2 + (x + 0.5 - width / 2) * scale,
      box.y + box.height / 2 + (y + 0.5 - height / 2) * scale,
    ];
  }

  /** Drags a tool from one cell to another, and gives the new verdict. */
  async draw(tool, from, to = from) {
    const { mouse } = this.page;
    await this.page.getByRole("radio", { name: tool }).check();
    await mouse.move(...(await this.spot(from)));
    await mouse.down();
    await mouse.move(...(await this.spot(to)), { steps: 3 });
    await mouse.up();
    return this.verdict();
  }

  async save(what) {
    await this.click("Save");
    if (isFirefox) {
      const caught = await this.page.evaluateHandle(catchDownload);
      await this.click(what);
      return Buffer.from(await caught.evaluate(({ bytes }) => bytes));
    }
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(what)]);
    return readFile(await download.path());
  }
}
