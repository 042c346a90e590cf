#!/usr/bin/env node
// The command, on the files of this machine.
import { compileBinary } from "../lib/binary-from-disk.js";
import { instanceOf } from "../lib/instance.js";
import { isWindows, useDisk } from "./disk.js";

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
