// What goes over the picture in every frame: routes, connections, gaps, a ring for each finding, and labels.
import { tones } from "./colours.js";
import { data, ruleOf } from "./data.js";
import { between, cornerAt, cornersOf, islandName, islandOf, middleOf, outlineOf } from "./mesh.js";
import { gapText, lengthText } from "./words.js";
/** @import {Finding, Gap, Point, Route} from "./data.js" */
/** @import {Marker} from "./marker.js" */
/** @import {Picture} from "./picture.js" */

/**
 * @typedef {object} Marks
 * @property {Finding[]} listed
 * @property {Finding | null} selected
 * @property {Route[]} routes
 * @property {Map<Route, Point[]>} draped
 * @property {{at: Point, text: string}[]} pins
 * @property {number} hovered a face, or -1
 */

/** More than these could not be told apart, and would slow every frame. */
const [mostMarks, mostLabels] = [2000, 12];

/** A gap is drawn as its two measures: across, and then up or down. @type {(marker: Marker, gap: Gap, width: number) => void} */
function drawGap(marker, { from, to }, width) {
  const [high, low] = from[2] > to[2] ? [from, to] : [to, from];
  marker.line([high, [low[0], low[1], high[2]], low], tones.measure, width);
  for (const end of [from, to]) marker.ring(end, tones.measure, width / 2);
}

/** @type {(marker: Marker, picture: Picture, route: Route, points: Point[]) => void} */
function drawRoute(marker, picture, route, points) {
  const colour = route.breaks ? tones.broken : tones.kept;
  if (route.radius > 0 && marker.camera.tilt === 0) marker.line(points, `${colour}26`, 2 * route.radius * marker.camera.scale);
  // Where it passes under a floor, or above the peel, it is dotted.
  const isHidden = points.map((point) => point[2] > picture.look.ceiling || picture.hides(point));
  for (let first = 0, last = 1; last < points.length; last++) {
    if (last + 1 < points.length && isHidden[last + 1] === isHidden[last]) continue;
    const stretch = points.slice(first, last + 1);
    // A pale edge keeps it clear on any ground. One that is cut short is dashed.
    if (!isHidden[last]) marker.line(stretch, "#ffffffcc", 6);
    marker.line(stretch, colour, isHidden[last] ? 1.8 : 3, isHidden[last] ? [1, 5] : route.points ? [] : [9, 7]);
    first = last;
  }
  if (route.gap) drawGap(marker, route.gap, 4);
  else marker.line(route.narrowest ?? [], tones.measure, 4);
  if (route.approach) marker.cross(route.approach[route.approach.length - 1], colour);
  for (const end of [route.start, route.goal]) if (end) marker.ring(end, colour, 4, picture.hides(end));
}

/** @type {(marker: Marker, route: Route) => void} */
function labelRoute(marker, { start, goal, start_name, goal_name, gap, narrowest, width, barred_by }) {
  if (start) marker.label(start, start_name ?? "start", tones.ink, goal);
  if (goal) marker.label(goal, goal_name ?? "goal", tones.ink, start);
  if (barred_by) marker.label(barred_by.position, "barred", tones.measure);
  else if (gap) marker.label(between(gap.from, gap.to, 0.5), gapText(gap), tones.measure);
  else if (narrowest) marker.label(middleOf(narrowest), `${lengthText(width ?? 0)} wide`, tones.measure);
}

