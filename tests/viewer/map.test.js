import assert from "node:assert/strict";
import { test } from "node:test";
import { inRepository, open } from "./browser.js";
import { courtyard, levelOf, randomFrom, room, roughFloor, tower } from "./levels.js";

/* global map, data, Clearance */

test("floors are drawn and holes are not, and the slider peels off the terrace", async () => {
  const viewer = await open("view", courtyard);
  assert.equal((await viewer.camera()).tilt, 0);
  assert.equal((await viewer.pixelAt([100, 500, 0]))[3], 255);
  assert.equal((await viewer.pixelAt([400, 520, 0]))[3], 0);
  await viewer.set("colour", "height");
  assert.notDeepEqual(await viewer.pixelAt([1700, 500, 120]), await viewer.pixelAt([800, 200, 0]));
  await viewer.set("height", "30");
  assert.equal((await viewer.pixelAt([1700, 500, 120]))[3], 0);
  assert.equal((await viewer.pixelAt([800, 200, 0]))[3], 255);
});

test("the tilted view shows a floor that the plan hides, and a drag orbits it", async () => {
  const viewer = await open("view", ...levelOf("stack.obj", [room(0, 0, 500, 500), room(0, 0, 500, 500, 800)]));
  assert.match(await viewer.hover([100, 300, 0]), /here: \(\d+, \d+, 800\)/);
  await viewer.click("#tilt");
  assert.match(await viewer.hover([100, 300, 0]), /here: \(\d+, \d+, 0\)/);
  assert.notDeepEqual(await viewer.pixelAt([100, 300, 0]), await viewer.pixelAt([100, 300, 800]));
  const [before, { mouse }] = [await viewer.camera(), viewer.page];
  await mouse.move(700, 400);
  await mouse.down();
  await mouse.move(800, 400, { steps: 2 });
  await mouse.up();
  await viewer.settle();
  assert.ok((await viewer.camera()).turn < before.turn - 0.5);
  await viewer.click("#tilt");
  const { turn, tilt } = await viewer.camera();
  assert.deepEqual([turn, tilt], [0, 0]);
});

test("from the side, a step has a riser and no hole", async () => {
  const viewer = await open("view", inRepository("examples/depot.omesh"), "--generate");
  await viewer.click("#tilt");
  await viewer.page.focus("#map");
  await viewer.press("Shift+ArrowLeft", "Shift+ArrowLeft", "Shift+ArrowDown", "Shift+ArrowDown", "+");
  for (const height of [5, 10, 15]) assert.equal((await viewer.pixelAt([60, -350, height]))[3], 255);
  assert.notDeepEqual(await viewer.pixelAt([60, -350, 10]), await viewer.pixelAt([-100, -350, 0]));
});

test("islands have names and colours of their own, and their gaps are measured on the map", async () => {
  const shards = Array.from({ length: 30 }, (_, index) => room(1100 + 150 * (index % 6), 200 * Math.floor(index / 6), 1200 + 150 * (index % 6), 200 * Math.floor(index / 6) + 100, 40));
  const viewer = await open("view", ...levelOf("shards.obj", [...shards, room(0, 0, 1000, 1000)]));
  const main = await viewer.pixelAt([200, 700, 0]);
  for (const [[x, y]] of shards) assert.notDeepEqual(await viewer.pixelAt([x + 15, y + 60, 40]), main);
  assert.match(await viewer.text("#legend"), /island 30 \(main\)/);
  assert.match((await viewer.rows())[0], /island 0/);
  await viewer.press("n");
  assert.deepEqual(await viewer.labels(), ["100 cm away, 40 cm higher", "island 0"]);
});

test("a route is drawn with its narrowest place, and follows a hill from the side", async () => {
  const hill = [[[0, -100, 0], [400, 0, 200], [400, 200, 200], [0, 300, 0]], [[400, 0, 200], [800, -100, 0], [800, 300, 0], [400, 200, 200]]];
  const viewer = await open("view", ...levelOf("hill.obj", hill), "--start", "100,100", "--goal", "700,100", "--radius", "20");
  assert.deepEqual(await viewer.labels(), ["200 cm wide", "goal", "start"]);
  await viewer.click("#tilt");
  const [onHill, throughHill] = [await viewer.pixelAt([300, 100, 150]), await viewer.pixelAt([300, 100, 50])];
  assert.ok(onHill[0] < 80 && onHill[1] > 100 && throughHill[0] > 80, `${onHill} and ${throughHill}`);
});

