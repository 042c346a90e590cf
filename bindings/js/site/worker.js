// Runs the command away from the page's own thread. A dropped file is read only if, and as far as, the command reads it.
import { runInMemory } from "../lib/in-memory.js";
/** @import {Progress} from "../native/navcheck.js" */

/** @typedef {Map<string, Blob>} Blobs by their paths */
/** @typedef {{binary?: WebAssembly.Module, files?: Blobs, args: string[], added: Blobs}} Request what it leaves out is as in the one before */
/** @typedef {{exitCode: number, stdout: Blob, stderr: string, written: Blobs, opened: Set<string>}} Reply */
/** @typedef {{progress: Progress} | {reply: Reply} | {failure: string}} Message */

/** @type {WebAssembly.Module} */
let binary;
/** @type {Blobs} */
let files;

/** Only a worker has this, and the page's types do not know it. */
const { FileReaderSync } = /** @type {{FileReaderSync: new () => {readAsArrayBuffer(blob: Blob): ArrayBuffer}}} */ (/** @type {unknown} */ (globalThis));
const reader = new FileReaderSync();
const tell = (/** @type {Message} */ message) => postMessage(message);

/** Each read of a blob is a call to another process, so small reads are served from one larger. @param {Blob} blob @param {() => void} onRead */
function lazyFile(blob, onRead) {
  let [from, held] = [0, new Uint8Array(0)];
  return {
    size: blob.size,
    /** @type {(start: number, end: number) => Uint8Array} */
    read(start, end) {
      onRead();
      if (start < from || end > from + held.length) {
        const bytes = new Uint8Array(reader.readAsArrayBuffer(blob.slice(start, Math.max(end, start + 16384))));
        if (end - start > 16384) return bytes;
        [from, held] = [start, bytes];
      }
      return held.subarray(start - from, end - from);
    },
  };
}

onmessage = async (/** @type {MessageEvent<Request>} */ { data: request }) => {
  [binary, files] = [request.binary ?? binary, request.files ?? files];
  /** @type {Set<string>} */
  const opened = new Set();
  const lazyFiles = Object.fromEntries([...files, ...request.added].map(([path, blob]) => [path, lazyFile(blob, () => opened.add(path))]));
  try {
    const run = await runInMemory(binary, request.args, lazyFiles, (progress) => tell({ progress }));
    const written = new Map(Object.entries(run.files).map(([path, bytes]) => [path, new Blob([bytes])]));
    tell({ reply: { exitCode: run.exitCode, stdout: new Blob([run.stdout]), stderr: run.stderr, written, opened } });
  } catch (error) {
    tell({ failure: `${error instanceof Error ? error.message : error}` });
  }
};
