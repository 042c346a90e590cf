// The tab Compare: the open level against another version of it, or against the solid geometry that it must fit.
import { byId, make } from "../../../report/view/page/words.js";
import { card } from "./cards.js";
import { settingsOf } from "./controls.js";
import { chosenIn } from "./dropped.js";
import { runCommand } from "./engine.js";
import { level, runVerb, showAfterword, showScene, stem } from "./level.js";
import { addVerb, attempt, formOf, refusalCard, showResult, submit } from "./tabs.js";
/** @import {Blobs} from "./worker.js" */

const [otherMenu, roleMenu] = [byId("other", HTMLSelectElement), byId("other-is", HTMLSelectElement)];
const chooser = byId("other-files", HTMLInputElement);
/** The files that were chosen here, in a folder of their own, since two versions mostly have one name. @type {Blobs} */
let added = new Map();
/** @type {string[]} */
let addedLevels = [];

function enter() {
  const [paths, chosen] = [[...addedLevels, ...level.paths.filter((path) => path !== level.path)], otherMenu.value];
  otherMenu.replaceChildren(...(paths.length ? paths.map((path) => make("option", { value: path }, path)) : [make("option", { value: "" }, "no file yet")]));
  if (paths.includes(chosen)) otherMenu.value = chosen;
}

async function run() {
  const [other, role, settings] = [otherMenu.value, roleMenu.value, settingsOf(formOf("compare"))];
  if (!other) return void chooser.click();
  const picture = `${stem()}-compared.html`;
  const outcome = role === "level" ? await runVerb("view", [level.path], { ...settings, level: other }, picture, added)
    : await runVerb("diff", role === "older" ? [other, level.path] : [level.path, other], settings, picture, added);
  const counts = Object.entries(outcome.file.counts ?? {}).filter(([rule]) => role !== "level" || ["no-floor", "obstructed", "missed-floor"].includes(rule));
  return () => {
    showAfterword(outcome);
    if (outcome.scene) showScene(outcome.scene);
    if (outcome.exitCode === 2) return showResult(refusalCard("They cannot be compared", outcome, "compare"));
    const [same, different] = role === "level" ? ["The mesh fits the level", "The mesh does not fit the level"] : ["The ground and the routes are the same", "The level has changed"];
    showResult(counts.length ? card("warning", different, [counts.map(([rule, count]) => `${count} ${rule}`).join(", ")]) : card("sound", same, []));
  };
}

chooser.onchange = () => attempt(async () => {
  const { files } = chosenIn(chooser);
  let folder = "other";
  while ([...level.files.keys()].some((path) => `${path}/`.startsWith(`${folder}/`))) folder += "_";
  added = new Map([...files].map(([path, blob]) => [`${folder}/${path}`, blob]));
  const found = added.size > 1 ? (await runCommand(["check", folder], level.files, added)).report?.files.map(({ path }) => path) : null;
  addedLevels = found?.length ? found : [...added.keys()];
  otherMenu.replaceChildren();
  enter();
  await submit("compare");
});
byId("choose-other", HTMLButtonElement).onclick = () => chooser.click();
formOf("compare").onreset = () => {
  [added, addedLevels] = [new Map(), []];
};
addVerb("compare", { run, enter });
