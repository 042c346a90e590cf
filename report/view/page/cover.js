// Finds the floors that hide a fault. A hillside that is only higher than the fault is not one of them.
import { Camera } from "./camera.js";
import { data } from "./data.js";
import { brokenConnections, cornerAt, cornerZ, edgesOf, faceCount } from "./mesh.js";
/** @import {Point} from "./data.js" */

/** In mesh units. Ground that joins the fault's own and is less than this above it is a fold in one floor. */
const leastHeadroom = 150;

/** Whether a face is seen near some points. @type {(camera: Camera, points: Point[], margin: number) => (face: number) => boolean} */
function nearnessTo(camera, points, margin) {
  const project = camera.projection();
  const boxOf = (/** @type {Point[]} */ corners) => [Math.min, Math.max].map((pick) => [0, 1].map((axis) => pick(...corners.map((at) => project(at)[axis]))));
  const [low, high] = boxOf(points);
  const reach = margin * Math.max(high[0] - low[0], high[1] - low[1], leastHeadroom * camera.scale);
  return (face) => {
    const [from, to] = boxOf(edgesOf(face).map(cornerAt));
    return [0, 1].every((axis) => from[axis] <= high[axis] + reach && to[axis] >= low[axis] - reach);
  };
}

/**
 * Gives each face that can be walked to the side of the nearest face that has one.
 * @template Side
 * @param {Map<number, Side>} sides
 * @param {(face: number, side: Side) => boolean} admits
 */
function spread(sides, admits) {
  // A map's loop goes on to what is added during it, which makes this a search by breadth.
  for (const [face, side] of sides) {
    for (const edge of edgesOf(face)) {
      const next = brokenConnections.get(edge) ?? data.neighbours[edge];
      if (next >= 0 && next < faceCount && !sides.has(next) && admits(next, side)) sides.set(next, side);
    }
  }
  return sides;
}

/**
 * The faces to take away, and a height between them and the fault.
 * @param {Camera} camera
 * @param {Point[]} points of the fault
 * @param {number[]} faces its own. If it has none, those on which its points lie are taken
 */
export function coverOf(camera, points, faces) {
  const above = new Camera();
  const lyingOn = (/** @type {Point} */ point) => above.floorsAlong(point).filter(({ at }) => Math.abs(at[2] - point[2]) < leastHeadroom / 3);
  const own = new Set(faces.length ? faces : points.flatMap(lyingOn).map(({ face }) => face));
  const joined = points.length ? spread(new Map([...own].map((face) => [face, true])), nearnessTo(above, points, 0)) : new Map();
  const islands = new Set([...own].map((face) => data.islands[face]));
  const hasFloorBelow = (/** @type {Point} */ point) => above.floorsAlong(point).some(({ at }) => at[2] < point[2] - leastHeadroom);
  const covers = points.flatMap((point) => camera.floorsAlong(point).flatMap(({ face, at }) => {
    const isOver = !own.has(face) && at[2] - point[2] > (joined.has(face) ? leastHeadroom : 5);
    return isOver && (camera.tilt === 0 || !islands.has(data.islands[face]) || hasFloorBelow(at)) ? [{ face, between: (at[2] + point[2]) / 2 }] : [];
  }));
  const height = covers.reduce((lowest, { between }) => Math.min(lowest, between), Infinity);
  if (!covers.length) return { faces: new Set(), height };

  // The opening is a few times as wide as the fault. Where the two floors join, each keeps the part that is nearer to it.
  const isNear = nearnessTo(camera, points, 1.5);
  const sides = new Map([...own].map((face) => [face, false]));
  for (const { face } of covers) sides.set(face, true);
  spread(sides, (face, isCover) => isNear(face) && (!isCover || edgesOf(face).every((edge) => cornerZ[edge] > height)));
  return { faces: new Set([...sides].filter(([, isCover]) => isCover).map(([face]) => face)), height };
}
