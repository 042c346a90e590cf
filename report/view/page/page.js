// Fills in the page, and connects its controls.
import { Clearance } from "./clearance.js";
import { clearanceReach, colourText, colourings, tones } from "./colours.js";
import { data } from "./data.js";
import { inspect } from "./inspect.js";
import { filterBox, filterFindings, list, listUpTo, ruleMenu, select } from "./list.js";
import { canvas, map, repaint } from "./map.js";
import { choosePeel, heightSlider, resizeTo, showRoutes, showWhole, tiltButton, toggleTilt } from "./view.js";
import { byId, counted, make, swatch, withCode } from "./words.js";

const colourMenu = byId("colour", HTMLSelectElement);
const radiusBox = byId("radius", HTMLInputElement);
const routeMenu = byId("route", HTMLSelectElement);

/** @param {number} radius */
function showLegend(radius) {
  const entries = colourings[map.colourBy].legend(radius);
  const floors = entries.slice(0, 6).map(([colour, text]) => make("span", {}, swatch(colourText(colour)), text));
  if (entries.length > 6) floors.push(make("span", {}, `and ${entries.length - 6} more`));
  const fills = data.counts.filter(({ fill }) => fill).map(({ fill, rule, stripes }) =>
    make("span", {}, swatch(stripes ? `repeating-linear-gradient(135deg, ${fill} 0 3px, #fff 3px 5px)` : fill), rule));
  /** @type {[boolean, string, string][]} */
  const lines = [
    [true, tones.ink, "wall"],
    [data.broken.length > 0, tones.error, "broken connection"],
    [data.links.length > 0, tones.link, "off-mesh connection"],
    [data.routes.some((route) => !route.breaks), tones.kept, "route (dotted under a floor)"],
    [data.routes.some((route) => route.breaks), tones.broken, "route, not as required"],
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

const totals = ["error", "warning", "note"].map((severity) =>
  counted(data.counts.reduce((sum, entry) => sum + (entry.severity === severity ? entry.count : 0), 0), severity));
document.title = byId("title", HTMLElement).textContent = data.title;
byId("summary", HTMLElement).textContent = `${data.status}: ${totals.join(", ")} in ${data.size}`;
byId("hints", HTMLElement).append(...data.hints.map((hint) => make("p", {}, ...withCode(hint))));
if (data.agentTypes.length > 1) {
  byId("hints", HTMLElement).append(make("p", {}, `The meshes of ${data.agentTypes.join(", ")} lie over one another. `, ...withCode("`--agent-type` draws one.")));
}
ruleMenu.append(make("option", { value: "" }, "All rules"), ...data.counts.map(({ rule, count }) => make("option", { value: rule }, `${rule} (${count})`)));
routeMenu.append(make("option", {}, `All routes (${data.routes.length})`));
for (const text of data.routeTexts) routeMenu.append(make("option", {}, text));
byId("routes", HTMLElement).hidden = !data.routes.length;
byId("key", HTMLDetailsElement).open = innerHeight > 500;
const usualRadius = data.units.symbol === "px" ? 10 * data.units.scale : Number(radiusBox.defaultValue);
radiusBox.defaultValue = `${+((data.routes.find(({ radius }) => radius > 0)?.radius ?? usualRadius) / data.units.scale).toPrecision(6)}`;
byId("agent", HTMLElement).append(` ${data.units.symbol}`.trimEnd());
colourMenu.value = map.colourBy;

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

filterFindings();
chooseColours();
const followSize = () => resizeTo(Math.max(1, canvas.clientWidth), Math.max(1, canvas.clientHeight));
new ResizeObserver(followSize).observe(canvas);
followSize();
showWhole();
