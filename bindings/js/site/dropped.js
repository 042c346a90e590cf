// Gathers the files that are dropped or chosen. None of them is read here.
/** @import {Blobs} from "./worker.js" */

/** @typedef {{files: Blobs, folder: string}} Chosen the paths count from the folder, whose name is empty for loose files */

/** navcheck never looks into these, and they can hold more files than all the rest. @type {(folder: string, siblings: string[]) => boolean} */
const isCache = (folder, siblings) =>
  [".git", ".godot", ".import"].includes(folder) || (["Library", "Temp", "Logs"].includes(folder) && siblings.includes("ProjectSettings"));

/** @type {(paths: [string, Blob][]) => Chosen} */
function fromTheirFolder(paths) {
  const [top] = paths[0]?.[0].split("/") ?? [""];
  const isOneFolder = paths.length > 0 && paths.every(([path]) => path.startsWith(`${top}/`));
  return { files: new Map(paths.map(([path, file]) => [isOneFolder ? path.slice(top.length + 1) : path, file])), folder: isOneFolder ? top : "" };
}

/** @param {HTMLInputElement} input */
export function chosenIn(input) {
  const chosen = fromTheirFolder([...input.files ?? []].map((file) => [file.webkitRelativePath || file.name, file]));
  // Otherwise choosing the same file again, after it was edited, would be no change.
  input.value = "";
  return chosen;
}

/** @param {FileSystemDirectoryEntry} folder */
async function entriesOf(folder) {
  const [reader, entries] = [folder.createReader(), /** @type {FileSystemEntry[]} */ ([])];
  for (;;) {
    const some = await /** @type {Promise<FileSystemEntry[]>} */ (new Promise((resolve, reject) => reader.readEntries(resolve, reject)));
    if (!some.length) return entries;
    for (const entry of some) entries.push(entry);
  }
}

/** It must be called during the drop, after which a browser takes the items away. @param {DataTransfer} transfer */
export function droppedIn(transfer) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const loose = [...transfer.files];
  return async (/** @type {AbortSignal} */ signal) => {
    if (!entries.some(({ isDirectory }) => isDirectory)) return fromTheirFolder(loose.map((file) => [file.name, file]));
    /** @type {Promise<[string, Blob]>[]} */
    const files = [];
    for (const entry of entries) {
      signal.throwIfAborted();
      if (entry.isFile) {
        const file = /** @type {FileSystemFileEntry} */ (entry);
        files.push(new Promise((resolve, reject) => file.file((blob) => resolve([entry.fullPath.slice(1), blob]), reject)));
        continue;
      }
      const children = await entriesOf(/** @type {FileSystemDirectoryEntry} */ (entry));
      const names = children.map(({ name }) => name);
      for (const child of children) if (child.isFile || !isCache(child.name, names)) entries.push(child);
    }
    return fromTheirFolder(await Promise.all(files));
  };
}
