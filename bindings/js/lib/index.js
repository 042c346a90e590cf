// navcheck for Node and bundlers. Files go in and come out as bytes, and each call is one run of the command.
import { compileBinary } from "#binary";
import { runInMemory } from "./in-memory.js";
import { argumentsOf, pathArgument } from "./options.js";

/** @typedef {import("./in-memory.js").Files} Files */
/** @typedef {import("./in-memory.js").Run} Run */
/** @typedef {import("./options.js").Options} Options */
/** @typedef {import("../native/navcheck.js").Progress} Progress */
/** @typedef {import("./reports.js").Change} Change */
/** @typedef {import("./reports.js").FileReport} FileReport */
/** @typedef {import("./reports.js").Finding} Finding */
/** @typedef {import("./reports.js").Report} Report */
/** @typedef {import("./reports.js").Route} Route */
/** @typedef {import("./reports.js").RouteReport} RouteReport */
/**
 * @template Kind
 * @typedef {{ok: boolean, exitCode: number, report: Kind, files: Run["files"]}} Result `ok` is that the exit code is 0
 */

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiling;

/**
 * Loads the WebAssembly. The first run does so by itself, so call this only to give it from a place of your own.
 * @param {BufferSource} [bytes] those of navcheck.wasm
 */
export async function load(bytes) {
  if (bytes) compiling = WebAssembly.compile(bytes);
  try {
    return await (compiling ??= compileBinary());
  } catch (error) {
    compiling = undefined;
    throw error;
  }
}

/**
 * Runs any command line. It keeps its thread until it is done, so a page should call it from a worker.
 * @param {readonly string[]} args those after `navcheck`
 * @param {Files} [files]
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<Run>}
 */
export const run = async (args, files = {}, onProgress) => runInMemory(await load(), args, files, onProgress);

/**
 * A fault of a file is in the report. Bad usage has none, and throws.
 * @template Kind
 * @param {string} verb
 * @param {string[]} paths
 * @param {Files} given
 * @param {Options} options
 * @returns {Promise<Result<Kind>>}
 */
async function runVerb(verb, paths, given, options) {
  const { exitCode, stdout, stderr, files } = await run([verb, ...paths.map(pathArgument), ...argumentsOf({ ...options, format: "json" })], given);
  if (exitCode === 2 && stderr) throw new Error(stderr.trim());
  return { ok: exitCode === 0, exitCode, report: JSON.parse(new TextDecoder().decode(stdout)), files };
}

/** Checks a file, or all below a folder such as ".". @type {(path: string, files: Files, options?: Options) => Promise<Result<Report>>} */
export const check = (path, files, options = {}) => runVerb("check", [path], files, options);

/** Repairs. `output` is among the result's files only if the mesh is then valid. @type {(path: string, output: string, files: Files, options?: Options) => Promise<Result<Report>>} */
export const fix = (path, output, files, options = {}) => runVerb("fix", [path], files, { ...options, output });

/** Changes the format to that of `output`. @type {typeof fix} */
export const convert = (path, output, files, options = {}) => runVerb("convert", [path], files, { ...options, output });

/** Draws the mesh and its findings as .html, .svg or .glb. @type {typeof fix} */
export const view = (path, output, files, options = {}) => runVerb("view", [path], files, { ...options, output });

/** Finds the way from `start` to each `goal` of the options. @type {(path: string, files: Files, options?: Options) => Promise<Result<RouteReport>>} */
export const route = (path, files, options = {}) => runVerb("route", [path], files, options);

/** Says which ground and routes an edit lost and gained. @type {(older: string, newer: string, files: Files, options?: Options) => Promise<Result<Report>>} */
export const diff = (older, newer, files, options = {}) => runVerb("diff", [older, newer], files, options);
