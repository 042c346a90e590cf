#!/usr/bin/env node
// The command, on the files of this machine.
import { setFlagsFromString } from "node:v8";
import { compileBinary } from "../lib/binary-from-disk.js";
import { instanceOf } from "../lib/instance.js";
import { isWindows, useDisk } from "./disk.js";

// Node 20 optimises a function after so little work that a short run waits, as it ends, for code that it will never use.
if (process.versions.node.startsWith("20.")) setFlagsFromString("--wasm-tiering-budget=50000000");

try {
  const { callMain } = await instanceOf(await compileBinary(), { isWindows }, (instance) => {
    Object.assign(instance.ENV, process.env);
    useDisk(instance);
  });
  process.exitCode = callMain(process.argv.slice(2));
} catch (error) {
  console.error(`navcheck: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 2;
}
