// The map's state, and its frames. The mesh is painted aside, a few milliseconds in each frame. Until that is done the
// last picture is only shifted and scaled, so the page answers at once however large the mesh is.
import { Camera } from "./camera.js";
import { data } from "./data.js";
import { drape } from "./drape.js";
import { Marker } from "./marker.js";
import { drawMarks } from "./marks.js";
import { Picture } from "./picture.js";
import { Raster } from "./raster.js";
import { byId } from "./words.js";
/** @import {Point} from "./data.js" */
/** @import {Marks} from "./marks.js" */
/** @import {Look} from "./picture.js" */

export const canvas = byId("map", HTMLCanvasElement);

/**
 * `onPick` takes the points that are clicked, in place of the rings.
 * @type {Look & Marks & {camera: Camera, isMoving: boolean, beforeFrame: () => void, onPick: ((at: Point) => void) | null}}
 */
export const map = {
  camera: new Camera(), ceiling: Infinity, cover: { faces: new Set(), height: Infinity }, colourBy: "island", clearance: null, island: -1,
  listed: [], selected: null, routes: [], draped: new Map(), pins: [], hovered: -1,
  isMoving: false, beforeFrame: () => {}, onPick: null,
};

/** @type {Picture | null} */
let finished = null;
/** @type {{picture: Picture, steps: Iterator<unknown>} | null} */
let painting = null;
/** @type {Raster | null} */
let spareRaster = null;
let [isStale, isFrameWanted] = [false, false];

/** @type {Iterator<unknown>} */
let draping;

function* drapeRoutes() {
  for (const route of data.routes) {
    const [first, ...turns] = route.points ?? route.approach ?? [];
    const points = first ? [first] : [];
    for (const turn of turns) yield points.push(...drape(points[points.length - 1], turn));
    map.draped.set(route, points);
  }
}

/** Forgets all that was of the scene before. */
export function clearMap() {
  [finished, painting, draping] = [null, null, drapeRoutes()];
  repaint({ clearance: null, island: -1, selected: null, hovered: -1, listed: data.findings, routes: data.routes, draped: new Map() });
}

function startPainting() {
  const { camera } = map;
  // While it is dragged, a coarser picture keeps up better.
  const density = map.isMoving ? Math.min(devicePixelRatio, 550 / Math.sqrt(camera.width * camera.height)) : devicePixelRatio;
  const [width, height] = [camera.width, camera.height].map((size) => Math.max(1, Math.round(size * density)));
  const raster = spareRaster?.width === width && spareRaster.height === height ? spareRaster : new Raster(width, height);
  const picture = new Picture(camera, { ...map }, raster);
  isStale = false;
  return { picture, steps: picture.paint() };
}

/** Returns whether work is left. @param {number} deadline */
function workUntil(deadline) {
  if (isStale && !painting) painting = startPainting();
  while (painting && performance.now() < deadline) {
    if (painting.steps.next().done) [spareRaster, finished, painting] = [finished?.raster ?? null, painting.picture, null];
  }
  while (performance.now() < deadline && !draping.next().done);
  return isStale || painting !== null || map.draped.size < data.routes.length;
}

function drawFrame() {
  map.beforeFrame();
  isFrameWanted = false;
  const isBusy = workUntil(performance.now() + 20);
  const pen = canvas.getContext("2d");
  if (pen && finished) {
    const { camera: painted, raster } = finished;
    const camera = map.camera.with({ turn: painted.turn, tilt: painted.tilt });
    const [width, height] = [camera.width, camera.height].map((size) => Math.round(size * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, camera.width, camera.height);
    const [x, y] = camera.projection()(painted.pointAt(0, 0));
    const zoom = camera.scale / painted.scale;
    pen.drawImage(raster.image, x, y, painted.width * zoom, painted.height * zoom);
    drawMarks(new Marker(pen, camera), finished, map);
  }
  canvas.setAttribute("aria-busy", `${isBusy}`);
  if (isBusy) redraw();
}

/** After a change to the marks alone. */
export function redraw() {
  if (!isFrameWanted) requestAnimationFrame(drawFrame);
  isFrameWanted = true;
  canvas.setAttribute("aria-busy", "true");
}

/** @param {Partial<typeof map>} changes */
export function repaint(changes) {
  Object.assign(map, changes);
  isStale = true;
  redraw();
}
