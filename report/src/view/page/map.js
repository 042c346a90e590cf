// Drawing. The mesh is painted into a spare canvas a few milliseconds at a time, and while the view moves the last
// finished picture is only shifted and scaled, so a frame never costs more than that, however large the mesh.
const canvas = document.getElementById("map");
const tones = { error: "#dc2626", warning: "#d97706", note: "#2563eb" };
const map = { x: 0, y: 0, scale: 1, ceiling: Infinity, colourBy: data.colouring, markers: [], routes: data.routes, selected: null, selectedWalls: [], hovered: -1 };
let finished = null;
let painting = null;
let frameWanted = false;

// Reds are kept for errors.
const categoryColour = (number) => `hsl(${50 + ((160 + Math.abs(number) * 97) % 250)} 70% ${82 - (Math.abs(number) % 3) * 6}%)`;
const heightColour = (share) => `hsl(${230 - 180 * share} 65% ${66 + 12 * share}%)`;
const colourings = {
  plain: () => "#e2e8f0",
  island: (face) => categoryColour(data.islands[face]),
  surface: (face) => (data.surfaces[face] == null ? "#e2e8f0" : categoryColour(data.surfaces[face])),
  height: (face) => heightColour(Math.round(32 * Math.min(1, Math.max(0, (faceHeight[face] - frameMin[2]) / (frameMax[2] - frameMin[2] || 1)))) / 32),
};

const toScreenX = (x, view = map) => canvas.clientWidth / 2 + (x - view.x) * view.scale;
const toScreenY = (y, view = map) => canvas.clientHeight / 2 - (y - view.y) * view.scale;
const toMesh = (x, y) => [map.x + (x - canvas.clientWidth / 2) / map.scale, map.y - (y - canvas.clientHeight / 2) / map.scale];

function* paintMesh(picture) {
  const { view, image } = picture;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  const pen = image.getContext("2d", { willReadFrequently: true });
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.lineCap = pen.lineJoin = "round";
  const faceSize = view.scale * Math.sqrt(((frameMax[0] - frameMin[0]) * (frameMax[1] - frameMin[1])) / faceCount);
  let [fill, walls, colour, batched] = [new Path2D(), new Path2D(), null, 0];
  const flush = () => {
    pen.fillStyle = colour;
    pen.fill(fill);
    [pen.strokeStyle, pen.lineWidth] = faceSize > 7 ? ["#64748b70", 0.6] : [colour, 0.8];
    pen.stroke(fill);
    [fill, batched] = [new Path2D(), 0];
  };
  // Walls wait until a floor could hide them, so that their own neighbours do not paint over them.
  let [wallsFrom, wallCount] = [-Infinity, 0];
  const flushWalls = (from) => {
    flush();
    [pen.strokeStyle, pen.lineWidth] = ["#1e293b", Math.min(2, 0.8 + faceSize / 20)];
    pen.stroke(walls);
    [walls, wallsFrom, wallCount] = [new Path2D(), from, 0];
  };
  for (const [index, face] of lowestFirst.entries()) {
    if (index % 512 === 0) yield;
    if (faceHeight[face] > view.ceiling) break;
    const xs = edgesOf(face).map((edge) => width / 2 + (cornerX[edge] - view.x) * view.scale);
    const ys = edgesOf(face).map((edge) => height / 2 - (cornerY[edge] - view.y) * view.scale);
    if (Math.max(...xs) < 0 || Math.min(...xs) > width || Math.max(...ys) < 0 || Math.min(...ys) > height) continue;
    const wanted = colourings[view.colourBy](face);
    if (wallCount > 300 || faceHeight[face] - wallsFrom > Math.max(50, (frameMax[2] - frameMin[2]) / 40)) flushWalls(faceHeight[face]);
    if (wanted !== colour || batched++ > 32) flush();
    colour = wanted;
    // All one way round, or a folded face would cancel the one under it.
    const order = (xs[1] - xs[0]) * (ys[2] - ys[0]) > (ys[1] - ys[0]) * (xs[2] - xs[0]) ? [1, 2, 0] : [2, 1, 0];
    fill.moveTo(xs[0], ys[0]);
    for (const k of order) fill.lineTo(xs[k], ys[k]);
    for (let k = 0; k < 3; k++) {
      if (data.neighbours[3 * face + k] >= 0 || Number.isNaN(xs[k])) continue;
      wallCount++;
      walls.moveTo(xs[k], ys[k]);
      walls.lineTo(xs[(k + 1) % 3], ys[(k + 1) % 3]);
    }
  }
  flushWalls();
  yield* paintGrounds(pen, view, width, height);
}

function stripesOf(pen, colour) {
  const tile = Object.assign(document.createElement("canvas"), { width: 8, height: 8 });
  Object.assign(tile.getContext("2d"), { fillStyle: colour }).fillRect(0, 0, 5, 8);
  const pattern = pen.createPattern(tile, "repeat");
  pattern.setTransform(new DOMMatrix().rotate(45));
  return pattern;
}

