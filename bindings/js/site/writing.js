// The tabs that write a mesh: Fix, Convert and Generate.
import { byId, counted, make } from "../../../report/view/page/words.js";
import { argumentsOf, pathArgument } from "../lib/options.js";
import { button, card, downloadButtons } from "./cards.js";
import { reading, settingsOf } from "./controls.js";
import { runCommand } from "./engine.js";
import { level, reasonsOf, runVerb, showAfterword, showCheckedVerdict, showScene, stem } from "./level.js";
import { addVerb, attempt, formOf, recheck, refusalCard, showResult, submit } from "./tabs.js";
/** @import {Data} from "../../../report/view/page/data.js" */
/** @import {Change} from "../lib/reports.js" */
/** @import {Outcome} from "./engine.js" */

/** The extension, the name that `--to` has for the format, and what to call it. */
const formats = [
  ["navmesh", "detour", "Detour's tiles"], ["tscn", "godot", "Godot scene"], ["tres", "godot", "Godot resource"],
  ["glb", "gltf", "glTF"], ["obj", "obj", "OBJ"], ["xml", "xml", "PathEngine's XML"], ["tok", "tok", "PathEngine's binary"],
  ["mesh", "polyanya", "Polyanya"], ["navbin", "navbin", "navbin, for a game"],
];
const [fixMenu, convertMenu, generateMenu] = ["fix", "convert", "generate"].map((name) => byId(`${name}-format`, HTMLSelectElement));
const ownFormat = make("option", { value: "" }, "the same format");
for (const menu of [fixMenu, convertMenu, generateMenu]) {
  menu.append(...(menu === fixMenu ? [ownFormat] : []), ...formats.map(([extension, , text]) => make("option", { value: extension }, `${text} (.${extension})`)));
}

/** A name that no dropped file has. @type {(suffix: string, extension: string) => string} */
function outputName(suffix, extension) {
  let name = `${stem()}${suffix}.${extension}`;
  for (let count = 2; level.files.has(name); count++) name = `${stem()}${suffix}-${count}.${extension}`;
  return name;
}

/** The output's own findings, with what did not fit into it. @param {Outcome} outcome */
function verdictOf({ file }) {
  const left = Object.entries(file.counts ?? {}).map(([rule, count]) => `${count} ${rule}`).join(", ");
  const losses = file.findings.filter(({ rule }) => rule === "left-behind").map(({ message }) => `Left behind: ${message}.`);
  return [`It is ${file.status}, with ${counted(file.faces ?? 0, file.engine ? "polygon" : "face")}${left && `. Findings: ${left}`}.`, ...losses];
}

/** The level as it came in, with a ring for each change in place of the findings. @type {(scene: Data, changes: Change[], isRefused: boolean) => Data} */
function withChanges(scene, changes, isRefused) {
  const severity = isRefused ? "error" : "note";
  // Their numbers of faces may be those of a mesh that was already half repaired.
  const findings = changes.map(({ action, message, detail, position, line, part, offset }) =>
    ({ rule: action, severity, message, detail, position, line, part, offset, ground: [], edges: [] }));
  const actions = [...new Set(changes.map(({ action }) => action))];
  const counts = actions.map((rule) => ({ rule, severity, count: changes.filter(({ action }) => action === rule).length, remedy: "" }));
  return /** @type {Data} */ ({ ...scene, findings, counts, grounds: [], edges: [], routes: [], routeTexts: [] });
}

/** Draws what was written. It is read as any file is, so this is what an engine would get. @type {(outcome: Outcome, path: string) => Promise<Outcome>} */
function viewOutput({ written }, path) {
  const { engine, scale, offset, up, units, object, "no-config": noConfig } = settingsOf(reading);
  const options = { engine, scale, offset, units, "no-config": noConfig, "up": path.endsWith(".obj") ? up : undefined, "object": path === level.path ? object : undefined };
  return runCommand(["view", pathArgument(path), ...argumentsOf(options), "-o", pathArgument(`${stem()}-result.html`)], level.files, written);
}

