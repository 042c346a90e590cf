// Starts the page, and leads from what is dropped to the list of its levels and on to one of them.
import { byId, counted, make } from "../../../report/view/page/words.js";
import { pathArgument } from "../lib/options.js";
import { version } from "#built-in";
import { announce, button, card, commandSnippet, nameOf } from "./cards.js";
import "./compare.js";
import { fillIn } from "./controls.js";
import { chosenIn, droppedIn } from "./dropped.js";
import { Stopped, binary, cancel, patiently, runCommand } from "./engine.js";
import { examples, filesOf } from "./examples.js";
import { forgetView, level, reasonsOf, sentenceOf } from "./level.js";
import "./route.js";
import { attempt, clearTabs, formOf, openTab, submit } from "./tabs.js";
import "./writing.js";
/** @import {FileReport} from "../lib/reports.js" */
/** @import {Chosen} from "./dropped.js" */

/** @param {"welcome" | "levels" | "viewer"} name @param {string} title */
function showScreen(name, title) {
  for (const id of ["welcome", "levels", "viewer"]) byId(id, HTMLElement).hidden = id !== name;
  byId("to-levels", HTMLElement).hidden = name !== "viewer" || !byId("level-list", HTMLElement).childElementCount;
  document.title = title ? `${title} - navcheck` : "navcheck";
}

/** @param {string} path */
function openLevel(path) {
  level.path = path;
  showScreen("viewer", nameOf(path));
  forgetView();
  clearTabs();
  Object.assign(byId("title", HTMLElement), { tabIndex: -1 }).focus();
  return submit("check");
}

/** @param {FileReport} file */
function rowOf({ path, status, counts, findings, faces, engine, errors_off: errorsOff }) {
  const verdict = status !== "valid" ? status : "unbaked" in counts && !faces ? "unbaked" : errorsOff.length ? "partly checked" : status;
  const tone = status !== "valid" ? "error" : verdict !== status || findings.some(({ severity }) => severity === "warning") ? "warning" : "sound";
  const found = Object.entries(counts).map(([rule, count]) => `${count} ${rule}`).join(", ");
  const facts = status === "unreadable" && findings.length ? sentenceOf(findings[0]) : `${counted(faces, engine ? "polygon" : "face")}${found && `: ${found}`}`;
  const row = button("", () => openLevel(path), { class: tone });
  row.append(make("b", {}, verdict), path, make("span", {}, facts));
  // A scene knows more of a level than the mesh that it uses.
  return { rank: 2 * ["error", "warning", "sound"].indexOf(tone) + Number(!/\.(unity|t?scn)$/.test(path)), element: make("li", {}, row) };
}

