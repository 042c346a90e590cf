import { readFile } from "node:fs/promises";

export const compileBinary = async () => WebAssembly.compile(await readFile(new URL("../native/navcheck.wasm", import.meta.url)));
