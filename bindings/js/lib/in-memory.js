// Runs the command on files that are in memory. Nothing on a disk is read or written.
import { instanceOf } from "./instance.js";
/** @import {FileSystem, Instance, Node, Progress} from "../native/navcheck.js" */

/**
 * A file that is read only if it is needed.
 * @typedef {{size: number, read: (start: number, end: number) => Uint8Array}} LazyFile
 */
/**
 * By their relative paths, such as "levels/yard.gltf". A string is the file's text.
 * @typedef {Record<string, string | Uint8Array | ArrayBuffer | LazyFile>} Files
 */
/**
 * @typedef {object} Run
 * @property {number} exitCode 0 sound or done, 1 a mesh breaks a rule or has changed, 2 bad usage or a file that cannot be read
 * @property {Uint8Array<ArrayBuffer>} stdout
 * @property {string} stderr
 * @property {Record<string, Uint8Array<ArrayBuffer>>} files those that the run wrote, or wrote over
 */

const root = "/files";

/** @type {(content: Files[string]) => LazyFile} */
function lazy(content) {
  if (typeof content === "object" && "read" in content) return content;
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content instanceof ArrayBuffer ? new Uint8Array(content) : content;
  if (!ArrayBuffer.isView(bytes) || bytes.BYTES_PER_ELEMENT !== 1) throw new TypeError("a file must be a string, a Uint8Array or an ArrayBuffer");
  return { size: bytes.length, read: (start, end) => bytes.subarray(start, end) };
}

/** The command never writes into a file, and only puts a new one in its place. @type {(instance: Instance, path: string, file: LazyFile) => Node} */
function addFile({ FS, ERRNO_CODES }, path, file) {
  if (path.split("/").some((part) => part === "" || part === "..")) throw new TypeError(`${JSON.stringify(path)} is not a relative path without ".."`);
  FS.mkdirTree(`${root}/${path}`.replace(/\/[^/]*$/, ""));
  const node = FS.create(`${root}/${path}`);
  node.usedBytes = file.size;
  node.stream_ops = {
    ...node.stream_ops,
    read(_stream, buffer, offset, length, position) {
      try {
        // In pieces, so that a large file is not in memory twice.
        const bytes = file.read(position, Math.min(file.size, position + Math.min(length, 1 << 24)));
        new Uint8Array(buffer.buffer, offset).set(bytes);
        return bytes.length;
      } catch {
        throw new FS.ErrnoError(ERRNO_CODES.EIO);
      }
    },
  };
  return node;
}

/** @type {(FS: FileSystem, given: Set<Node>) => Run["files"]} */
function writtenFiles(FS, given) {
  const entries = /** @type {[string, Node][]} */ ([[root, FS.lookupPath(root).node]]);
  for (const [path, node] of entries) {
    if (FS.isDir(node.mode)) for (const [name, child] of Object.entries(node.contents)) entries.push([`${path}/${name}`, child]);
  }
  return Object.fromEntries(entries.filter(([, node]) => !FS.isDir(node.mode) && !given.has(node))
    .map(([path]) => [path.slice(root.length + 1), FS.readFile(path)]));
}

/**
 * @param {WebAssembly.Module} binary
 * @param {readonly string[]} args
 * @param {Files} files
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<Run>}
 */
export async function runInMemory(binary, args, files, onProgress) {
  /** @type {Set<Node>} */
  const given = new Set();
  const { FS, callMain } = await instanceOf(binary, { isWindows: false, onProgress }, (instance) => {
    const { FS } = instance;
    // The first three files that are opened are the standard streams.
    for (const name of ["/stdin", "/stdout", "/stderr"]) FS.open(name, "w+");
    FS.initialized = true;
    FS.mkdirTree(root);
    FS.chdir(root);
    for (const [path, content] of Object.entries(files)) given.add(addFile(instance, path, lazy(content)));
  });
  const exitCode = callMain([...args]);
  return { exitCode, stdout: FS.readFile("/stdout"), stderr: new TextDecoder().decode(FS.readFile("/stderr")), files: writtenFiles(FS, given) };
}
