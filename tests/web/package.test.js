// The tarball, installed outside the checkout into the folder that NAVCHECK_TEST_PACKAGE names.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, chmodSync, cpSync, mkdtempSync, readFileSync, readdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { buildSync } from "esbuild";

const root = fileURLToPath(new URL("../..", import.meta.url));
const project = process.env.NAVCHECK_TEST_PACKAGE;
const packaged = join(project, "node_modules/.bin/navcheck");
const native = process.env.NAVCHECK_TEST_TOOL ?? join(root, "build/test/bin/navcheck");
const installed = (path) => join(project, "node_modules/navcheck", path);
const api = await import(pathToFileURL(installed("lib/index.js")));
const example = (name) => readFileSync(join(root, "examples", name));

function workspace() {
  const folder = mkdtempSync(join(project, "work-"));
  cpSync(join(root, "examples"), folder, { recursive: true });
  return folder;
}

/** Runs a line of the shell with each program, in a copy of the examples, and gives all that came of it. */
function outcomesOf(line) {
  return [packaged, native].map((tool) => {
    const cwd = workspace();
    symlinkSync("village", join(cwd, "alias"));
    const { status, stdout, stderr } = spawnSync("bash", ["-c", `navcheck() { "$TOOL" "$@"; }; ${line}`], { cwd, env: { ...process.env, TOOL: tool }, maxBuffer: 1e9, timeout: 300000, encoding: "latin1" });
    const files = readdirSync(cwd, { recursive: true }).sort().filter((path) => statSync(join(cwd, path)).isFile());
    return { status, stdout, stderr, files: files.map((path) => [path, statSync(join(cwd, path)).mode, readFileSync(join(cwd, path), "latin1")]) };
  });
}

for (const line of [
  "navcheck . --format json --max-findings 0",
  "navcheck alias keep --format sarif --report junit=out.junit",
  "navcheck --help; navcheck fix --help; navcheck --version; navcheck explain island; navcheck --nonsense",
  "navcheck missing.xml 'ünï 名.obj' --format json",
  "chmod 600 village/cellar.tres; navcheck fix village --in-place --format json",
  "for to in xml tok navbin detour obj gltf godot polyanya; do navcheck fix depot.omesh --generate --agent-radius 30 --to $to -o out.$to --format json; done",
  "navcheck convert keep/Assets/Keep.unity --agent-type Humanoid -o keep.navmesh --format json",
  "navcheck fix . --include '*.xml' --out-dir made/here --to tok",
  "navcheck diff depot.omesh depot-edited.omesh --generate --radius 30 -o diff.html --format json",
  "navcheck route bank.gltf --start Spawn --goal 'Obj_*' --radius 70cm -o bank.svg --format json",
  // Both ways round the pillar are as long.
  "printf 'plane 20 20\\nbox 4 4 4' >even.omesh; navcheck route even.omesh --generate --start=0,-8 --goal=0,8 --goal=8,8 --format json",
  "navcheck - <courtyard-faulty.xml; cat bank.gltf | navcheck convert - --to tok -o - | navcheck info -",
  "navcheck courtyard.xml --report json=/dev/fd/3 3>>three.json; navcheck convert courtyard.xml --to obj -o /dev/stdout >>out.obj",
  "navcheck convert courtyard.xml -o /dev/null --to tok; navcheck info <(cat courtyard.xml) | tail -n +2",
  "ln courtyard.xml twin.xml; navcheck convert courtyard.xml -o twin.xml; navcheck view courtyard.xml -o village/../courtyard.xml",
  "navcheck depot.omesh --max-findings 0 --enable all --format json | head -c 10; echo ${PIPESTATUS[0]} | tr 12 xx",
  // These are large enough for the native command to start a second thread.
  "echo plane 99 99 segments 256 256 >large.omesh; for to in xml polyanya; do navcheck convert large.omesh --to $to -o - --quiet >large; navcheck large; navcheck diff large large --jobs 2; done; rm large",
  `navcheck ${root}/fuzz/corpus --include '*' --exclude assimp --no-config --format json`,
]) {
  test(`as the native command: ${line.replace(root, "")}`, () => assert.deepEqual(...outcomesOf(line)));
}

// Files from real projects, if a folder of them is named.
const real = process.env.NAVCHECK_TEST_LEVELS;
test("as the native command, on real levels", { skip: !real }, () => {
  assert.deepEqual(...outcomesOf(`navcheck '${real}' --format json --max-findings 0; navcheck fix '${real}' --dry-run --format json`));
});

