import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, readdirSync, truncateSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { folder, inRepository, navcheck } from "../viewer/browser.js";
import { requests, site } from "./site.js";

/** A new folder with copies of some files, and their paths there. */
function copiesOf(...paths) {
  const own = mkdtempSync(join(folder, "level-"));
  const copies = paths.map((path) => join(own, basename(path)));
  paths.forEach((path, index) => cpSync(path, copies[index], { recursive: true }));
  return [own, ...copies];
}
const examples = (...names) => copiesOf(...names.map((name) => inRepository(`examples/${name}`)));

async function downloadsWhatItsCommandWrites(cwd) {
  const { name, bytes } = await site.download("Download");
  const native = await site.runShownCommand(cwd);
  assert.equal(native.status, 0, native.stdout + native.stderr);
  assert.ok(bytes.equals(readFileSync(join(cwd, name))), name);
  return name;
}

test("the first load is under 1.5 MB compressed, and nothing is asked for or sent after it", async () => {
  await site.load();
  await site.page.setOfflineMode(false);
  const loaded = requests.splice(0);
  assert.deepEqual(loaded.map(({ url }) => basename(url)).sort(), ["folder", "navcheck.css", "navcheck.js", "navcheck.wasm.bin"]);
  const size = loaded.reduce((sum, { body }) => sum + gzipSync(body).length, 0);
  assert.ok(size < 1.5e6, `${size} bytes`);
  assert.match(await site.text("#welcome"), /Nothing is uploaded/);
  await site.drop(inRepository("examples/village"));
  await site.click("village.tscn");
  assert.deepEqual(requests, []);
});

test("a faulty mesh goes from the drop to the download of its repair", async () => {
  const [own, level] = examples("courtyard-faulty.xml");
  await (await site.load()).drop(level);
  assert.equal(await site.text("#summary"), "invalid: 3 errors, 0 warnings, 0 notes in 16 faces");
  assert.match(await site.text("#findings"), /line 26.*face 3 faces down/s);
  await site.tab("fix");
  await site.click("Repair");
  assert.match(await site.text("#result"), /Repaired, with 4 changes/);
  assert.match(await site.text("#findings"), /reversed face 3/);
  assert.equal(await downloadsWhatItsCommandWrites(own), "courtyard-faulty-fixed.xml");
  await site.click("Show the result");
  assert.match(await site.text("#summary"), /^valid: 0 errors/);
  await site.tab("check");
  assert.match(await site.text("#summary"), /^invalid/);
});

test("a project's folder gives its levels, the failing first, and each in its own units", async () => {
  await (await site.load()).drop(inRepository("examples/village"));
  assert.match(await site.text("#level-list"), /^invalid\ncellar.tres\n.*edge-merge\s+valid\nvillage.tscn/s);
  await site.click("village.tscn");
  assert.match(await site.text("#findings"), /an area of 77 m².*1 m away/);
  await site.click("‹ All levels");
  await site.click("cellar.tres");
  assert.match(await site.text("#findings"), /Godot refuses edge 0 of polygon 2/);
});

test("a Unity scene is read with the files that it names, and is repaired into a format that can be written", async () => {
  const [, project] = examples("keep");
  await (await site.load()).drop(project);
  await site.click("Assets/Keep.unity");
  assert.match(await site.text("#findings"), /"Archer" at \(11, 0, 3\)/);
  await site.tab("route");
  await site.type("start", "Player");
  await site.type("goal", "Chest");
  await site.press("Enter");
  assert.match(await site.text("#result"), /blocked by the obstacle "Gate"/);
  await site.tab("fix");
  assert.equal(await site.page.$eval("#fix-format", ({ value }) => value), "navmesh");
});

test("two clicks give a route, and the command and the [[route]] that are shown give the same", async () => {
  const [own, level] = examples("bank.gltf");
  await (await site.load()).drop(level);
  await site.tab("route");
  await site.type("radius", "0,4");
  await site.clickMap(0.15, 0.65);
  await site.clickMap(0.92, 0.45);
  const [, verdict] = (await site.text("#result")).match(/(for a radius of 0.4 m is open, [\d.]+ m long)/) ?? assert.fail(await site.text("#result"));
  assert.ok((await site.runShownCommand(own)).stdout.includes(verdict));
  writeFileSync(join(own, "navcheck.toml"), (await site.snippets())[0]);
  assert.ok(spawnSync(navcheck, ["."], { cwd: own, encoding: "utf8" }).stdout.includes(verdict));
  await site.type("radius", "0.7");
  await site.press("Enter");
  assert.match(await site.text("#result"), /^The way is too narrow/);
  assert.match(await site.text("#legend"), /how far the agent gets/);
});

