import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { open, write } from "./browser.js";
import { courtyard, tower } from "./levels.js";

test("a file's name and text stay text", async () => {
  const section = "<offMeshConnections><connections><connection from='&lt;/script>&lt;img src=x>'/></connections></offMeshConnections>";
  const viewer = await open("view", write("<!--<script>\"'\n\x1b.xml", readFileSync(courtyard, "utf8").replace("</mesh3D>", `$&${section}`)));
  assert.equal(await viewer.page.$("img"), null);
  assert.match(await viewer.text("#title"), /^<!--<script>/);
  assert.match(await viewer.page.$eval("#findings", (list) => list.textContent), /<\/script>/);
});

test("the filter finds lines, and says when it finds nothing", async () => {
  const viewer = await open("view", courtyard);
  for (const query of ["26", "line 26", "faces down"]) {
    await viewer.set("filter", query);
    assert.deepEqual((await viewer.rows()).map((row) => /face 3 faces down/.test(row)), [true], query);
  }
  await viewer.set("filter", "line 2");
  assert.equal(await viewer.text("#matches"), "None of the 3 findings matches.");
});

test("a remedy's commands are set as code", async () => {
  const viewer = await open("view", ...tower);
  assert.ok(await viewer.page.$("#findings code"));
  assert.doesNotMatch(await viewer.page.$eval("#findings", (list) => list.textContent), /`/);
});

test("a mesh whose errors were not looked for is not called valid", async () => {
  const viewer = await open("view", courtyard, "--select", "island");
  assert.match(await viewer.text("#summary"), /^partly checked: 0 errors/);
  assert.match(await viewer.text("#hints"), /Not checked: empty-mesh, .*face-winding/);
  await open("route", courtyard, "--start", "700,450", "--goal", "100,450");
  assert.match(await viewer.text("#summary"), /^only its routes were checked/);
});

test("the help has every key that the page takes", async () => {
  const viewer = await open("view", courtyard);
  await viewer.press("?");
  const listed = (await viewer.page.$$eval("#help[open] dt", (terms) => terms.map((term) => term.textContent))).join(" ").toLowerCase().split(/[ ,]+/);
  const names = { "-": "−", "escape": "esc", "pageup": "pgup", "pagedown": "pgdn" };
  const keys = await viewer.page.evaluate("Object.keys({ ...listKeys, ...mapKeys, ...filterKeys })");
  assert.deepEqual(keys.filter((key) => !listed.includes(key.startsWith("arrow") ? "arrows" : names[key] ?? key)), []);
});

test("in a small window, the mouse reaches every control", async () => {
  const viewer = await open("view", courtyard, "--start", "700,450", "--goal", "100,450", "--goal", "1700,800");
  await viewer.set("colour", "clearance");
  for (const [width, height] of [[320, 480], [480, 240], [640, 360]]) {
    await viewer.resize(width, height);
    const unreachable = await viewer.page.evaluate(() => [...document.querySelectorAll("button, input, select, summary")].filter((control) => {
      control.scrollIntoView({ block: "nearest" });
      const { x, y, width, height, right } = control.getBoundingClientRect();
      return right > innerWidth || scrollX > 0 || scrollY > 0 || !control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }).map(({ id }) => id));
    assert.deepEqual(unreachable, [], `${width} by ${height}`);
  }
  const { scale } = await viewer.camera();
  await viewer.click("#zoom-in");
  assert.equal((await viewer.camera()).scale, 1.5 * scale);
});

test("the keyboard alone pans, inspects, orbits, peels and picks a ring", async () => {
  const viewer = await open("view", courtyard);
  await viewer.tabTo("findings");
  await viewer.press("ArrowDown");
  assert.match(await viewer.text('[aria-selected="true"]'), /orphan-vertex/);
  await viewer.press("Escape", "f");
  await viewer.tabTo("map");
  const [[ringX], { left, width }] = [await viewer.placeOf([450, 450, 0]), await viewer.box("#map")];
  await viewer.press("ArrowLeft");
  assert.match(await viewer.text("#hover"), /^face 5, line 28/);
  await viewer.press(...Array(Math.round((left + width / 2 - ringX) / 12) - 1).fill("ArrowLeft"));
  assert.equal(await viewer.text("#hover"), "Enter: orphan-vertex");
  await viewer.press("Enter");
  assert.match(await viewer.text('[aria-selected="true"]'), /orphan-vertex/);
  await viewer.press("Shift+ArrowDown", "Shift+ArrowRight", "PageDown");
  const { turn, tilt } = await viewer.camera();
  assert.ok(turn > 0 && tilt > 0);
  assert.equal(await viewer.text("#height-value"), "114");
});

test("a control that has the focus keeps its keys", async () => {
  const viewer = await open("view", courtyard);
  await viewer.press("+");
  const before = await viewer.camera();
  await viewer.tabTo("filter");
  await viewer.press("f", "n", "t", "Backspace", "Backspace");
  await viewer.tabTo("colour");
  await viewer.press("ArrowDown", "f");
  await viewer.tabTo("height");
  await viewer.press("ArrowDown");
  assert.deepEqual(await viewer.page.$$eval("#filter, #colour, #height", (controls) => controls.map(({ value }) => value)), ["f", "height", "99"]);
  assert.deepEqual(await viewer.camera(), before);
  assert.equal(await viewer.page.$('[aria-selected="true"]'), null);
});

for (const [name, width, height, zoom] of [["at 200%", 640, 360, 2], ["on a phone", 375, 667, 2], ["in a larger window", 1600, 1000, 1]]) {
  test(`${name}, the level is fitted again, and the list and the legend have room`, async () => {
    const viewer = await open("view", courtyard, "--start", "700,450", "--goal", "100,450");
    await viewer.resize(width, height, zoom);
    const [map, key, list] = [await viewer.box("#map"), await viewer.box("#key"), await viewer.box("#findings")];
    assert.ok(list.height >= 150 && map.height >= 140 && key.top >= map.bottom - 1, JSON.stringify({ map, key, list }));
    assert.ok(await viewer.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    const [[left, bottom], [right, top]] = [await viewer.placeOf([0, 0, 0]), await viewer.placeOf([1800, 900, 120])];
    assert.ok(left > map.left && right < map.right && top > map.top && bottom < map.bottom);
    assert.ok(Math.max((right - left) / map.width, (bottom - top) / map.height) > 0.85);
  });
}