/** @type {(marker: Marker, finding: Finding) => void} */
function drawSelected(marker, finding) {
  const { position, gap, width, vertex } = finding;
  const tone = tones[finding.severity];
  const [edge, ...others] = finding.edges;
  const outline = finding.ground.length || edge || islandOf(finding) >= 0 ? [] : outlineOf(finding);
  for (const part of finding.related ?? []) marker.shape(outlineOf(part), tones.related, 2, [6, 5]);
  marker.shape(outline, tone, 3);
  // The edges may lie on one another, so the others are wide and go underneath.
  others.forEach((ends, index) => marker.line(ends, `${tones.related}${index ? "cc" : "59"}`, 16 - 6 * index));
  if (edge) marker.line(edge, "#ffffff", 6);
  if (edge) marker.line(edge, tone, 3.5);
  if (gap) drawGap(marker, gap, 4);
  if (position) marker.ring(position, tone, 16);
  if (others.length) marker.label(between(edge[0], edge[1], 0.25), "refused", tone);
  others.forEach(([from, to], index) => marker.label(between(from, to, 0.25 + 0.1 * index), `joined (${index + 1} of ${others.length})`, tones.related));
  if (gap) marker.label(between(gap.from, gap.to, 0.5), gapText(gap), tones.measure);
  if (position && width !== undefined) marker.label(position, `${lengthText(width)} wide`, tones.measure);
  if (data.hasPolygons) return;
  if (vertex !== undefined) marker.label(outline[0], `vertex ${vertex}`, tone);
  for (const corner of outline.length > 1 ? cornersOf(finding) : []) {
    marker.ring(cornerAt(corner), tone, 2);
    marker.label(cornerAt(corner), `vertex ${data.corners[corner]}`, tone, middleOf(outline));
  }
}

/** That of an island or of a patch in a comparison, and otherwise empty. @param {Finding} finding */
const nameOfGround = (finding) =>
  (islandOf(finding) >= 0 ? islandName(islandOf(finding)) : (finding.ground.length && ruleOf(finding).fill?.label) || "");

/** One ring for each few pixels, the gravest first. @type {(marker: Marker, picture: Picture, listed: Finding[]) => Finding[]} */
function drawRings(marker, picture, listed) {
  /** @type {Map<number, Finding>} */
  const drawn = new Map();
  for (const finding of listed) {
    const { position } = finding;
    if (!position || position[2] > picture.look.ceiling + 0.01) continue;
    const place = marker.project(position);
    const cell = (place[0] >> 3) * 4096 + (place[1] >> 3);
    if (!marker.shows(place) || drawn.has(cell)) continue;
    if (drawn.set(cell, finding).size > mostMarks) break;
    if (finding.gap) drawGap(marker, finding.gap, 1.5);
    marker.ring(position, tones[finding.severity], 5, picture.hides(position));
  }
  return [...drawn.values()];
}

/** @type {(marker: Marker, picture: Picture, marks: Marks) => void} */
export function drawMarks(marker, picture, { listed, selected, routes, draped, pins, hovered }) {
  const isShown = (/** @type {Point} */ end) => end[2] <= picture.look.ceiling + 0.01 && marker.shows(marker.project(end));
  for (const [from, to] of data.links.filter((ends) => ends.some(isShown)).slice(0, mostMarks)) marker.arrow(from, to, tones.link);
  for (const route of routes.slice(0, mostMarks)) drawRoute(marker, picture, route, draped.get(route) ?? route.points ?? route.approach ?? []);
  const ringed = drawRings(marker, picture, listed);
  if (hovered >= 0) marker.shape(outlineOf({ face: hovered }), tones.ink, 1);
  if (selected) drawSelected(marker, selected);
  for (const { at, text } of pins) {
    marker.ring(at, tones.kept, 5);
    marker.label(at, text, tones.ink);
  }
  if (routes.length <= mostLabels / 3) for (const route of routes) labelRoute(marker, route);
  // Ground that is lost may lie right under ground that is gained, where only one of them has a ring.
  const patches = listed.filter(({ ground, position }) => ground.length && position && isShown(position));
  const named = [...new Set([...ringed, ...patches])].filter(nameOfGround).sort((a, b) => (b.area ?? 0) - (a.area ?? 0));
  for (const finding of selected && nameOfGround(selected) ? [selected] : named.slice(0, Math.min(mostLabels, marker.camera.height / 60))) {
    if (finding.position) marker.label(finding.position, nameOfGround(finding), finding.ground.length ? tones.ink : tones.note);
  }
}