test("a refusal offers the choice that lifts it", async () => {
  const [own, level] = examples("river.tscn");
  await (await site.load()).drop(level);
  await site.tab("route");
  await site.type("start", "Camp");
  await site.type("goal", "Mill");
  await site.press("Enter");
  assert.match(await site.text("#result"), /^The route is blocked/);
  await site.click("Uses the layers: 1,2");
  assert.match(await site.text("#result"), /^The route is open/);

  await site.tab("convert");
  await site.page.select("#convert-format", "obj");
  await site.click("Convert");
  assert.match(await site.text("#result"), /^Nothing was written.*on layer 2/s);
  await site.click("Write only this agent's ground");
  assert.equal(await downloadsWhatItsCommandWrites(own), "river.obj");
});

test("solid geometry is offered a floor, which can be saved and compared with an older one of the same name", async () => {
  const [own, older] = examples("depot.omesh");
  const [, newer] = examples("depot.omesh");
  cpSync(inRepository("examples/depot-edited.omesh"), newer);
  await (await site.load()).drop(older);
  assert.match(await site.text("#hints"), /solid level geometry/);
  await site.click("Generate the floor");
  assert.match(await site.text("#summary"), /^valid/);
  assert.equal(await downloadsWhatItsCommandWrites(own), "depot-floor.navmesh");
  await site.tab("compare");
  await site.page.select("#other-is", "newer");
  await site.choose("Choose files", newer);
  assert.match(await site.text("#findings"), /an area of 61.94 m² is cut off/);
});

test("a file that is no level gets the command's message, and one that lacks another can be given it", async () => {
  const [own, text, fbx] = copiesOf(inRepository("LICENSE"), inRepository("tests/data/blender.fbx"));
  await (await site.load()).drop(text);
  assert.match(await site.text("#result"), /format of this file is unknown/);
  assert.doesNotMatch(await site.text("#result"), /Add the files/);
  await site.drop(fbx);
  assert.match(await site.text("#result"), /export the level as glTF or OBJ/);

  const gltf = JSON.parse(readFileSync(inRepository("examples/bank.gltf"), "utf8"));
  const [level, buffer] = [join(own, "bank.gltf"), join(own, "bank data.bin")];
  writeFileSync(buffer, Buffer.from(gltf.buffers[0].uri.split(",")[1], "base64"));
  writeFileSync(level, JSON.stringify({ ...gltf, buffers: [{ ...gltf.buffers[0], uri: "bank%20data.bin" }] }));
  await site.drop(level);
  assert.match(await site.text("#result"), /bank data.bin/);
  await site.choose("Add the files", buffer);
  assert.match(await site.text("#summary"), /^valid/);
  await site.drop(buffer, level);
  assert.match(await site.text("#summary"), /^valid/);
  await site.drop(buffer, level, text);
  assert.match(await site.text("#level-list"), /^unreadable\nLICENSE\n.*unknown.*valid\nbank.gltf\n[^\n]*$/s);
});

test("long work shows its progress and can be cancelled, and the page lives on, also after a file that is too large", async () => {
  const [own, small] = examples("courtyard.xml");
  const [town, huge] = [join(own, "town.omesh"), join(own, "huge.glb")];
  writeFileSync(town, "plane 1900 1900\n");
  await (await site.load()).drop(town);
  await site.tab("generate");
  await site.page.click("#generate-form .primary");
  await site.page.waitForFunction(() => document.getElementById("progress").checkVisibility() && document.getElementById("progress").position > 0);
  assert.match(await site.text("#doing"), /town.omesh/);
  await site.click("Cancel");
  assert.match(await site.text("#result"), /^Cancelled/);

  writeFileSync(huge, "glTF");
  truncateSync(huge, 5e9);
  await site.drop(huge);
  assert.match(await site.text("#result"), /limit|too large/);
  assert.doesNotMatch(await site.text("#result"), /Add the files/);
  await site.drop(small);
  assert.match(await site.text("#summary"), /^valid/);
});

