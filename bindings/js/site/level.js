// The level that is open: how it is read, its check, and what every verb does to run on it and to show its outcome.
import { show, showVerdict } from "../../../report/view/page/page.js";
import { byId, make } from "../../../report/view/page/words.js";
import { argumentsOf, pathArgument } from "../lib/options.js";
import { announce, button, commandSnippet, download, nameOf } from "./cards.js";
import { reading, settingsOf, takeUnits } from "./controls.js";
import { runCommand, tooLarge } from "./engine.js";
/** @import {Data} from "../../../report/view/page/data.js" */
/** @import {Remark} from "../lib/reports.js" */
/** @import {Settings} from "./controls.js" */
/** @import {Outcome} from "./engine.js" */
/** @import {Blobs} from "./worker.js" */

export const level = {
  /** @type {Blobs} All that was dropped. */
  files: new Map(),
  /** @type {string[]} The paths of the levels among them. */
  paths: [],
  path: "",
  /** @type {Settings} Empty unless the floor is generated. */
  generating: {},
  /** @type {Outcome | null} */
  checked: null,
};

const viewer = byId("viewer", HTMLElement);
/** Scenes that have one of these alike lie in the same place, so the camera can stay. */
let shownPlace = "";

const readingNow = () => JSON.stringify(settingsOf(reading));
let checkedWith = "";

/** Whether the level was checked as it is now to be read. */
export const isChecked = () => level.checked !== null && checkedWith === readingNow();

/** Its path without the extension. */
export const stem = () => (level.path === "." ? "level" : level.path.replace(/(\.mesh)?\.[^./]*$/, ""));

/**
 * Runs a verb with the settings that hold for every tab.
 * @param {string} verb
 * @param {string[]} paths
 * @param {Settings} settings
 * @param {string} output empty for none
 * @param {Blobs} [added]
 */
export function runVerb(verb, paths, settings, output, added) {
  const options = argumentsOf({ ...settingsOf(reading), ...level.generating, ...settings });
  return runCommand([verb, ...paths.map(pathArgument), ...options, ...(output ? ["-o", pathArgument(output)] : [])], level.files, added);
}

/** @param {Data | null} scene @param {boolean} isOfThisLevel */
export function showScene(scene, isOfThisLevel = true) {
  viewer.classList.toggle("has-no-map", !scene);
  const place = scene && isOfThisLevel ? JSON.stringify([level.path, scene.units, scene.frame]) : "";
  if (scene) show(scene, place !== "" && place === shownPlace);
  shownPlace = place;
}

export function forgetView() {
  shownPlace = "";
}

/** The verdict of the check stays on top, over a map that shows a route or a repair's changes. */
export function showCheckedVerdict() {
  const { scene = null, file } = level.checked ?? {};
  if (scene) return showVerdict(scene);
  const status = file?.status ?? (level.checked ? "not checked" : "not checked yet");
  byId("title", HTMLElement).textContent = nameOf(level.path);
  byId("summary", HTMLElement).replaceChildren(make("b", { class: status === "valid" ? "sound" : level.checked ? "error" : "note" }, status));
  byId("hints", HTMLElement).replaceChildren();
}

/** What goes under the findings: the notes, the command, and the picture to keep. @type {(outcome: Outcome | null, ...more: HTMLElement[]) => void} */
export function showAfterword(outcome, ...more) {
  const { args = [], file, page } = outcome ?? {};
  const notes = file?.notes.length ? [make("details", {}, make("summary", {}, `Notes (${file.notes.length})`), make("ul", {}, ...file.notes.map((note) => make("li", {}, note))))] : [];
  const keep = page ? [make("div", { class: "choices" }, button("Save this map as a page", () => download(args.at(-1) ?? "", page)))] : [];
  byId("afterword", HTMLElement).replaceChildren(...(outcome ? [...notes, ...more, commandSnippet(args), ...keep] : []));
}

/** @param {Settings} settings those of the tab Check */
export async function checkLevel(settings) {
  // If this is cancelled, the check before it is still of other settings.
  level.checked = null;
  checkedWith = readingNow();
  level.checked = await runVerb("view", [level.path], settings, `${stem()}.html`);
  const { scene, file } = level.checked;
  takeUnits(scene?.units ?? { symbol: "m", scale: 100 });
  announce(`${level.path}: ${file.status ?? "not checked"}`);
  return level.checked;
}

/** With its place in the file. @param {Remark} remark */
export function sentenceOf({ message, line, part, offset }) {
  const place = line ? `Line ${line}` : part ?? (offset === undefined ? "" : `Byte ${offset}`);
  return place ? `${place}: ${message}` : message.replace(/^[a-z](?!avcheck|lTF)/, (first) => first.toUpperCase());
}

/** Why a run did not do its job, in the command's words. @param {Outcome} outcome */
export function reasonsOf({ complaint, file }) {
  const isFatal = (/** @type {import("../lib/reports.js").Finding} */ { severity, rule }) => severity === "error" || /^(route-|off-mesh|incomplete)/.test(rule);
  const failures = file.findings.filter(({ rule }) => ["io", "syntax", "structure", "bad-value", "unsupported", "limit"].includes(rule));
  if (failures.some(({ message }) => message === "out of memory")) return [tooLarge];
  const remarks = [file.refusals ?? [], failures, file.findings.filter(isFatal)].find((some) => some.length) ?? [];
  const more = remarks.length > 3 ? [`And ${remarks.length - 3} more.`] : [];
  return complaint ? [sentenceOf({ message: complaint })] : [...remarks.slice(0, 3).map(sentenceOf), ...more];
}
