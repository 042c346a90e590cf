// Makes the site and the npm package from the WebAssembly that the preset wasm has built.
// usage: node build.js WASM_FOLDER OUTPUT_FOLDER
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("../..", import.meta.url));
const [native, output] = process.argv.slice(2).map((path) => resolve(path));
const [site, staged] = [join(output, "site"), join(native, "../package")];
const here = (/** @type {string} */ path) => join(root, "bindings/js", path);
const textOf = (/** @type {string} */ path) => readFileSync(resolve(root, path), "utf8");
const version = textOf("CMakeLists.txt").match(/project\(navcheck VERSION (\S+)/)?.[1];

/** Ours, and those of all that is built into the WebAssembly or the page. */
function licences() {
  const [sdk] = readdirSync(join(root, "build/emscripten/sdk/lib")).filter((name) => name.startsWith("emscripten-"));
  const emscripten = `build/emscripten/sdk/lib/${sdk}`;
  const sources = { fmtlib: "LICENSE.rst", pugixml: "LICENSE.md", "lua5.4": "debian/copyright", libzstd: "LICENSE", libyaml: "License", meshoptimizer: "LICENSE.md", draco: "LICENSE" };
  const files = [
    ["navcheck", "LICENSE"],
    ...Object.entries(sources).map(([name, file]) => [name, `build/cross/sources/${name}/${file}`]),
    ...["libcli11-dev", "libtomlplusplus-dev", "nlohmann-json3-dev", "libfast-float-dev"].map((name) => [name, `/usr/share/doc/${name}/copyright`]),
    ["fzstd", "node_modules/fzstd/LICENSE"], ["Emscripten", `${emscripten}/LICENSE`], ["musl", `${emscripten}/system/lib/libc/musl/COPYRIGHT`],
  ];
  return files.map(([name, path]) => `==== ${name} ====\n\n${textOf(path)}`).join("\n");
}

/** @type {(entry: string, builtIn?: object) => Promise<string>} */
async function bundle(entry, builtIn = {}) {
  const { outputFiles } = await build({
    entryPoints: [here(entry)], bundle: true, minify: true, write: false, format: "iife", target: "es2022", outdir: site,
    // The page hands the binary over itself, so nothing is looked for beside a script.
    define: { "import.meta.url": "location.href" },
    plugins: [{
      name: "what is built",
      setup(hooks) {
        hooks.onResolve({ filter: /native\/navcheck\.js$/ }, () => ({ path: join(native, "navcheck.js") }));
        hooks.onResolve({ filter: /^#built-in$/ }, ({ path }) => ({ path, namespace: "built" }));
        hooks.onLoad({ filter: /./, namespace: "built" }, () => ({ contents: JSON.stringify(builtIn), loader: "json" }));
      },
    }],
  });
  return outputFiles[0].text;
}

async function makeSite() {
  const isLevel = (/** @type {string} */ path) => statSync(join(root, "examples", path)).isFile() && !/\.(c|cpp|toml)$|CMakeLists/.test(path);
  const paths = readdirSync(join(root, "examples"), { recursive: true, encoding: "utf8" }).filter(isLevel).sort();
  const exampleFiles = Object.fromEntries(paths.map((path) => [path, readFileSync(join(root, "examples", path), "base64")]));
  const viewer = textOf("report/view/page/page.html").match(/<aside>.*<\/main>/s)?.[0] ?? "";
  mkdirSync(site, { recursive: true });
  writeFileSync(join(site, "index.html"), textOf(here("site/index.html")).replace("<!-- viewer -->", () => viewer));
  writeFileSync(join(site, "navcheck.css"), await bundle("site/site.css"));
  writeFileSync(join(site, "navcheck.js"), await bundle("site/app.js", { version, exampleFiles, workerSource: await bundle("site/worker.js") }));
  writeFileSync(join(site, "licences.txt"), licences());
  // The page unpacks it itself. That is a quarter smaller than what gzip makes of it, and needs no help from the server.
  execFileSync("zstd", ["--quiet", "-19", "--no-check", join(native, "navcheck.wasm"), "-o", join(site, "navcheck.wasm.bin")]);
}

function makePackage() {
  for (const path of ["README.md", "bin", "lib", "native/navcheck.d.ts"]) cpSync(here(path), join(staged, path), { recursive: true });
  for (const name of ["navcheck.js", "navcheck.wasm"]) cpSync(join(native, name), join(staged, "native", name));
  writeFileSync(join(staged, "LICENSE"), licences());
  const manifest = JSON.parse(textOf(here("package.json")));
  // The rest is the page's, which is not in the package.
  Object.assign(manifest, { version, imports: { "#binary": manifest.imports["#binary"] }, sideEffects: ["./bin/navcheck.js"] });
  writeFileSync(join(staged, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  execFileSync("npx", ["tsc", "-p", here("lib"), "--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--rootDir", here(""), "--outDir", staged], { cwd: root, stdio: "inherit" });
  execFileSync("npm", ["pack", "--silent", "--pack-destination", output], { cwd: staged, stdio: "inherit" });
}

for (const folder of [output, staged]) rmSync(folder, { recursive: true, force: true });
await makeSite();
makePackage();
