// The list of findings and the controls. Text from the file only ever becomes textContent.
const byId = (id) => document.getElementById(id);
const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};
const counted = (count, word) => `${count.toLocaleString("en")} ${word}${count === 1 ? "" : "s"}`;
const list = byId("findings");
const showWhole = () => showBox(frameMin, frameMax, 0.92);
let listed = [];

function setCeiling(height) {
  map.ceiling = height;
  byId("height").value = height === Infinity ? 1000 : (1000 * (height - frameMin[2])) / (frameMax[2] - frameMin[2] || 1);
  byId("height-value").textContent = height === Infinity ? "all" : Math.round(height);
  repaint();
}

// Rows are made as they are needed.
function listUpTo(count) {
  for (let index = list.children.length; index < Math.min(count, listed.length); index++) {
    const finding = listed[index];
    const where = finding.line ? `line ${finding.line}` : finding.part ?? (finding.offset === undefined ? "" : `byte ${finding.offset}`);
    const more = [finding.position && `at (${finding.position.map((value) => +value.toFixed(2)).join(", ")})`, finding.detail,
      data.counts.find((entry) => entry.rule === finding.rule).remedy];
    list.append(make("li", { className: finding.severity, onclick: () => select(index) }, make("small", {}, where), make("b", {}, finding.rule),
      make("div", {}, finding.message), make("div", { className: "more" }, more.filter(Boolean).join("\n"))));
  }
}

function select(index) {
  const finding = listed[index];
  if (!finding) return;
  listUpTo(index + 50);
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  list.children[index].setAttribute("aria-current", "true");
  list.children[index].scrollIntoView({ block: "nearest" });
  map.selected = finding;
  map.selectedWalls = finding.rule === "island" ? wallsOfIsland(finding.face).slice(0, 1000) : [];
  if (!finding.position) return redraw();
  const parts = finding.vertex === undefined ? [finding, ...map.selectedWalls] : [finding, ...(finding.related ?? [])];
  const points = [finding.position, ...(finding.ground.length ? finding.ground.flat() : parts.flatMap(outlineOf))];
  const margin = points.length < 3 ? (frameMax[0] - frameMin[0]) / 50 : 0;
  const corner = (pick, by) => [0, 1].map((axis) => points.reduce((far, point) => pick(far, point[axis]), points[0][axis]) + by);
  showBox(corner(Math.min, -margin), corner(Math.max, margin), 0.4);
  // Floors that hide the fault are peeled away.
  const height = finding.ground.length ? finding.position[2] : Math.max(finding.position[2], faceHeight[finding.face] ?? -Infinity);
  const above = faceHeight[faceAt(finding.position[0] + 0.01, finding.position[1] + 0.02, Infinity)];
  setCeiling(above > height + 150 ? (height + above) / 2 : Infinity);
}

function filterFindings() {
  const words = byId("filter").value.toLowerCase();
  const kind = byId("rule").value;
  listed = data.findings.filter((finding) => (!kind || finding.rule === kind) &&
    `${finding.severity} ${finding.rule} ${finding.message}`.toLowerCase().includes(words));
  [map.markers, map.selected] = [listed.filter((finding) => finding.position), null];
  list.replaceChildren();
  listUpTo(200);
  data.colouring === "plain" ? repaint() : redraw();
}

function showRoute(index) {
  const route = data.routes[index];
  map.routes = route ? [route] : data.routes;
  const points = route ? [route.start, route.goal, ...(route.points ?? []), ...measureOf(route)].filter(Boolean) : [];
  const corner = (pick) => [0, 1].map((axis) => points.reduce((far, point) => pick(far, point[axis]), points[0][axis]));
  points.length > 1 ? showBox(corner(Math.min), corner(Math.max), 0.8) : showWhole();
}

