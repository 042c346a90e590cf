// The levels that are one click away.
import { exampleFiles } from "#built-in";
/** @import {Settings} from "./controls.js" */
/** @import {Chosen} from "./dropped.js" */
/** @import {VerbName} from "./tabs.js" */

/**
 * @typedef {object} Example
 * @property {string} title
 * @property {string} text
 * @property {string[]} paths in `examples/`: one folder, or files of which the first is opened
 * @property {[VerbName, Settings][]} steps the tabs to run then, in order
 */

/** @type {Example[]} */
export const examples = [
  { title: "A mesh with faults", text: "Three errors in a courtyard, to find and to repair", paths: ["courtyard-faulty.xml"], steps: [] },
  { title: "A Godot project", text: "A village with an edge that Godot refuses, and a garden that is cut off", paths: ["village/"], steps: [] },
  { title: "A Unity project", text: "A keep with a shut gate, and an archer who stands off the mesh", paths: ["keep/"], steps: [] },
  { title: "A door that is too narrow", text: "How far does a tank get into the bank?", paths: ["bank.gltf"], steps: [["route", { start: "Spawn", goal: "Obj_Vault", radius: "0.7" }]] },
  { title: "A floor from solid geometry", text: "Generate the mesh of a depot with stairs and a ramp", paths: ["depot.omesh"], steps: [["generate", { "agent-radius": "0.3" }]] },
  { title: "What an edit broke", text: "Two versions of the depot, and a dock that can no longer be reached", paths: ["depot-edited.omesh", "depot.omesh"], steps: [["generate", {}], ["compare", {}]] },
];

/** @type {(example: Example) => Chosen} */
export function filesOf({ paths }) {
  const folder = paths[0].endsWith("/") ? paths[0] : "";
  const taken = Object.entries(exampleFiles).filter(([path]) => (folder ? path.startsWith(folder) : paths.includes(path)));
  const blobOf = (/** @type {string} */ base64) => new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]);
  return { files: new Map(taken.map(([path, base64]) => [path.slice(folder.length), blobOf(base64)])), folder: folder.slice(0, -1) };
}
