// Serves the built site from a folder below the root, as a plain server would, and does with it what a person can.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { browser, folder, inRepository, navcheck, page } from "../viewer/browser.js";

export const requests = [];
const server = createServer((request, response) => {
  const path = inRepository(`build/web/site/${request.url.endsWith("/") ? "index.html" : basename(request.url)}`);
  const isThere = request.url.startsWith("/some/folder/") && existsSync(path);
  requests.push({ url: request.url, method: request.method, body: isThere ? readFileSync(path) : null });
  const type = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" }[extname(path)] ?? "application/octet-stream";
  response.writeHead(isThere ? 200 : 404, { "content-type": type, "cache-control": "no-store" }).end(requests.at(-1).body);
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
after(() => server.close().closeAllConnections());

const protocol = await page.createCDPSession();
const browserProtocol = await browser.target().createCDPSession();
const isShown = (selector) => `${selector}:not([hidden] *, [hidden])`;

export const site = {
  page,
  /** Every test works offline, once the page is there. */
  async load(width = 1280, height = 800, deviceScaleFactor = 1) {
    await page.setOfflineMode(false);
    await page.setViewport({ width, height, deviceScaleFactor });
    requests.length = 0;
    await page.goto(`http://127.0.0.1:${server.address().port}/some/folder/`);
    await this.settle();
    await page.setOfflineMode(true);
    return this;
  },
  settle: () => page.waitForFunction(async () => {
    await new Promise(requestAnimationFrame);
    const map = document.getElementById("map");
    return document.body.ariaBusy === "false" && (!map.clientWidth || map.ariaBusy === "false");
  }, { timeout: 120000 }),
  async startDrop(...files) {
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) await protocol.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  },
  async drop(...files) {
    await this.startDrop(...files);
    await this.settle();
  },
  async control(text) {
    const found = await page.evaluateHandle((text) => [...document.querySelectorAll("button, summary, label")]
      .filter((each) => each.checkVisibility()).findLast((each) => each.innerText.split("\n").some((line) => line.trim().startsWith(text))), text);
    assert.ok(found.asElement(), `nothing says "${text}" in:\n${await this.text("body")}`);
    return found;
  },
  async click(text) {
    await (await this.control(text)).click();
    await this.settle();
  },
  async tab(verb) {
    await page.click(`[data-verb=${verb}]`);
    await this.settle();
  },
  async choose(text, ...files) {
    const [chooser] = await Promise.all([page.waitForFileChooser(), (await this.control(text)).click()]);
    await chooser.accept(files);
    await sleep(100);
    await this.settle();
  },
  async type(name, text) {
    await page.click(isShown(`form [name=${name}]`), { count: 3 });
    await page.keyboard.type(text);
  },
  async press(...keys) {
    for (const key of keys) await page.keyboard.press(key);
    await this.settle();
  },
  /** At shares of the map's width and height. */
  async clickMap(across, down) {
    const { x, y, width, height } = await (await page.$("#map")).boundingBox();
    await page.mouse.click(x + across * width, y + down * height);
    await this.settle();
  },
  text: (selector) => page.$eval(selector, (element) => element.innerText),
  snippets: () => page.$$eval(isShown(".snippet pre"), (all) => all.map((each) => each.textContent)),
  /** The name and the bytes of what a button downloads. */
  async download(text) {
    const downloadPath = mkdtempSync(join(folder, "download-"));
    await browserProtocol.send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath, eventsEnabled: true });
    const begun = new Promise((resolve) => browserProtocol.once("Browser.downloadWillBegin", resolve));
    await (await this.control(text)).click();
    const name = (await begun).suggestedFilename;
    for (let waited = 0; !existsSync(join(downloadPath, name)); waited++) {
      assert.ok(waited < 400, `${name} was not downloaded`);
      await sleep(25);
    }
    return { name, bytes: readFileSync(join(downloadPath, name)) };
  },
  /** Runs the command that the page shows, in a shell and with the native program. */
  async runShownCommand(cwd) {
    const command = (await this.snippets()).at(-1);
    return spawnSync("sh", ["-c", `navcheck() { "$TOOL" "$@"; }; ${command}`], { cwd, encoding: "utf8", env: { ...process.env, TOOL: navcheck } });
  },
};
