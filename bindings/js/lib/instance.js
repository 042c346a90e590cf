import load from "../native/navcheck.js";
/** @import {Host, Instance, Setup} from "../native/navcheck.js" */

/**
 * A fresh instance of the command, for one run. All its memory goes when it is let go of.
 * @param {WebAssembly.Module} binary
 * @param {Host} host
 * @param {(instance: Instance) => void} prepare gives it its files and its standard streams
 * @returns {Promise<Instance>}
 */
export const instanceOf = (binary, host, prepare) => new Promise((resolve, reject) => {
  /** @type {Setup["instantiateWasm"]} */
  const instantiateWasm = (imports, done) => void WebAssembly.instantiate(binary, imports).then(done).catch(reject);
  load({ host, instantiateWasm, preRun: [prepare] }).then(resolve, reject);
});