test("--watch runs again when the file changes", async () => {
  const level = join(workspace(), "courtyard.xml");
  const child = spawn(packaged, [level, "--watch"]);
  let printed = "";
  child.stdout.on("data", (text) => { printed += text; });
  await once(child.stderr, "data");
  chmodSync(level, 0o644);
  appendFileSync(level, "<");
  await once(child.stderr, "data");
  child.kill();
  await once(child, "close");
  assert.match(printed, /: valid.*: unreadable/s);
});

test("it has no install script and no dependency", () => {
  const { scripts, dependencies } = JSON.parse(readFileSync(installed("package.json")));
  assert.deepEqual([scripts, dependencies], [undefined, undefined]);
});

test("the API gives the command's reports and files, and touches no disk", async () => {
  const files = { "levels/yard.xml": example("courtyard-faulty.xml") };
  const checked = await api.check(".", files, { ignore: ["island", "orphan-vertex"] });
  assert.deepEqual([checked.ok, checked.exitCode, checked.report.files[0].counts, checked.files], [false, 1, { "connection-mismatch": 1, "face-winding": 1 }, {}]);

  const fixed = await api.fix("levels/yard.xml", "yard.tok", files);
  const wanted = spawnSync(native, ["fix", join(root, "examples/courtyard-faulty.xml"), "--to", "tok", "-o", "-"]).stdout;
  assert.deepEqual(Object.keys(fixed.files), ["yard.tok"]);
  assert.ok(wanted.equals(fixed.files["yard.tok"]));
  assert.equal((await api.diff("yard.tok", "yard.xml", { ...fixed.files, "yard.xml": example("courtyard.xml").toString() })).ok, true);

  const { report } = await api.route("bank.gltf", { "bank.gltf": example("bank.gltf") }, { start: [1, -3], goal: ["Obj_Vault", [2, -3]], radius: "70cm" });
  assert.deepEqual(report.routes.map(({ status }) => status), ["too-narrow", "open"]);
  assert.equal((await api.check(join(root, "examples/courtyard.xml"), {})).report.files[0].status, "unreadable");
});

test("the API tells of its progress, and throws only for bad usage", async () => {
  const heard = new Set();
  const { exitCode } = await api.run(["depot.omesh", "--generate"], { "depot.omesh": example("depot.omesh") }, ({ file, doing }) => heard.add(`${doing} ${file}`));
  assert.equal(exitCode, 0);
  assert.ok(heard.has("generating depot.omesh"), [...heard].join());
  await assert.rejects(api.check("a.xml", { "a.xml": "" }, { radius: "wide" }), /--radius/);
  await assert.rejects(api.check("a.xml", { "../a.xml": "" }), TypeError);
  await assert.rejects(api.check("a.xml", { "a.xml": 5 }), TypeError);
});

test("the examples of the package's README and of the manual run", () => {
  const cwd = workspace();
  spawnSync(native, ["fix", "bank.gltf", "--engine", "web", "-o", "level.glb"], { cwd });
  for (const page of [installed("README.md"), join(root, "docs/web.md")]) {
    writeFileSync(join(cwd, "example.mjs"), readFileSync(page, "utf8").match(/```js\n(.*?)```/s)[1].replaceAll("examples/", ""));
    const { status, stderr } = spawnSync(process.execPath, ["example.mjs"], { cwd, encoding: "utf8" });
    assert.deepEqual([status, stderr], [0, ""], page);
  }
});

test("its types hold a user to them, and a bundler takes it for a browser", () => {
  const cwd = workspace();
  writeFileSync(join(cwd, "user.mts"), `import { check, type Finding } from "navcheck";
    const findings: Finding[] = (await check("a.obj", { "a.obj": "" }, { up: "z" })).report.files[0].findings;
    // @ts-expect-error
    findings[0].severity = "fatal";`);
  const checked = spawnSync(join(root, "node_modules/.bin/tsc"), ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "user.mts"], { cwd, encoding: "utf8" });
  assert.equal(checked.stdout, "");
  const { outputFiles } = buildSync({ entryPoints: [join(cwd, "user.mts")], bundle: true, format: "esm", platform: "browser", write: false });
  assert.match(outputFiles[0].text, /navcheck\.wasm/);
  assert.doesNotMatch(outputFiles[0].text, /["']node:/);
});