/** @param {Chosen} chosen */
async function listLevels({ files, folder }) {
  const outcome = await runCommand(["check", "."], files);
  const found = outcome.report?.files ?? [];
  // Of loose files, each is meant. One that no level names is asked about by its name, to learn what is wrong with it.
  const strays = folder ? [] : [...files.keys()].filter((path) => !path.includes("/") && !(found.length && outcome.opened.has(path)));
  const others = strays.length ? (await runCommand(["check", ...strays.map(pathArgument)], files)).report?.files ?? [] : [];
  const reports = [...found, ...others.filter(({ path }) => !found.some((known) => known.path.replace(/^\.\//, "") === path))]
    .map((file) => ({ ...file, path: file.path.replace(/^\.\//, "") }));
  level.paths = reports.map(({ path }) => path);
  const { skipped = 0, passed_over: models = 0 } = outcome.report?.summary ?? {};
  if (!folder && reports.length === 1 && !skipped) return openLevel(reports[0].path);

  const tally = ["valid", "invalid", "unreadable"].map((status) => `${reports.filter((file) => file.status === status).length} ${status}`).join(", ");
  const left = [skipped && `${counted(skipped, "file")} with no mesh`, models && `${counted(models, "model")} of the project`].filter(Boolean).join(" and ");
  const summary = reports.length ? `${counted(reports.length, "level")}: ${tally}.${left && ` Passed over: ${left}.`} Choose one to see it.` : "";
  announce((byId("levels-summary", HTMLElement).textContent = summary));
  const rows = reports.map(rowOf).sort((a, b) => a.rank - b.rank);
  for (const { element } of rows) byId("level-list", HTMLElement).append(element);
  byId("levels-end", HTMLElement).replaceChildren(...(reports.length ? [] : [card("error", "There is no level to show", reasonsOf(outcome))]), commandSnippet(outcome.args));
}

/** @param {(signal: AbortSignal) => Promise<Chosen>} gather */
const openFiles = (gather) => attempt(async () => {
  const [title, summary, end] = ["levels-title", "levels-summary", "levels-end"].map((id) => byId(id, HTMLElement));
  const showList = (/** @type {string} */ name) => {
    [title.textContent, summary.textContent] = [name, "Looking for levels…"];
    showScreen("levels", name);
    title.focus();
  };
  byId("level-list", HTMLElement).replaceChildren();
  end.replaceChildren();
  showList("Your files");
  try {
    const chosen = await patiently("listing the files", gather);
    Object.assign(level, { files: chosen.files, paths: [] });
    if (chosen.files.size === 1 && !chosen.folder) return await openLevel([...chosen.files.keys()][0]);
    showList(chosen.folder || counted(chosen.files.size, "file"));
    await listLevels(chosen);
  } catch (error) {
    if (byId("level-list", HTMLElement).childElementCount) return;
    summary.textContent = error instanceof Stopped ? "Cancelled." : `The files cannot be listed: ${error instanceof Error ? error.message : error}`;
  }
});

/** @param {import("./examples.js").Example} example */
const openExample = (example) => attempt(async () => {
  const chosen = filesOf(example);
  if (chosen.folder) return openFiles(async () => chosen);
  byId("level-list", HTMLElement).replaceChildren();
  Object.assign(level, { files: chosen.files, paths: example.paths });
  await openLevel(example.paths[0]);
  for (const [verb, settings] of example.steps) {
    if (!level.checked || level.files !== chosen.files) return;
    openTab(verb);
    fillIn(formOf(verb), settings);
    await submit(verb);
  }
});

byId("version", HTMLElement).textContent = version;
for (const example of examples) {
  const opener = button("", () => openExample(example));
  opener.append(make("b", {}, example.title), make("span", {}, example.text));
  byId("examples", HTMLElement).append(make("li", {}, opener));
}
for (const opener of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-opens]"))) {
  const input = byId(opener.dataset.opens ?? "", HTMLInputElement);
  opener.onclick = () => input.click();
  input.onchange = () => {
    const chosen = chosenIn(input);
    openFiles(async () => chosen);
  };
}
const moreFiles = byId("more-files", HTMLInputElement);
moreFiles.onchange = () => {
  const beside = level.path.slice(0, level.path.lastIndexOf("/") + 1);
  level.files = new Map([...level.files, ...[...chosenIn(moreFiles).files].map(([name, blob]) => /** @type {const} */ ([beside + name, blob]))]);
  submit("check");
};
byId("cancel", HTMLElement).onclick = cancel;
byId("home", HTMLElement).onclick = () => {
  cancel();
  showScreen("welcome", "");
};
byId("to-levels", HTMLElement).onclick = () => {
  cancel();
  showScreen("levels", byId("levels-title", HTMLElement).textContent ?? "");
  byId("levels-title", HTMLElement).focus();
};

document.ondragover = (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("is-dragged-over");
};
document.ondragleave = (event) => event.relatedTarget ?? document.body.classList.remove("is-dragged-over");
document.ondrop = (event) => {
  document.body.classList.remove("is-dragged-over");
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  openFiles(droppedIn(event.dataTransfer));
};

binary.then(() => document.body.setAttribute("aria-busy", document.body.ariaBusy ?? "false"), (error) => {
  const cure = location.protocol === "file:" ? "A browser does not let a page on disk load it. Serve this folder, as with `python3 -m http.server`." : `${error.message}. It needs a browser from 2022 or later.`;
  byId("drop", HTMLElement).replaceWith(card("error", "navcheck could not be loaded", [cure]));
});