// What a comparison found goes over every storey that is shown, the smaller patches on top.
function* paintGrounds(pen, view, width, height) {
  const lookOf = (finding) => data.counts.find((entry) => entry.rule === finding.rule);
  const patches = view.markers.filter((finding) => finding.ground.length);
  pen.globalAlpha = 0.85;
  for (const finding of patches.sort((a, b) => lookOf(a).stripes - lookOf(b).stripes || b.area - a.area)) {
    const [{ ground }, { fill, stripes }] = [finding, lookOf(finding)];
    pen.fillStyle = stripes ? stripesOf(pen, fill) : fill;
    for (let first = 0; first < ground.length; first += 2000) {
      yield;
      const path = new Path2D();
      for (const polygon of ground.slice(first, first + 2000).filter((corners) => corners.some(([, , z]) => z <= view.ceiling))) {
        polygon.forEach(([x, y], k) => path[k ? "lineTo" : "moveTo"](width / 2 + (x - view.x) * view.scale, height / 2 - (y - view.y) * view.scale));
      }
      pen.fill(path);
    }
  }
}

function trace(pen, points, colour, width, dashes = []) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(toScreenX(x), toScreenY(y));
  if (points.length > 2) pen.closePath();
  [pen.strokeStyle, pen.fillStyle, pen.lineWidth] = [colour, colour + "40", width];
  pen.setLineDash(dashes);
  if (!dashes.length) pen.fill();
  pen.stroke();
  pen.setLineDash([]);
}

function ring(pen, [x, y], colour, radius) {
  pen.beginPath();
  pen.arc(toScreenX(x), toScreenY(y), radius, 0, 2 * Math.PI);
  [pen.strokeStyle, pen.fillStyle, pen.lineWidth] = [colour, colour + "30", 2];
  pen.fill();
  pen.stroke();
}

const routeTones = { kept: "#047857", broken: "#be123c", measure: "#c026d3" };
const measureOf = (route) => (route.gap ? [route.gap.from, route.gap.to] : route.narrowest ?? []);

function line(pen, points, colour, width) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(toScreenX(x), toScreenY(y));
  [pen.strokeStyle, pen.lineWidth] = [colour, width];
  pen.stroke();
}

function drawRoute(pen, route) {
  const colour = route.breaks ? routeTones.broken : routeTones.kept;
  if (route.radius > 0) line(pen, route.points ?? [], colour + "26", 2 * route.radius * map.scale);
  line(pen, route.points ?? [], colour, 2.5);
  line(pen, measureOf(route), routeTones.measure, 4);
  [pen.font, pen.textAlign] = ["13px sans-serif", "center"];
  for (const [at, name] of [[route.start, route.start_name], [route.goal, route.goal_name]].filter(([at]) => at)) {
    ring(pen, at, colour, 4);
    pen.fillStyle = "#0f172a";
    pen.fillText(name ?? "", toScreenX(at[0]), toScreenY(at[1]) - 11);
  }
}

function drawMarkers(pen) {
  // One ring for each few pixels, the gravest first.
  const taken = new Set();
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  for (const { position, severity } of map.markers) {
    const [x, y] = [width / 2 + (position[0] - map.x) * map.scale, height / 2 - (position[1] - map.y) * map.scale];
    const cell = (x >> 3) * 4096 + (y >> 3);
    if (x < 0 || y < 0 || x > width || y > height || position[2] > map.ceiling || taken.has(cell)) continue;
    if (taken.add(cell).size > 2000) break;
    ring(pen, position, tones[severity], 5);
  }
  if (map.hovered >= 0) trace(pen, outlineOf({ face: map.hovered }), "#0f172a", 1);
  const chosen = map.selected;
  if (!chosen) return;
  for (const part of chosen.related ?? []) trace(pen, outlineOf(part), "#7c3aed", 2, [6, 5]);
  if (!chosen.ground.length) trace(pen, outlineOf(chosen), tones[chosen.severity], 3);
  for (const edge of map.selectedWalls) trace(pen, outlineOf(edge), tones[chosen.severity], 3);
  if (chosen.position) ring(pen, chosen.position, tones[chosen.severity], 16);
}

function drawFrame() {
  frameWanted = false;
  for (const deadline = performance.now() + 8; painting && performance.now() < deadline;) {
    if (painting.steps.next().done) [finished, painting] = [painting, null];
  }
  const pen = canvas.getContext("2d");
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, width, height);
  pen.lineCap = pen.lineJoin = "round";
  for (const { view, image } of [finished, painting].filter((picture) => picture?.image.width && picture.image.height)) {
    const zoom = map.scale / view.scale / devicePixelRatio;
    pen.drawImage(image, toScreenX(view.x) - (image.width * zoom) / 2, toScreenY(view.y) - (image.height * zoom) / 2, image.width * zoom, image.height * zoom);
  }
  for (const route of map.routes) drawRoute(pen, route);
  drawMarkers(pen);
  canvas.setAttribute("aria-busy", Boolean(painting));
  if (painting) redraw();
}

function redraw() {
  if (!frameWanted) requestAnimationFrame(drawFrame);
  frameWanted = true;
}

function repaint() {
  painting = { view: { ...map }, image: Object.assign(document.createElement("canvas"), { width: canvas.width, height: canvas.height }) };
  painting.steps = paintMesh(painting);
  redraw();
}

// Shows a box so that it takes up a share of the map.
function showBox([x0, y0], [x1, y1], share) {
  [map.x, map.y] = [(x0 + x1) / 2, (y0 + y1) / 2];
  map.scale = share * Math.min(canvas.clientWidth / Math.max(x1 - x0, 10), canvas.clientHeight / Math.max(y1 - y0, 10)) || 1;
  repaint();
}

function zoomAt(x, y, factor) {
  const before = toMesh(x, y);
  map.scale = Math.min(500, Math.max(1e-8, map.scale * factor));
  const after = toMesh(x, y);
  [map.x, map.y] = [map.x + before[0] - after[0], map.y + before[1] - after[1]];
  repaint();
}