test("names stay text, on the page and in the command", async () => {
  const own = mkdtempSync(join(folder, "names-"));
  const name = "-<img src=x onerror=alert(1)> $(touch pwned) `a' é.tscn";
  writeFileSync(join(own, name), readFileSync(inRepository("examples/ledge.tscn"), "utf8").replaceAll('"Floor"', '"<img src=x>"'));
  await (await site.load()).drop(own);
  assert.ok((await site.text("#level-list")).includes(name));
  await site.click(name);
  assert.equal(await site.text("#title"), name);
  assert.match(await site.text("#findings"), /of "<img src=x>"/);
  assert.equal(await site.page.$("img"), null);
  assert.match((await site.runShownCommand(own)).stdout, /edge-merge/);
  assert.ok(!readdirSync(own).includes("pwned"));
});

test("the keyboard alone opens an example and asks for a route", async () => {
  await site.load();
  const tabTo = async (selector) => {
    for (let presses = 0; !await site.page.evaluate((wanted) => document.activeElement.matches(wanted), selector); presses++) {
      assert.ok(presses < 40, `Tab does not reach ${selector}`);
      await site.page.keyboard.press("Tab");
    }
  };
  await tabTo("#examples button");
  await site.press("Enter");
  await tabTo("[role=tab]");
  await site.press("ArrowRight");
  await tabTo("#map");
  await site.press("ArrowLeft", "Enter", ...Array(12).fill("ArrowRight"), "Enter");
  assert.match(await site.text("#result"), /^The route is open/);
});

test("each example opens, and ends as its card says", async () => {
  await site.load();
  const endings = [/3 errors/, /cellar.tres/, /Keep.unity/, /The way is too narrow/, /The floor is made/, /The level has changed/];
  assert.equal((await site.page.$$("#examples button")).length, endings.length);
  for (const [index, ending] of endings.entries()) {
    await site.page.click("#home");
    await site.page.click(`#examples li:nth-child(${index + 1}) button`);
    await site.settle();
    assert.match(await site.text("body"), ending);
  }
});

for (const [name, width, height, zoom] of [["at 200%", 640, 360, 2], ["in a narrow window", 340, 640, 1]]) {
  test(`${name}, every control of every tab can be reached, and nothing sticks out`, async () => {
    await (await site.load(width, height, zoom)).drop(inRepository("examples/courtyard-faulty.xml"));
    for (const verb of ["check", "route", "fix", "convert", "generate", "compare"]) {
      await site.tab(verb);
      const unreachable = await site.page.evaluate(() => {
        for (const details of document.querySelectorAll("details")) details.open = true;
        return [...document.querySelectorAll("button, input, select, summary")].filter((control) => {
          if (!control.checkVisibility()) return false;
          control.scrollIntoView({ block: "nearest" });
          const { x, y, width, height, right } = control.getBoundingClientRect();
          return x < 0 || right > innerWidth || !control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }).map((control) => control.outerHTML);
      });
      assert.deepEqual(unreachable, [], verb);
    }
  });
}

// Files from real projects, if a folder of them is named.
const real = process.env.NAVCHECK_TEST_LEVELS;
test("real levels get the native verdict, and are converted to the same bytes", { skip: !real }, async () => {
  const paths = readdirSync(real, { recursive: true }).filter((path) => /\.(xml|tok|glb|obj|tres|res|asset|mesh)$/.test(path) && path.split("/").length < 3).sort();
  assert.ok(paths.length > 0);
  await site.load();
  // Every fourth keeps this quick, and still has each format.
  for (const path of paths.filter((_, index) => index % 4 === 0)) {
    const [own, level] = copiesOf(join(real, path));
    const [{ status }] = JSON.parse(spawnSync(navcheck, [level, "--format", "json"], { encoding: "utf8", maxBuffer: 1e9 }).stdout).files;
    await site.drop(level);
    assert.match(await site.text("#summary"), new RegExp(`^${status}`), path);
    await site.tab("convert");
    await site.page.select("#convert-format", "navbin");
    await site.click("Convert");
    if ((await site.text("#result")).startsWith("Converted")) await downloadsWhatItsCommandWrites(own);
    else assert.notEqual((await site.runShownCommand(own)).status, 0, path);
  }
});
