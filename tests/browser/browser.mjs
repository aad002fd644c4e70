// Opens pages in headless Chromium, and checks what must hold for every page.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

// Only a test that has hung waits this long.
const PATIENCE = 120_000;
const WIDTHS = [390, 1280];
const { SCREENSHOTS, PATH } = process.env;

export async function launch() {
  const places = PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = places.find((place) => existsSync(place));
  assert.ok(executablePath, "There is no chromium on PATH.");
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  return new Browser(browser, await context(browser, true), await context(browser, false));
}

async function context(browser, javaScriptEnabled) {
  const made = await browser.newContext({ javaScriptEnabled, reducedMotion: "reduce" });
  made.setDefaultTimeout(PATIENCE);
  return made;
}

class Browser {
  constructor(browser, scripted, scriptless) {
    Object.assign(this, { browser, scripted, scriptless });
  }

  // Opens `url`, runs `use` on it, and fails if the page did anything that it must not.
  async visit(url, { scripts = true, status = 200 }, use) {
    const page = await (scripts ? this.scripted : this.scriptless).newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`));
    page.on("console", (message) => {
      // Chromium logs the status of an error page.
      const isStatus = status !== 200 && message.text().includes(`status of ${status}`);
      if (message.type() === "error" && !isStatus) faults.push(message.text());
    });
    const site = url.startsWith("file:") ? url : `${new URL(url).origin}/`;
    page.on("request", (request) => {
      const isOwn = [site, "data:", "blob:"].some((start) => request.url().startsWith(start));
      if (!isOwn) faults.push(`a request for ${request.url()}`);
    });
    if (!scripts) {
      // A live page then loads itself again, which must not happen in the middle of a check.
      let loads = 0;
      await page.route(url, (route) => (loads++ ? route.fulfill({ status: 204 }) : route.continue()));
    }
    try {
      assert.equal((await page.goto(url)).status(), status, url);
      await use(page);
      assert.deepEqual(faults, [], url);
    } finally {
      await page.close();
    }
  }

  // Checks a page with scripts and without. It must show each of `texts`.
  async inspect(name, url, texts, status = 200) {
    for (const scripts of [true, false]) {
      await this.visit(url, { scripts, status }, (page) =>
        check(page, scripts ? name : `${name}-no-scripts`, texts),
      );
    }
  }

  close() {
    return this.browser.close();
  }
}

// Checks a page as it stands, at each width.
export async function check(page, name, texts) {
  for (const width of WIDTHS) {
    await page.setViewportSize({ width, height: 844 });
    const found = await page.evaluate(() => ({
      text: document.body.innerText,
      overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
      headings: document.querySelectorAll("h1").length,
      // The hostile names would make these, if they were read as HTML.
      injected: document.querySelectorAll("img, marquee").length,
      preview: ["title", "description"].map(
        (key) => document.querySelector(`meta[property="og:${key}"]`)?.content,
      ),
    }));
    for (const colorScheme of SCREENSHOTS ? ["dark", "light"] : []) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: join(SCREENSHOTS, `${name}-${width}-${colorScheme}.png`), fullPage: true });
    }
    const where = `${name} at ${width} pixels`;
    assert.equal(found.overflow, 0, `${where} scrolls sideways`);
    assert.equal(found.headings, 1, `${where} has not one main heading`);
    assert.equal(found.injected, 0, `${where} reads a name as HTML`);
    assert.ok(found.preview.every(Boolean), `${where} has no preview`);
    for (const text of texts) assert.ok(found.text.includes(text), `${where} lacks ${text}:\n${found.text}`);
  }
}
