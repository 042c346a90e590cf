// Fills in the page, and connects its controls.
import { Clearance } from "./clearance.js";
import { clearanceReach, colourText, colourings, paintOf, readColours, tones } from "./colours.js";
import { data, takeData } from "./data.js";
import "./input.js";
import { inspect } from "./inspect.js";
import { filterBox, filterFindings, list, listUpTo, ruleMenu, select } from "./list.js";
import { canvas, clearMap, map, repaint } from "./map.js";
import { readMesh } from "./mesh.js";
import { choosePeel, heightSlider, resizeTo, showRoutes, showWhole, tiltButton, toggleTilt } from "./view.js";
import { byId, counted, make, swatch, withCode } from "./words.js";
/** @import {Data, Fill} from "./data.js" */

const colourMenu = byId("colour", HTMLSelectElement);
const radiusBox = byId("radius", HTMLInputElement);
const routeMenu = byId("route", HTMLSelectElement);

/** @param {Fill} fill */
function sampleOf(fill) {
  const sample = Object.assign(document.createElement("canvas"), { width: 60, height: 30 });
  const pen = sample.getContext("2d");
  if (pen) Object.assign(pen, { fillStyle: paintOf(pen, fill, 2) }).fillRect(0, 0, sample.width, sample.height);
  return sample;
}

/** @param {number} radius */
function showLegend(radius) {
  const entries = colourings[map.colourBy].legend(radius);
  const floors = entries.slice(0, 6).map(([colour, text]) => make("span", {}, swatch(colourText(colour)), text));
  if (entries.length > 6) floors.push(make("span", {}, `and ${entries.length - 6} more`));
  const fills = data.counts.flatMap(({ fill, rule }) => (fill ? [make("span", {}, sampleOf(fill), fill.label ? `${fill.label} (${rule})` : rule)] : []));
  /** @type {[boolean, string, string][]} */
  const lines = [
    [true, tones.ink, "wall"],
    [data.broken.length > 0, tones.error, "broken connection"],
    [data.links.length > 0, tones.link, "off-mesh connection"],
    [data.routes.some((route) => !route.breaks && route.points), tones.kept, "route (dotted under a floor)"],
    [data.routes.some((route) => route.breaks && route.points), tones.broken, "route, not as required"],
    [data.routes.some((route) => route.approach), `repeating-linear-gradient(90deg, ${tones.broken} 0 4px, #fff 4px 7px)`, "how far the agent gets, up to the cross"],
    [data.routes.length > 0 || data.findings.some(({ gap }) => gap), tones.measure, "gap, or narrowest place"],
  ];
  byId("legend", HTMLElement).replaceChildren(...floors, ...fills,
    ...lines.filter(([isUsed]) => isUsed).map(([, colour, text]) => make("span", { class: "line" }, swatch(colour), text)));
}

function chooseColours() {
  const colourBy = colourMenu.value;
  byId("agent", HTMLElement).hidden = colourBy !== "clearance";
  const radius = (radiusBox.valueAsNumber > 0 ? radiusBox.valueAsNumber : Number(radiusBox.defaultValue)) * data.units.scale;
  repaint({ colourBy, clearance: colourBy === "clearance" ? new Clearance(clearanceReach(radius)) : null });
  showLegend(radius);
}

/** @param {Data} scene */
export function showVerdict(scene) {
  const totals = ["error", "warning", "note"].map((severity) =>
    counted(scene.counts.reduce((sum, entry) => sum + (entry.severity === severity ? entry.count : 0), 0), severity));
  byId("title", HTMLElement).textContent = scene.title;
  const isWhole = !scene.errorsOff.length;
  const tone = scene.status === "invalid" ? "error" : scene.status !== "valid" ? "note" : isWhole ? "sound" : "warning";
  byId("summary", HTMLElement).replaceChildren(make("b", { class: tone }, scene.status === "valid" && !isWhole ? "partly checked" : scene.status),
    `: ${totals.join(", ")} in ${scene.size}`);
  const hints = scene.hints.map(withCode);
  if (!isWhole) hints.unshift([`Not checked: ${scene.errorsOff.join(", ")}.`]);
  if (scene.agentTypes.length > 1) hints.push([`The meshes of ${scene.agentTypes.join(", ")} lie over one another. `, ...withCode("`--agent-type` draws one.")]);
  byId("hints", HTMLElement).replaceChildren(...hints.map((hint) => make("p", {}, ...hint)));
}

function fillControls() {
  ruleMenu.replaceChildren(make("option", { value: "" }, "All rules"), ...data.counts.map(({ rule, count }) => make("option", { value: rule }, `${rule} (${count})`)));
  filterBox.value = "";
  byId("filters", HTMLElement).hidden = !data.findings.length;
  routeMenu.replaceChildren(make("option", {}, `All routes (${data.routes.length})`));
  for (const text of data.routeTexts) routeMenu.append(make("option", {}, text));
  byId("routes", HTMLElement).hidden = !data.routes.length;
  routeMenu.hidden = data.routes.length === 1;
  byId("route-text", HTMLElement).textContent = data.routes.length === 1 ? data.routeTexts[0] : "";
  const usualRadius = data.units.symbol === "px" ? 10 * data.units.scale : 30;
  radiusBox.value = radiusBox.defaultValue = `${+((data.routes.find(({ radius }) => radius > 0)?.radius ?? usualRadius) / data.units.scale).toPrecision(6)}`;
  byId("radius-unit", HTMLElement).textContent = data.units.symbol;
}

const followSize = () => canvas.clientWidth && resizeTo(canvas.clientWidth, Math.max(1, canvas.clientHeight));
const sizeWatcher = new ResizeObserver(followSize);

/**
 * @param {Data} scene
 * @param {boolean} keepsView it is of the same level as the one before, so the camera, the peel and the colours stay
 */
export function show(scene, keepsView = false) {
  const keepsColours = keepsView && scene.colouring === data.colouring;
  takeData(scene);
  readMesh();
  readColours();
  clearMap();
  showVerdict(scene);
  fillControls();
  if (!keepsColours) colourMenu.value = data.colouring;
  filterFindings();
  chooseColours();
  sizeWatcher.observe(canvas);
  followSize();
  select(-1);
  if (!keepsView) showWhole();
}

byId("key", HTMLDetailsElement).open = innerHeight > 500 && innerWidth > 560;
list.onscroll = () => list.scrollTop + 2 * list.clientHeight > list.scrollHeight && listUpTo(list.children.length + 200);
filterBox.oninput = ruleMenu.onchange = filterFindings;
colourMenu.onchange = radiusBox.oninput = chooseColours;
heightSlider.oninput = () => choosePeel(heightSlider.valueAsNumber);
routeMenu.onchange = () => {
  const index = routeMenu.selectedIndex - 1;
  byId("route-text", HTMLElement).textContent = data.routeTexts[index] ?? "";
  select(-1);
  showRoutes(index < 0 ? data.routes : [data.routes[index]]);
};
tiltButton.onclick = toggleTilt;
byId("fit", HTMLButtonElement).onclick = showWhole;
map.beforeFrame = inspect;