test("an off-mesh connection is drawn across the gap", async () => {
  const viewer = await open("view", inRepository("examples/ledge.tscn"));
  assert.match(await viewer.text("#legend"), /off-mesh connection/);
  const [, end] = await viewer.page.evaluate(() => data.links[0]);
  const drawn = await viewer.pixelAt(end);
  await viewer.page.evaluate(() => { data.links = []; });
  await viewer.labels();
  assert.notDeepEqual(await viewer.pixelAt(end), drawn);
});

test("a comparison shows lost and gained ground in two colours, from above and tilted", async () => {
  const [older] = levelOf("older.obj", [room(0, 0, 1000, 500)]);
  const viewer = await open("diff", older, ...levelOf("newer.obj", [room(400, 0, 1400, 500)]));
  for (let view = 0; view < 2; view++) {
    const meanAt = async (x) => (await Promise.all([0, 3, 6, 9, 12, 15].map((step) => viewer.pixelAt([x + step, 350 + step / 2, 0]))))
      .reduce((sum, pixel) => sum.map((value, channel) => value + pixel[channel] / 6), [0, 0, 0]);
    const [lost, gained] = [await meanAt(100), await meanAt(1100)];
    assert.ok(lost[0] > lost[2] + 50 && gained[0] + 50 < Math.max(gained[1], gained[2]), `${lost} and ${gained}`);
    await viewer.click("#tilt");
  }
});

test("clearance is the distance to the nearest wall of the same storey", async () => {
  for (const seed of [11, 222, 3333]) {
    const random = randomFrom(seed);
    const viewer = await open("view", ...levelOf("rough.obj", [...roughFloor(random, 0), ...roughFloor(random, 300)]));
    const { corners, vertices, neighbours } = await viewer.page.evaluate(() => data);
    const corner = (edge) => vertices.slice(3 * corners[edge], 3 * corners[edge] + 3);
    const walls = neighbours.flatMap((across, edge) => (across < 0 ? [[corner(edge), corner(edge - (edge % 3) + ((edge + 1) % 3))]] : []));
    const samples = Array.from({ length: corners.length / 3 }, (_, face) => {
      const weights = [random(), random(), random()].map((weight) => weight ** 3);
      const sum = weights[0] + weights[1] + weights[2];
      return [face, ...[0, 1].map((axis) => weights.reduce((at, weight, k) => at + (weight / sum) * corner(3 * face + k)[axis], 0))];
    });
    const measured = await viewer.page.evaluate((samples) => {
      const clearance = new Clearance(1000);
      while (!clearance.isReady) clearance.advance();
      return samples.map((sample) => clearance.at(...sample));
    }, samples);
    samples.forEach(([face, x, y], index) => {
      const distances = walls.filter(([from]) => from[2] === corner(3 * face)[2]).map(([[ax, ay], [bx, by]]) => {
        const [length, along] = [Math.hypot(bx - ax, by - ay), (x - ax) * (bx - ax) + (y - ay) * (by - ay)];
        return along > 0 && along < length ** 2 ? Math.abs((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / length
          : Math.min(Math.hypot(x - ax, y - ay), Math.hypot(x - bx, y - by));
      });
      assert.ok(Math.abs(measured[index] - Math.min(...distances)) < 1e-6, `seed ${seed}, face ${face}`);
    });
  }
});

test("the colours of clearance follow the radius", async () => {
  const viewer = await open("view", ...levelOf("hall.obj", [room(0, 0, 1000, 600)]));
  await viewer.set("colour", "clearance");
  const [byWall, inTheOpen] = [await viewer.pixelAt([500, 20, 0]), await viewer.pixelAt([500, 150, 0])];
  assert.notDeepEqual(byWall, inTheOpen);
  assert.match(await viewer.hover([700, 100, 0]), /clearance: (99|100)/);
  await viewer.set("radius", "200");
  await viewer.hover([-50, -20, 0]);
  assert.deepEqual(await viewer.pixelAt([500, 150, 0]), byWall);
});

test("an engine's file is shown in its own axes, units and polygons", async () => {
  const viewer = await open("view", inRepository("examples/village/village.tscn"), "--offset", "1000,0,50");
  assert.match(await viewer.text("#summary"), /in 4 polygons$/);
  await viewer.set("colour", "clearance");
  assert.match(await viewer.text("#legend"), /under 0.3 m from a wall/);
  const tip = await viewer.hover([3400, -300, 50]);
  assert.match(tip, /^polygon 0 of "Garden", line 9/);
  assert.match(tip, /here: \(2(4|3\.9|4\.0)\d*, 0, (3|2\.9|3\.0)\d*\)/);
  assert.doesNotMatch(tip, /\bface\b|vertex/);
  assert.match(await viewer.page.$eval("#findings", (list) => list.textContent), /at \(20.5, 0, 11.5\).*one region/s);
});

test("selecting a finding keeps the peel, unless that hides it", async () => {
  const viewer = await open("view", ...tower, "--enable", "thin-face");
  await viewer.set("filter", "thin-face");
  await viewer.set("height", "25");
  await viewer.click("#findings li");
  assert.equal(await viewer.text("#height-value"), "150 cm");
  await viewer.click("#fit");
  assert.equal(await viewer.text("#height-value"), "all");
  assert.match(await viewer.hover([500, 600, 0]), /, 600\)$/m);
  await viewer.click("#findings li");
  assert.match(await viewer.hover([450, 300, 0]), /here: \(\d+, \d+, 0\)/);
  await viewer.press("Escape");
  assert.match(await viewer.hover([450, 300, 0]), /, 600\)$/m);
});

