// Opens what `navcheck view` writes in a real browser: Chromium, or the Firefox that NAVCHECK_TEST_FIREFOX names.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

/* global map, canvas */

export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const navcheck = process.env.NAVCHECK_TEST_TOOL ?? inRepository("build/test/bin/navcheck");
export const folder = mkdtempSync(join(tmpdir(), "navcheck-viewer-"));
const firefox = process.env.NAVCHECK_TEST_FIREFOX;
export const browser = await puppeteer.launch(firefox ? { browser: "firefox", executablePath: firefox } : {
  executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic", "--disable-component-update", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
});
export const page = await browser.newPage();
const complaints = [];
page.on("pageerror", (error) => complaints.push(error.message));
afterEach(() => assert.deepEqual(complaints.splice(0), []));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export function write(name, text) {
  writeFileSync(join(folder, name), text);
  return name;
}

/** What a person can do with the page, and see in it. Each action waits until the map is drawn. */
const viewer = {
  page,
  settle: () => page.evaluate(async () => {
    do await new Promise(requestAnimationFrame); while (canvas.getAttribute("aria-busy") !== "false");
  }),
  async press(...keys) {
    for (const key of keys) {
      const [held, pressed] = key.startsWith("Shift+") ? key.split("+") : [null, key];
      if (held) await page.keyboard.down(held);
      await page.keyboard.press(pressed);
      if (held) await page.keyboard.up(held);
    }
    await this.settle();
  },
  async tabTo(id) {
    for (let presses = 0; await page.evaluate(() => document.activeElement.id) !== id; presses++) {
      assert.ok(presses < 20, `Tab does not reach ${id}`);
      const isAhead = await page.$eval(`#${id}`, (wanted) => document.activeElement.compareDocumentPosition(wanted) & Node.DOCUMENT_POSITION_FOLLOWING);
      await this.press(isAhead ? "Tab" : "Shift+Tab");
    }
  },
  async set(id, value) {
    await page.$eval(`#${id}`, (control, value) => {
      control[control.options && typeof value === "number" ? "selectedIndex" : "value"] = value;
      for (const type of ["input", "change"]) control.dispatchEvent(new Event(type));
    }, value);
    await this.settle();
  },
  async click(selector) {
    await page.click(selector);
    await this.settle();
  },
  async resize(width, height, deviceScaleFactor = 1) {
    await page.setViewport({ width, height, deviceScaleFactor });
    await this.settle();
    await this.settle();
  },
  /** In the window's pixels. */
  placeOf: (point) => page.evaluate((point) => {
    const [[x, y], { left, top }] = [map.camera.projection()(point), canvas.getBoundingClientRect()];
    return [left + x, top + y];
  }, point),
  async hover(point) {
    await page.mouse.move(...(await this.placeOf(point)).map(Math.round));
    await this.settle();
    return this.text("#hover");
  },
  /** Red, green, blue and opacity where a point of the mesh is drawn. */
  pixelAt: (point) => page.evaluate((point) => {
    const [x, y] = map.camera.projection()(point);
    return [...canvas.getContext("2d").getImageData(x * devicePixelRatio, y * devicePixelRatio, 1, 1).data];
  }, point),
  /** The share of the map on which anything is drawn. */
  coverage: () => page.evaluate(() => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return (4 * data.filter((value, index) => index % 4 === 3 && value > 0).length) / data.length;
  }),
  /** What is written on the map in its next frame. */
  async labels() {
    await page.evaluate(() => {
      const pen = canvas.getContext("2d");
      window.written = [];
      pen.fillText = (...given) => window.written.push(given[0]) && CanvasRenderingContext2D.prototype.fillText.apply(pen, given);
      window.redraw();
    });
    await this.settle();
    return page.evaluate(() => [...new Set(window.written)].sort());
  },
  text: (selector) => page.$eval(selector, (element) => (element.hidden ? "" : element.innerText)),
  rows: () => page.$$eval("#findings li", (rows) => rows.map((row) => row.innerText)),
  box: (selector) => page.$eval(selector, (element) => element.getBoundingClientRect().toJSON()),
  camera: () => page.evaluate(() => ({ ...map.camera })),
};

let pages = 0;

/** Runs navcheck with these arguments and an output, and opens that. */
export async function open(...args) {
  const output = join(folder, `${pages++}.html`);
  try {
    execFileSync(navcheck, [...args, "-o", output], { cwd: folder, stdio: "pipe" });
  } catch (error) {
    if (error.status !== 1) throw error;
  }
  await page.setViewport({ width: 1200, height: 800 });
  await page.mouse.move(0, 0);
  await page.goto(pathToFileURL(output).href);
  await viewer.settle();
  return viewer;
}