/** Buttons that switch the map between the changes and the result. @type {(outcome: Outcome, path: string, changes: Data | null) => HTMLElement[]} */
function viewButtons(outcome, path, changes) {
  /** @type {Outcome | undefined} */
  let result;
  const press = (/** @type {HTMLElement} */ chosen) => buttons.forEach((each) => each.setAttribute("aria-pressed", `${each === chosen}`));
  const before = button(changes ? "Show the changes" : "Show the input", () => {
    showScene(changes ?? level.checked?.scene ?? null);
    showCheckedVerdict();
    press(before);
  });
  const after = button("Show the result", () => attempt(async () => {
    result ??= await viewOutput(outcome, path);
    if (!result.scene) throw new Error(reasonsOf(result).join(" ") || "It is too large to draw.");
    showScene(result.scene);
    press(after);
  }));
  const buttons = [before, after];
  before.click();
  return level.checked?.scene ? buttons : [];
}

async function fix() {
  const settings = settingsOf(formOf("fix"));
  const format = level.checked?.scene?.format;
  const extension = fixMenu.value || (level.path.match(/\.([^./]+)$/)?.[1] ?? "navmesh");
  // An extension such as .bin does not tell the format.
  if (!fixMenu.value && format && !formats.some(([known, name]) => known === extension && name === format)) settings.to = format;
  const output = settings["in-place"] ? "" : outputName("-fixed", extension);
  const outcome = await runVerb("fix", [level.path], settings, output);
  const { changes = [], refusals = [], change_counts: counts = {} } = outcome.file;
  const scene = level.checked?.scene ?? null;
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  return () => {
    showAfterword(outcome);
    if (outcome.exitCode !== 0) {
      if (scene && refusals.length) showScene(withChanges(scene, refusals, true));
      showCheckedVerdict();
      return showResult(refusalCard("Nothing was written", outcome, "fix"));
    }
    const listed = changes.length < total ? [`The first ${changes.length} are listed.`] : [];
    showResult(card("sound", total ? `Repaired, with ${counted(total, "change")}` : "Nothing needed repair", [...verdictOf(outcome), ...listed],
      downloadButtons(outcome.written), viewButtons(outcome, output || level.path, scene && total ? withChanges(scene, changes, false) : null)));
  };
}

/** @type {(name: "convert" | "generate", extension: string) => Promise<() => void>} */
async function convert(name, extension) {
  const output = outputName(name === "generate" ? "-floor" : "", extension);
  const outcome = await runVerb("convert", [level.path], name === "convert" ? settingsOf(formOf(name)) : {}, output);
  const repair = () => {
    fixMenu.value = extension;
    submit("fix");
  };
  const more = () => {
    convertMenu.value = extension;
    submit("convert");
  };
  return () => {
    showAfterword(outcome);
    if (outcome.written.size) {
      const title = name === "generate" ? "The floor is made" : "Converted";
      return showResult(card(outcome.exitCode ? "warning" : "sound", title, verdictOf(outcome), downloadButtons(outcome.written), name === "convert" ? viewButtons(outcome, output, null) : []));
    }
    const ways = outcome.exitCode === 1 ? [button("Repair it, and write that", repair, { class: "primary" })] : [];
    showResult(refusalCard("Nothing was written", outcome, name, ...ways, ...(name === "generate" && level.checked?.scene ? [button("More choices for saving", more)] : [])));
  };
}

const ungenerate = byId("ungenerate", HTMLButtonElement);
ungenerate.onclick = () => {
  level.generating = {};
  submit("check");
};

addVerb("fix", {
  run: fix,
  enter() {
    const isWritten = !level.checked?.scene || formats.some(([, name]) => name === level.checked?.scene?.format);
    ownFormat.toggleAttribute("disabled", !isWritten);
    if (!isWritten && !fixMenu.value) fixMenu.selectedIndex = 1;
  },
});
addVerb("convert", { run: () => convert("convert", convertMenu.value) });
addVerb("generate", {
  async run() {
    level.generating = { generate: true, ...settingsOf(formOf("generate")) };
    await recheck();
    return convert("generate", generateMenu.value);
  },
  enter() {
    ungenerate.hidden = !level.generating.generate;
  },
});
