// The mesh as flat arrays. A corner whose vertex does not exist has NaN for x and y.
import { data } from "./data.js";
/** @import {Finding, Part, Point} from "./data.js" */

export let faceCount = 0;
export let [frameMin, frameMax] = [[0, 0, 0], [0, 0, 0]];
export let [cornerX, cornerY, cornerZ] = [0, 1, 2].map(() => new Float64Array(0));
/** @type {Map<number, number>} */
export let brokenConnections = new Map();

export function readMesh() {
  faceCount = data.islands.length;
  [frameMin, frameMax] = data.frame;
  [cornerX, cornerY, cornerZ] = [0, 1, 2].map(() => new Float64Array(3 * faceCount));
  data.corners.forEach((vertex, edge) => {
    cornerX[edge] = data.vertices[3 * vertex] ?? NaN;
    cornerY[edge] = data.vertices[3 * vertex + 1] ?? NaN;
    cornerZ[edge] = data.cornerHeights[edge] ?? data.vertices[3 * vertex + 2] ?? frameMin[2];
  });
  brokenConnections = new Map(data.broken);
}

export const nextEdge = (/** @type {number} */ edge) => (edge % 3 === 2 ? edge - 2 : edge + 1);
export const edgesOf = (/** @type {number} */ face) => [3 * face, 3 * face + 1, 3 * face + 2];
export const faceOf = (/** @type {number} */ edge) => Math.floor(edge / 3);
export const cornerAt = (/** @type {number} */ edge) => [cornerX[edge], cornerY[edge], cornerZ[edge]];
export const isWall = (/** @type {number} */ edge) => data.neighbours[edge] < 0 && !brokenConnections.has(edge);

/** @type {(from: Point, to: Point, share: number) => Point} */
export const between = (from, to, share) => from.map((value, axis) => value + share * (to[axis] - value));
export const middleOf = (/** @type {Point[]} */ points) =>
  [0, 1, 2].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

/** The edges that start at the corners of a face or edge, as far as those exist. @param {Part} part */
export function cornersOf({ face, edge }) {
  if (face === undefined || face >= faceCount) return [];
  const edges = edge === undefined ? edgesOf(face) : [3 * face + edge, nextEdge(3 * face + edge)];
  return edges.filter((each) => !Number.isNaN(cornerX[each]));
}

/** The points of a face, edge or vertex. @param {Part} part */
export function outlineOf(part) {
  const { vertex } = part;
  if (vertex === undefined) return cornersOf(part).map(cornerAt);
  return [[0, 1, 2].map((axis) => data.vertices[3 * vertex + axis] ?? frameMin[axis])];
}

/** The ends of a connected edge as the face across it has them, if it is a step down. @param {number} edge */
export function footOfStep(edge) {
  const [first, end] = [3 * data.neighbours[edge], nextEdge(edge)];
  const twin = first + (data.corners[first + 1] === data.corners[end] ? 1 : data.corners[first + 2] === data.corners[end] ? 2 : 0);
  return cornerZ[twin] < cornerZ[end] || cornerZ[nextEdge(twin)] < cornerZ[edge] ? [cornerAt(nextEdge(twin)), cornerAt(twin)] : [];
}

/** The island that a finding is about, or -1. */
export const islandOf = (/** @type {Finding | null} */ finding) =>
  (finding?.rule === "island" && finding.face !== undefined ? data.islands[finding.face] : -1);

export const islandName = (/** @type {number} */ island) =>
  data.islandColours[island] === data.barredColour
    ? "barred ground"
    : `island ${island}${island === data.islandOrder[0] ? " (main)" : ""}`;

export function facesOfIsland(/** @type {number} */ island) {
  const faces = [];
  for (let face = 0; face < faceCount; face++) if (data.islands[face] === island) faces.push(face);
  return faces;
}

/** The face that has the corner nearest to a point, or -1. @param {Point} point */
export function faceNear([x, y, z]) {
  let [nearest, least] = [-1, Infinity];
  for (let edge = 0; edge < cornerX.length; edge++) {
    const squared = (cornerX[edge] - x) ** 2 + (cornerY[edge] - y) ** 2 + (cornerZ[edge] - z) ** 2;
    if (squared < least) [nearest, least] = [faceOf(edge), squared];
  }
  return nearest;
}

/**
 * The height at which a line meets a face, or NaN. At height z the line is at (x + leanX z, y + leanY z).
 * @type {(face: number, x: number, y: number, leanX?: number, leanY?: number) => number}
 */
export function heightOn(face, x, y, leanX = 0, leanY = 0) {
  const a = 3 * face, b = a + 1, c = a + 2;
  const ax = cornerX[a] - leanX * cornerZ[a] - x, ay = cornerY[a] - leanY * cornerZ[a] - y;
  const bx = cornerX[b] - leanX * cornerZ[b] - x, by = cornerY[b] - leanY * cornerZ[b] - y;
  const cx = cornerX[c] - leanX * cornerZ[c] - x, cy = cornerY[c] - leanY * cornerZ[c] - y;
  const wa = bx * cy - by * cx, wb = cx * ay - cy * ax, wc = ax * by - ay * bx;
  const whole = wa + wb + wc;
  // A route that runs along a wall is still on its face.
  const slack = -1e-5 * whole * whole;
  if (wa * whole < slack || wb * whole < slack || wc * whole < slack) return NaN;
  return whole === 0 ? NaN : (wa * cornerZ[a] + wb * cornerZ[b] + wc * cornerZ[c]) / whole;
}

/**
 * The distance from a point to a segment, in a plane.
 * @type {(x: number, y: number, ax: number, ay: number, bx: number, by: number) => number}
 */
export function distanceToSegment(x, y, ax, ay, bx, by) {
  const dx = bx - ax, dy = by - ay;
  const share = Math.min(1, Math.max(0, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy || 1)));
  return Math.sqrt((ax + share * dx - x) ** 2 + (ay + share * dy - y) ** 2);
}
