// Where the camera looks, and how much is peeled away so that it can see.
import { coverOf } from "./cover.js";
import { map, repaint } from "./map.js";
import { between, cornerAt, cornerX, faceCount, facesOfIsland, faceNear, frameMax, frameMin, islandOf, middleOf, outlineOf } from "./mesh.js";
import { byId, heightText } from "./words.js";
/** @import {Camera} from "./camera.js" */
/** @import {Finding, Point, Route} from "./data.js" */

export const heightSlider = byId("height", HTMLInputElement);
export const tiltButton = byId("tilt", HTMLButtonElement);

/** What is in the frame, until the user moves the camera. @type {{points: Point[], share: number} | null} */
let framed = null;
/** The peel that the user chose. A selected finding may need another, for as long as it is selected. */
let chosenCeiling = Infinity;
/** Points of the selected finding that must be seen. @type {Point[]} */
let mustShow = [];
/** The faces that it is about. @type {number[]} */
let ownFaces = [];

const heightSpan = () => frameMax[2] - frameMin[2];
const isInFrame = (/** @type {Point} */ point) => point.every((value, axis) => value >= frameMin[axis] && value <= frameMax[axis]);
/** @type {<Item>(items: Item[], most: number) => Item[]} */
const someOf = (items, most) => items.filter((_, index) => index % Math.ceil(items.length / most) === 0);

/** @param {number} ceiling */
function peelTo(ceiling) {
  const text = ceiling === Infinity ? "all" : heightText(ceiling);
  heightSlider.valueAsNumber = ceiling === Infinity ? 100 : Math.min(99, (100 * (ceiling - frameMin[2])) / (heightSpan() || 1));
  heightSlider.setAttribute("aria-valuetext", text);
  byId("height-value", HTMLOutputElement).textContent = text;
  repaint({ ceiling });
}

/** @param {number} percent of the mesh's height */
export function choosePeel(percent) {
  chosenCeiling = percent >= 100 ? Infinity : frameMin[2] + (Math.max(0, percent) / 100) * heightSpan();
  mustShow = [];
  uncover();
}

/** Keeps the user's peel, unless that would take the finding away, and opens the floors that still lie over it. */
export function uncover() {
  const top = Math.max(...mustShow.map(([, , z]) => z));
  const ceiling = chosenCeiling >= top ? chosenCeiling : Infinity;
  const cover = coverOf(map.camera, mustShow, mustShow.length ? ownFaces : []);
  byId("opened", HTMLElement).hidden = ![...cover.faces].some((face) => outlineOf({ face }).some(([, , z]) => z <= ceiling));
  repaint({ cover });
  peelTo(ceiling);
}

/** @type {(points: Point[], share: number) => void} */
function frame(points, share) {
  framed = { points, share };
  repaint({ camera: map.camera.fitted(points, share) });
}

/** @param {Camera} camera */
export function moveTo(camera) {
  framed = null;
  repaint({ camera });
}

export function showWhole() {
  const isSmall = cornerX.length < 300000;
  const corners = isSmall ? Array.from(cornerX, (_, edge) => cornerAt(edge)).filter(isInFrame) : [];
  const box = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => [0, 1, 2].map((axis) => (bits & (1 << axis) ? frameMax : frameMin)[axis]));
  const others = map.listed.flatMap((finding) => [...finding.ground.flat(), finding.position ?? []]).filter((point) => point.length && isInFrame(point));
  frame(corners.length ? corners.concat(others) : box, 0.92);
  choosePeel(100);
}

/** Shows a finding with enough of the mesh to tell where it is, or leaves the one that was shown. @param {Finding | null} finding */
export function showFinding(finding) {
  const island = islandOf(finding);
  mustShow = [];
  repaint({ selected: finding, island });
  if (finding?.position) {
    const { position, gap, ground, edges, related = [] } = finding;
    const parts = island >= 0 ? facesOfIsland(island).map((face) => ({ face })) : [finding];
    const shapes = (ground.length ? ground : edges.length ? edges : parts.map(outlineOf)).filter((shape) => shape.length);
    const points = [position, ...shapes.flat(), ...(gap ? [gap.from, gap.to] : [])];
    if (points.length < 3 || finding.edge !== undefined) points.push(...related.flatMap(outlineOf));
    // A lone point stays in the middle, with the nearest ground round it.
    const nearby = points.length < 3 ? outlineOf({ face: faceNear(position) }) : [];
    points.push(...nearby, ...nearby.map((corner) => between(corner, position, 2)));
    frame(points, nearby.length ? 0.9 : island >= 0 || ground.length ? 0.6 : 0.45);

    // A wall's own end says nothing of what lies over the floor, so points are taken from a little inside.
    mustShow = someOf(shapes, 6).flatMap((shape) => [middleOf(shape), ...shape.slice(0, 3).map((corner) => between(corner, middleOf(shape), 0.1))]);
    if (island < 0) mustShow.push(position);
    ownFaces = (ground.length ? [] : island >= 0 ? parts : [finding, ...related]).flatMap(({ face }) => (face !== undefined && face < faceCount ? [face] : []));
  }
  uncover();
}

/** @param {Route[]} routes one, or all */
export function showRoutes(routes) {
  const [{ start, goal, points = [], approach = [], narrowest = [], gap }] = routes;
  const seen = [start, goal, ...points, ...approach, ...narrowest, gap?.from, gap?.to].filter((point) => point !== undefined);
  map.routes = routes;
  if (routes.length === 1 && seen.length > 1) frame(seen, 0.8);
  else showWhole();
}

/** Turns the view about the floor in its middle, which then stays where it is. */
export function pivotOnFloor() {
  const floor = map.camera.floorsAlong(map.camera.centre).find(({ at }) => at[2] <= map.ceiling);
  if (floor && !framed) map.camera = map.camera.with({ centre: floor.at });
}

/** @type {(turn: number, tilt: number) => void} */
export function orbitTo(turn, tilt) {
  const camera = map.camera.with({ turn, tilt: Math.min(1.45, Math.max(0, tilt)) });
  tiltButton.setAttribute("aria-pressed", `${camera.tilt > 0}`);
  repaint({ camera });
}

/** Between the plan from above and a tilted view. What was in the frame stays in it. */
export function toggleTilt() {
  pivotOnFloor();
  if (map.camera.tilt > 0) orbitTo(0, 0);
  else orbitTo(-0.5, 1);
  if (framed) frame(framed.points, framed.share);
  if (mustShow.length) uncover();
}

/** After an orbit, other floors may be in front of the selected finding. */
export function settle() {
  repaint({ isMoving: false });
  if (mustShow.length) uncover();
}

/** @type {(width: number, height: number) => void} */
export function resizeTo(width, height) {
  const { camera } = map;
  const scale = camera.scale * Math.sqrt((width * height) / (camera.width * camera.height));
  repaint({ camera: camera.with({ width, height, scale }) });
  if (framed) frame(framed.points, framed.share);
}
