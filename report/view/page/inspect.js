// Says what is under the pointer or, for the keyboard, under the cross in the middle of the map.
import { data } from "./data.js";
import { select } from "./list.js";
import { canvas, map, redraw } from "./map.js";
import { brokenConnections, cornerAt, distanceToSegment, edgesOf, islandName, outlineOf } from "./mesh.js";
import { byId, lengthText, pointText, surfaceText } from "./words.js";
/** @import {Point} from "./data.js" */

const tip = byId("hover", HTMLElement);
const cross = byId("cross", HTMLElement);
/** @type {number[] | "middle" | null} */
let aim = null;

/** @param {number[] | "middle" | null} place on the screen */
export function aimAt(place) {
  aim = place;
  cross.hidden = place !== "middle";
  redraw();
}

const aimedPlace = () => (aim === "middle" ? [map.camera.width / 2, map.camera.height / 2] : aim);

/** The findings whose rings are at a place. @param {number[]} place */
function ringsAt([x, y]) {
  const project = map.camera.projection();
  return map.listed.filter(({ position }) => {
    if (!position || position[2] > map.ceiling + 0.01) return false;
    const [ringX, ringY] = project(position);
    return Math.hypot(ringX - x, ringY - y) <= 9;
  });
}

/** @type {(place: number[]) => {face: number, at?: Point} | undefined} */
function faceAt([x, y]) {
  const floors = map.camera.floorsAlong(map.camera.pointAt(x, y));
  // A highlighted face can be thinner than a pixel, so its outline counts as part of it.
  const { face, edge, rule } = map.selected ?? {};
  const outline = edge === undefined && rule !== "island" ? outlineOf({ face }).map(map.camera.projection()) : [];
  const isOnOutline = outline.some(([ax, ay], k) => distanceToSegment(x, y, ax, ay, outline[(k + 1) % outline.length][0], outline[(k + 1) % outline.length][1]) <= 4);
  const highlighted = outline.length ? floors.find((floor) => floor.face === face) : undefined;
  if (face !== undefined && (highlighted || isOnOutline)) return highlighted ?? { face };
  return floors.find((floor) => floor.at[2] <= map.ceiling + 0.01 && !map.cover.faces.has(floor.face));
}

/** @param {number} edge */
function neighbourText(edge) {
  const meant = brokenConnections.get(edge);
  return meant !== undefined ? `broken connection to ${meant}` : data.neighbours[edge] < 0 ? "wall" : data.neighbours[edge];
}

/** @param {{face: number, at?: Point}} floor */
function describeFloor({ face, at }) {
  const [source, surface, { clearance }] = [data.sources[face], data.surfaces[face] ?? null, map];
  const cornerText = (/** @type {Point} */ corner) => (Number.isNaN(corner[0]) ? "does not exist" : pointText(corner));
  const room = at && clearance?.isReady ? clearance.at(face, at[0], at[1]) : undefined;
  const parts = data.hasPolygons ? [`${source}`] : [
    `face ${face}${source === "" ? "" : `, ${typeof source === "number" ? "line " : ""}${source}`}`,
    ...edgesOf(face).map((edge) => `vertex ${data.corners[edge]} ${cornerText(cornerAt(edge))}`),
    `neighbours: ${edgesOf(face).map(neighbourText).join(", ")}`,
  ];
  return [
    ...parts,
    `${islandName(data.islands[face])}, surface ${surface === null ? "type none" : surfaceText(surface)}`,
    ...(at ? [`here: ${pointText(at.map(Math.round))}`] : []),
    ...(room === undefined ? [] : [`clearance: ${lengthText(room)}${room === clearance?.reach ? " or more" : ""}`]),
  ];
}

/** Runs before each frame, so the tip is never left from an older view. */
export function inspect() {
  const place = map.isMoving ? null : aimedPlace();
  const [floor, rings] = place ? [faceAt(place), map.onPick ? [] : ringsAt(place)] : [undefined, []];
  const names = [...new Set(rings.map(({ rule }) => rule))].slice(0, 3).join(", ");
  const lines = [...(floor ? describeFloor(floor) : []), ...(names ? [`${aim === "middle" ? "Enter" : "click"}: ${names}`] : [])];
  map.hovered = floor?.face ?? -1;
  canvas.style.cursor = map.onPick && floor ? "crosshair" : rings.length ? "pointer" : "";
  tip.hidden = !lines.length;
  if (tip.textContent !== lines.join("\n")) tip.textContent = lines.join("\n");
  if (!place) return;
  // The keyboard's tip keeps to a corner. The pointer's goes to whichever side has room.
  const beside = (/** @type {number} */ at, /** @type {number} */ size, /** @type {number} */ room) =>
    `${aim === "middle" ? 4 : Math.max(0, at + 16 + size > room ? at - 16 - size : at + 16)}px`;
  Object.assign(tip.style, { left: beside(place[0], tip.offsetWidth, map.camera.width), top: beside(place[1], tip.offsetHeight, map.camera.height) });
}

/** Takes the point or selects the finding that is aimed at. Of several rings, it takes the next each time. */
export function pick() {
  const place = aimedPlace();
  if (map.onPick) {
    const at = place && faceAt(place)?.at;
    if (at) map.onPick(at);
    return;
  }
  const rings = place ? ringsAt(place) : [];
  const next = rings[((map.selected ? rings.indexOf(map.selected) : -1) + 1) % rings.length];
  if (next) select(map.listed.indexOf(next));
}