function showLegend() {
  const distinct = (values) => [...new Set(values)].sort((a, b) => a - b);
  const entries = {
    plain: () => [[colourings.plain(), "the mesh"]],
    island: () => distinct(data.islands).map((island) => [categoryColour(island), `island ${island}`]),
    surface: () => [["#e2e8f0", "none"], ...distinct(data.surfaces.filter((type) => type !== null)).map((type) => [categoryColour(type), `type ${type}`])],
    height: () => [1, 0.5, 0].map((share) => [heightColour(share), `${Math.round(frameMin[2] + share * (frameMax[2] - frameMin[2]))}`]),
  }[map.colourBy]();
  const shown = entries.length > 7 ? [...entries.slice(0, 6), ["transparent", `and ${entries.length - 6} more`]] : entries;
  const routeKeys = data.routes.length ? [[routeTones.kept, "route"], [routeTones.broken, "not as required"], [routeTones.measure, "narrowest, or gap"]] : [];
  const groundKeys = data.counts.filter(({ fill }) => fill).map(({ fill, rule }) => [fill, rule]);
  byId("legend").replaceChildren(...[...shown, ["#1e293b", "wall"], ...groundKeys, ...routeKeys].map(([colour, text]) => make("div", {}, make("i", { style: `background: ${colour}` }), text)));
}

function hover(event) {
  map.hovered = event ? faceAt(...toMesh(event.offsetX, event.offsetY), map.ceiling) : -1;
  const tip = byId("hover");
  tip.hidden = map.hovered < 0;
  if (!tip.hidden) {
    tip.textContent = describeFace(map.hovered);
    tip.style.left = `${Math.min(event.offsetX + 16, canvas.clientWidth - tip.offsetWidth)}px`;
    tip.style.top = `${Math.min(event.offsetY + 16, canvas.clientHeight - tip.offsetHeight)}px`;
  }
  redraw();
}

function resize() {
  [canvas.width, canvas.height] = [canvas.clientWidth * devicePixelRatio, canvas.clientHeight * devicePixelRatio];
  repaint();
}

let dragged = null;
canvas.onpointerdown = (event) => { dragged = event; canvas.setPointerCapture(event.pointerId); hover(null); };
canvas.onpointerup = canvas.onpointercancel = () => { dragged = null; };
canvas.onpointerleave = () => hover(null);
canvas.onpointermove = (event) => {
  if (!dragged) return hover(event);
  [map.x, map.y] = [map.x - (event.clientX - dragged.clientX) / map.scale, map.y + (event.clientY - dragged.clientY) / map.scale];
  dragged = event;
  repaint();
};
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoomAt(event.offsetX, event.offsetY, Math.exp(-event.deltaY / (event.deltaMode ? 15 : 400)));
}, { passive: false });
document.onkeydown = (event) => {
  const step = (by) => () => select(listed.indexOf(map.selected) + by);
  const zoom = (factor) => () => zoomAt(canvas.clientWidth / 2, canvas.clientHeight / 2, factor);
  const typing = (event.target === byId("filter") && event.key.length === 1) || event.target.id === "route";
  const action = { ArrowDown: step(1), ArrowUp: step(-1), "+": zoom(1.5), "=": zoom(1.5), "-": zoom(1 / 1.5), f: showWhole, F: showWhole }[event.key];
  if (!action || typing || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
};
list.onscroll = () => list.scrollTop + 2 * list.clientHeight > list.scrollHeight && listUpTo(list.children.length + 200);
byId("filter").oninput = byId("rule").onchange = filterFindings;
byId("colour").onchange = (event) => { map.colourBy = event.target.value; showLegend(); repaint(); };
byId("height").oninput = ({ target }) => setCeiling(target.value === target.max ? Infinity : frameMin[2] + (target.value / 1000) * (frameMax[2] - frameMin[2]));
byId("route").onchange = ({ target }) => showRoute(target.selectedIndex - 1);
byId("fit").onclick = showWhole;
window.onresize = resize;

const totals = Object.keys(tones).map((severity) => counted(data.counts.reduce((sum, entry) => sum + (entry.severity === severity ? entry.count : 0), 0), severity));
document.title = byId("title").textContent = data.title;
byId("summary").textContent = `${data.status}: ${totals.join(", ")} in ${counted(faceCount, "face")}`;
byId("hints").append(...data.hints.map((hint) => make("p", {}, hint)));
byId("rule").append(make("option", { value: "" }, "All rules"), ...data.counts.map(({ rule, count }) => make("option", { value: rule }, `${rule} (${count})`)));
byId("route").append(make("option", {}, `All routes (${data.routes.length})`));
for (const text of data.routeTexts) byId("route").append(make("option", {}, text));
if (!data.routes.length) byId("route").parentElement.remove();
byId("colour").value = map.colourBy;
filterFindings();
showLegend();
resize();
showWhole();
