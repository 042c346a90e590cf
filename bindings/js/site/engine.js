// Hands one run at a time to the worker, shows how far it is, and stops it.
import { decompress } from "fzstd";
import { byId } from "../../../report/view/page/words.js";
import { workerSource } from "#built-in";
/** @import {Data} from "../../../report/view/page/data.js" */
/** @import {FileReport, Report, RouteReport} from "../lib/reports.js" */
/** @import {Progress} from "../native/navcheck.js" */
/** @import {Blobs, Message, Reply} from "./worker.js" */

/**
 * @typedef {object} Outcome
 * @property {string[]} args
 * @property {number} exitCode
 * @property {string} complaint why there is no report
 * @property {Report | null} report
 * @property {Partial<FileReport> & Pick<FileReport, "findings" | "notes">} file the report's first
 * @property {Data | null} scene
 * @property {Blob | null} page the picture, which may be too large to be a scene
 * @property {Blobs} written
 * @property {Set<string>} opened
 */

/** What a run that was cancelled, or replaced by another, ends with. */
export class Stopped extends Error {}

/** About a million faces. More than this, as text and again as arrays, could take the whole tab down. */
const largestScene = 150e6;
export const tooLarge = "This is too large for a browser, which gives a page 4 GB at most. The native navcheck command has no such limit.";

const [busy, bar, doing] = [byId("busy", HTMLElement), byId("progress", HTMLProgressElement), byId("doing", HTMLElement)];
// Both are kept from the start, so that a new worker needs no network.
const workerUrl = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
export const binary = (async () => {
  const response = await fetch("navcheck.wasm.bin");
  if (!response.ok) throw new Error(`The server answers ${response.status} for navcheck.wasm.bin`);
  return WebAssembly.compile(/** @type {BufferSource} */ (decompress(new Uint8Array(await response.arrayBuffer()))));
})();

/** @type {{thread: Worker, files: Blobs | null} | null} */
let worker = null;
/** @type {(() => void) | null} */
let stopRun = null;

export const cancel = () => stopRun?.();

/** @param {Progress} progress */
function showProgress({ file, done, total, doing: words, share }) {
  const whole = total > 1 ? (done + (share ?? 0)) / total : share;
  if (whole === null) bar.removeAttribute("value");
  else bar.value = whole;
  doing.textContent = `${total > 1 ? `${done + 1} of ${total}: ` : ""}${words} ${file}`;
}

/**
 * Does some work under the progress bar, in place of any that is going on.
 * @template Result
 * @param {string} words
 * @param {(signal: AbortSignal) => Promise<Result>} work
 * @returns {Promise<Result>}
 */
export async function patiently(words, work) {
  cancel();
  const stopper = new AbortController();
  const stop = (stopRun = () => stopper.abort(new Stopped()));
  /** @type {Promise<never>} */
  const stopped = new Promise((_, reject) => stopper.signal.addEventListener("abort", () => reject(stopper.signal.reason)));
  showProgress({ file: "", done: 0, total: 1, doing: words, share: null });
  // Quick work is done before the bar could flicker.
  const delay = setTimeout(() => { busy.hidden = false; }, 200);
  try {
    return await Promise.race([work(stopper.signal), stopped]);
  } finally {
    clearTimeout(delay);
    if (stopRun === stop) [stopRun, busy.hidden] = [null, true];
  }
}

function dropWorker() {
  worker?.thread.terminate();
  worker = null;
}

/** @type {(args: string[], files: Blobs, added: Blobs, signal: AbortSignal) => Promise<Reply>} */
async function ask(args, files, added, signal) {
  const compiled = await binary;
  signal.throwIfAborted();
  const own = (worker ??= { thread: new Worker(workerUrl), files: null });
  signal.addEventListener("abort", dropWorker);
  own.thread.postMessage(own.files === files ? { args, added } : { args, added, files, binary: compiled });
  own.files = files;
  return new Promise((resolve, reject) => {
    const fail = (/** @type {string} */ why) => {
      dropWorker();
      reject(new Error(/memory|allocat|array length/i.test(why) ? tooLarge : `navcheck stopped: ${why}`));
    };
    own.thread.onerror = ({ message }) => fail(message);
    own.thread.onmessage = (/** @type {MessageEvent<Message>} */ { data: message }) => {
      if ("progress" in message) showProgress(message.progress);
      else if ("reply" in message) resolve(message.reply);
      else fail(message.failure);
    };
  });
}

/** The scene is what draw_html.cpp wrote into the page, where no text can hold the end of a script. @param {Blob} page */
async function sceneIn(page) {
  const [text, opening] = [await page.text(), '<script id="data" type="application/json">'];
  const start = text.indexOf(opening) + opening.length;
  return /** @type {Data} */ (JSON.parse(text.slice(start, text.indexOf("</script>", start))));
}

/**
 * Whatever goes wrong is in the outcome. It throws only `Stopped`.
 * @param {string[]} args
 * @param {Blobs} files
 * @param {Blobs} added more files, for this run alone
 * @returns {Promise<Outcome>}
 */
export function runCommand(args, files, added = new Map()) {
  /** @type {Outcome} */
  const failed = { args, exitCode: 2, complaint: "", report: null, file: { findings: [], notes: [] }, scene: null, page: null, written: new Map(), opened: new Set() };
  return patiently("starting", async (signal) => {
    try {
      const { exitCode, stdout, stderr, written, opened } = await ask([...args, "--format", "json"], files, added, signal);
      if (exitCode === 2 && stderr) {
        return { ...failed, opened, complaint: stderr.includes("out of memory") ? tooLarge : stderr.replace(/^navcheck: /, "").trim() };
      }
      if (stdout.size > largestScene) return { ...failed, complaint: tooLarge };
      const json = /** @type {Report | RouteReport} */ (JSON.parse(await stdout.text()));
      const [report, file] = "files" in json ? [json, json.files[0] ?? failed.file] : [null, json];
      const page = [...written].find(([path]) => path.endsWith(".html"))?.[1] ?? null;
      const scene = page && page.size <= largestScene ? await sceneIn(page) : null;
      return { args, exitCode, complaint: "", report, file, scene, page, written, opened };
    } catch (error) {
      signal.throwIfAborted();
      return { ...failed, complaint: error instanceof Error ? error.message : `${error}` };
    }
  });
}
