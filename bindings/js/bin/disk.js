// Hands the command's calls on files to Node, in place of the file system that Emscripten keeps in memory.
// Emscripten's own NODERAWFS would need a second build. It also takes every stream for a terminal and every pipe for a
// file, flushes nothing to the disk, and rounds the numbers by which Windows tells files apart.
import fs from "node:fs";
import { isatty } from "node:tty";
/** @import {FileSystem, Instance, Stream} from "../native/navcheck.js" */

export const isWindows = process.platform === "win32";

/** The flags of open() as Emscripten numbers them, each with this system's number. */
const openFlags = [[1, fs.constants.O_WRONLY], [2, fs.constants.O_RDWR], [64, fs.constants.O_CREAT], [128, fs.constants.O_EXCL], [512, fs.constants.O_TRUNC], [1024, fs.constants.O_APPEND]];

// The command knows C:\levels as /C:/levels.
const inward = (/** @type {string} */ path) => (isWindows ? path.replaceAll("\\", "/").replace(/^[a-z]:/i, "/$&") : path);
const outward = (/** @type {string} */ path) =>
  (!isWindows ? path : /(^|\/)nul$/i.test(path) ? "\\\\.\\nul" : path.replace(/^\/([a-z]:)(\/|$)/i, "$1/"));
const codeOf = (/** @type {unknown} */ error) => /** @type {NodeJS.ErrnoException} */ (error).code;

/** @param {fs.BigIntStats} status */
const statusOf = ({ dev, mode, nlink, size, ino, atime, mtime, ctime }) => ({ dev: Number(dev), mode: Number(mode), nlink: Number(nlink), size, ino, atime, mtime, ctime });

/** A pipe that another program has made non-blocking is waited for. @type {(stream: Stream, move: (position: number | null) => number) => number} */
function transfer(stream, move) {
  for (;;) {
    try {
      const count = move(stream.seekable ? stream.position : null);
      stream.position += count;
      return count;
    } catch (error) {
      // That is how a pipe ends on Windows.
      if (codeOf(error) === "EOF") return 0;
      if (codeOf(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

/** @type {(FS: FileSystem, failing: <Result>(call: () => Result) => Result) => object} */
function callsOnStreams(FS, failing) {
  /** @param {number} descriptor */
  function flush(descriptor) {
    try {
      failing(() => fs.fsyncSync(descriptor));
      return 0;
    } catch (error) {
      return /** @type {{errno: number}} */ (error).errno;
    }
  }
  /** A stream has the number that the system gave it, so that /dev/fd/3 means the same to both. @type {(descriptor: number, own?: object) => Stream} */
  const streamOf = (descriptor, own = { isHanded: true }) => FS.createStream({
    descriptor, position: 0, flags: 2, node: { id: 1 }, tty: isatty(descriptor) ? { ops: {} } : null, stream_ops: { fsync: () => flush(descriptor) }, ...own,
  }, descriptor);
  const streamAt = (/** @type {number} */ fd) => FS.streams[fd] ?? streamOf(fd);
  // Node cannot copy a descriptor, so a copy gets a number that the system does not give out.
  let lastCopy = 2 ** 24;

  return {
    getStreamChecked: streamAt,
    dupStream: (/** @type {Stream} */ stream) => FS.createStream({ ...stream, position: 0, isHanded: true }, ++lastCopy),
    fstat: (/** @type {number} */ fd) => statusOf(fs.fstatSync(streamAt(fd).descriptor, { bigint: true })),
    /** @type {(path: string, flags: number, mode: number) => Stream} */
    open(path, flags, mode) {
      const descriptor = fs.openSync(outward(path), openFlags.reduce((all, [flag, own]) => (flags & flag ? all | own : all), 0), mode);
      const status = fs.fstatSync(descriptor);
      return streamOf(descriptor, { path, flags, node: { id: 1, path }, seekable: status.isFile() || status.isDirectory() });
    },
    close(/** @type {Stream} */ stream) {
      FS.streams[stream.fd] = null;
      if (!stream.isHanded) fs.closeSync(stream.descriptor);
    },
    /** @type {(stream: Stream, offset: number, whence: number) => number} */
    llseek(stream, offset, whence) {
      if (!stream.seekable) throw Object.assign(new Error(), { code: "ESPIPE" });
      return (stream.position = offset + (whence === 0 ? 0 : whence === 1 ? stream.position : fs.fstatSync(stream.descriptor).size));
    },
    /** @type {(stream: Stream, heap: Int8Array, offset: number, length: number) => number} */
    read: (stream, heap, offset, length) => transfer(stream, (position) => fs.readSync(stream.descriptor, heap.subarray(offset), 0, Math.min(length, 2 ** 30), position)),
    /** @type {(stream: Stream, heap: Int8Array, offset: number, length: number) => number} */
    write(stream, heap, offset, length) {
      const bytes = new Uint8Array(heap.buffer, offset, Math.min(length, 2 ** 30));
      if (!isWindows || !stream.tty) return transfer(stream, (position) => fs.writeSync(stream.descriptor, bytes, 0, bytes.length, position));
      // Only these know how to show UTF-8 and colours in a console.
      (stream.descriptor === 2 ? process.stderr : process.stdout).write(bytes.slice());
      return bytes.length;
    },
  };
}

const callsOnPaths = {
  cwd: () => inward(process.cwd()),
  stat: (/** @type {string} */ path) => statusOf(fs.statSync(outward(path), { bigint: true })),
  lstat: (/** @type {string} */ path) => statusOf(fs.lstatSync(outward(path), { bigint: true })),
  readlink: (/** @type {string} */ path) => inward(fs.readlinkSync(outward(path))),
  readdir: (/** @type {string} */ path) => fs.readdirSync(outward(path)),
  /** The kind of a folder's entry. One that cannot be looked at must not end the list: opening it will say why. @type {(folder: {path: string}, name: string) => object} */
  lookupNode(folder, name) {
    try {
      return { id: 1, mode: fs.lstatSync(outward(`${folder.path}/${name}`)).mode };
    } catch {
      return { id: 1, mode: fs.constants.S_IFREG };
    }
  },
  mkdir: (/** @type {string} */ path, /** @type {number} */ mode) => fs.mkdirSync(outward(path), mode),
  chmod: (/** @type {string} */ path, /** @type {number} */ mode) => fs.chmodSync(outward(path), mode),
  rename: (/** @type {string} */ from, /** @type {string} */ to) => fs.renameSync(outward(from), outward(to)),
  rmdir: (/** @type {string} */ path) => fs.rmdirSync(outward(path)),
  unlink: (/** @type {string} */ path) => fs.unlinkSync(outward(path)),
};

/** @param {Instance} instance */
export function useDisk({ FS, ERRNO_CODES }) {
  /** @type {<Result>(call: () => Result) => Result} */
  const failing = (call) => {
    try {
      return call();
    } catch (error) {
      const code = codeOf(error);
      throw code ? new FS.ErrnoError(ERRNO_CODES[code] ?? ERRNO_CODES.EIO) : error;
    }
  };
  const calls = /** @type {[string, (...given: unknown[]) => unknown][]} */ (Object.entries({ ...callsOnPaths, ...callsOnStreams(FS, failing) }));
  for (const [name, call] of calls) Object.assign(FS, { [name]: (/** @type {unknown[]} */ ...given) => failing(() => call(...given)) });
  FS.initialized = true;
}
