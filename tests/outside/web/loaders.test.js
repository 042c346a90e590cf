// A file that passes `--engine web`, and every repair, has a path in both real loaders wherever `route` has one.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { Worker } from "node:worker_threads";
import { damages, floor, glb, middle, random } from "./levels.js";

const tool = resolve(process.env.NAVCHECK_TEST_TOOL ?? "build/test/bin/navcheck");
const seeds = Number(process.env.NAVCHECK_TEST_SEEDS ?? 6);
const folder = mkdtempSync(join(tmpdir(), "navcheck-web-"));
const navcheck = (...words) => spawnSync(tool, [...words, "--engine", "web"], { cwd: folder, encoding: "utf8" });

let worker;
after(async () => {
  rmSync(folder, { recursive: true });
  await worker?.terminate();
});

/** The names of the loaders that miss a route, throw or hang. */
async function failingLoaders(name, routes, seconds, isStrict = true) {
  const failing = [];
  for (const loader of ["three-pathfinding", "yuka"]) {
    if (!worker) {
      worker = new Worker(new URL("walk.js", import.meta.url), { resourceLimits: { maxOldGenerationSizeMb: 256 } });
      await once(worker, "message");
    }
    worker.postMessage({ loader, bytes: readFileSync(join(folder, name)), routes, isStrict });
    const [found] = await once(worker, "message", { signal: AbortSignal.timeout(seconds * 1000) }).catch(async () => {
      await worker.terminate();
      worker = undefined;
      return [[]];
    });
    if (found.filter(Boolean).length < routes.length) {
      failing.push(loader);
    }
  }
  return failing;
}

function openRoutes(name, routes) {
  return routes.filter(([start, goal]) => navcheck("route", name, `--start=${start}`, `--goal=${goal}`).status === 0);
}

const breaksYuka = ["a seam of other floats", "reversed faces", "interleaved", "strips", "sparse", "another mesh first"];

for (const [damage, apply] of Object.entries(damages)) {
  test(damage, async () => {
    let walked = 0;
    let hasBrokenYuka = false;
    for (let seed = 0; seed < seeds; ++seed) {
      const next = random(seed);
      const level = floor(seed, next);
      // Off the middle of a face, through which the edges of a damaged one may run.
      const inside = ([a, b, c]) => middle([a, a, a, a, b, b, c]);
      const place = () => inside(level.faces[Math.floor(next() * level.faces.length)]);
      const asked = Array.from({ length: 5 }, () => [place(), place()]);
      writeFileSync(join(folder, "sound.glb"), glb(level));
      const meant = openRoutes("sound.glb", asked);
      apply(level, next);
      writeFileSync(join(folder, "level.glb"), glb(level));
      const { status, stdout } = navcheck("check", "level.glb");
      assert.ok(status === 0 || (status === 1 && (damage !== "none" || stdout.includes("[convex-merge]"))), stdout);
      if (status === 0) {
        const isStrict = !stdout.includes("[convex-merge]");
        assert.deepEqual(await failingLoaders("level.glb", openRoutes("level.glb", asked), 30, isStrict), [], `seed ${seed} passes`);
      } else if (breaksYuka.includes(damage)) {
        hasBrokenYuka ||= (await failingLoaders("level.glb", meant, 3)).includes("yuka");
        assert.match(stdout, /yuka/);
      }
      const fix = navcheck("fix", "level.glb", "--join", "-o", "fixed.glb");
      assert.equal(fix.status, 0, `seed ${seed}: ${fix.stdout}${fix.stderr}`);
      assert.equal(navcheck("check", "fixed.glb", "--fail-on", "convex-merge").status, 0, `the repair of seed ${seed}`);
      const open = openRoutes("fixed.glb", asked);
      assert.deepEqual(open, meant, `the repair of seed ${seed} keeps the routes`);
      assert.deepEqual(await failingLoaders("fixed.glb", open, 30), [], `the repair of seed ${seed}`);
      walked += open.length;
    }
    assert.ok(walked > seeds);
    assert.equal(hasBrokenYuka, breaksYuka.includes(damage));
  });
}