test("a fold in a hillside peels nothing, and under a bridge only the bridge is opened", async () => {
  const height = (x) => 0.8 * x;
  const at = (x, y, lift = 0) => [x, y, height(x) + lift];
  const hill = Array.from({ length: 20 }, (_, step) => room(100 * step, 0, 100 * step + 100, 400, height(100 * step), height(100 * step + 100)));
  // It hangs from the hill's edge, and is folded back over it.
  const fold = [at(500, 0), at(550, 200, -30), at(600, 0)];
  const bridge = Array.from({ length: 20 }, (_, step) => room(400, 200 * step - 2000, 700, 200 * step - 1800, 1000));
  for (const over of [[], bridge]) {
    const viewer = await open("view", ...levelOf("hill.obj", [...hill, fold, ...over]));
    await viewer.set("rule", "face-winding");
    await viewer.click("#findings li");
    assert.equal(await viewer.text("#height-value"), "all");
    assert.equal(await viewer.text("#opened") !== "", over.length > 0);
    assert.match(await viewer.hover([520, 150, 0]), /here: \(\d+, \d+, 4\d\d\)/);
    await viewer.press("-", "-", "-", "-", "-", "-");
    assert.match(await viewer.hover([1850, 200, 0]), /here: \(\d+, \d+, 14\d\d\)/);
    if (over.length) assert.match(await viewer.hover([550, -1500, 0]), /here: \(\d+, -\d+, 1000\)/);
  }
});

test("an edge that Godot refuses is marked, with the two that took its place", async () => {
  const viewer = await open("view", inRepository("examples/village/cellar.tres"));
  await viewer.set("rule", "edge-merge");
  await viewer.click("#findings li");
  assert.deepEqual(await viewer.labels(), ["joined (1 of 2)", "joined (2 of 2)", "refused"]);
  const { edges: [[from, to], ...others], position } = await viewer.page.evaluate(() => map.selected);
  assert.deepEqual([from.map((value, axis) => (value + to[axis]) / 2), others.length], [position, 2]);
  const [red, green] = await viewer.pixelAt(from.map((value, axis) => value + 0.8 * (to[axis] - value)));
  assert.ok(red > 180 && green < 110, `${red}, ${green}`);
});

test("a route that is blocked or too narrow is drawn as far as the agent gets", async () => {
  const hall = [[0, 0, 0], [1000, 0, 0], [1000, 220, 0], [1000, 280, 0], [1000, 500, 0], [0, 500, 0]];
  const beyond = [[1100, 0, 0], [1600, 0, 0], [1600, 500, 0], [1100, 500, 0], [1100, 280, 0], [1100, 220, 0]];
  for (const [door, stop] of [[[], 1000], [[room(1000, 220, 1100, 280)], 960]]) {
    const viewer = await open("route", ...levelOf("door.obj", [hall, beyond, ...door]), "--start", "100,250", "--goal", "1400,250", "--radius", door.length ? "50" : "0");
    const [{ approach }] = await viewer.page.evaluate(() => data.routes);
    assert.ok(Math.abs(approach.at(-1)[0] - stop) < 3, JSON.stringify(approach));
    const along = await Promise.all([300, 305, 310, 315, 320, 325].map((x) => viewer.pixelAt([x, approach[0][1] + ((x - 100) / (stop - 100)) * (approach.at(-1)[1] - 250), 0])));
    assert.ok(along.some(([red, green]) => red > green + 80), JSON.stringify(along));
  }
});

test("lost, gained and cut-off ground are named on the map, and differ without colour", async () => {
  const [older] = levelOf("older.obj", [room(0, 0, 2000, 1000), room(2000, 0, 2600, 1000), room(2600, 0, 3200, 1000)]);
  const viewer = await open("diff", older, ...levelOf("newer.obj", [room(-600, 0, 0, 1000), room(0, 0, 2000, 1000), room(2600, 0, 3200, 1000)]));
  assert.deepEqual(await viewer.labels(), ["cut off", "gained", "lost"]);
  const lookOf = async (x) => {
    const pixels = await Promise.all(Array.from({ length: 100 }, (_, index) => viewer.pixelAt([x + 5 * (index % 10), 150 + 5 * Math.floor(index / 10), 0])));
    const greys = pixels.map(([red, green, blue, opacity]) => 255 - (opacity / 255) * (255 - (0.3 * red + 0.59 * green + 0.11 * blue)));
    return [greys.reduce((sum, grey) => sum + grey) / greys.length, Math.min(...greys), Math.max(...greys)];
  };
  const looks = [await lookOf(-500), await lookOf(1500), await lookOf(2100), await lookOf(2900)];
  looks.forEach((one, index) => looks.slice(0, index).forEach((other) =>
    assert.ok(one.some((value, k) => Math.abs(value - other[k]) > 40), JSON.stringify([one, other]))));
});

test("a thin face has numbered corners, and is what the pointer finds on its highlight", async () => {
  const viewer = await open("view", ...tower, "--enable", "thin-face");
  await viewer.set("filter", "thin-face");
  await viewer.click("#findings li");
  assert.deepEqual((await viewer.labels()).filter((label) => label.startsWith("vertex")), ["vertex 0", "vertex 1", "vertex 2"]);
  assert.match(await viewer.hover([350, 203, 0]), /^face 0,/);
});

test("an orphan vertex is shown with the floor beside it", async () => {
  const viewer = await open("view", courtyard);
  await viewer.set("filter", "orphan");
  await viewer.click("#findings li");
  assert.ok(await viewer.coverage() > 0.3);
  assert.deepEqual(await viewer.labels(), ["vertex 16"]);
});

test("the tip follows the keys, and tells a broken connection from a wall", async () => {
  const viewer = await open("view", courtyard);
  assert.match(await viewer.hover([100, 500, 0]), /^face 0, line 23\n.*neighbours: wall, broken connection to 3, 1/s);
  await viewer.press("+", "+");
  assert.doesNotMatch(await viewer.text("#hover"), /^face 0,/);
  await viewer.press("f");
  assert.match(await viewer.hover([1000, 530, 30]), /neighbours: broken connection to 4, wall, 11/);
});

test("a click on a ring selects its finding", async () => {
  const viewer = await open("view", courtyard);
  await viewer.page.mouse.click(...await viewer.placeOf([450, 450, 0]));
  await viewer.settle();
  assert.equal(await viewer.page.evaluate(() => map.selected.rule), "orphan-vertex");
  assert.match(await viewer.text('[aria-selected="true"]'), /vertex 16 is used by no face/);
});
