// A route is given by its turns alone. Seen from the side, it has to follow the ramps and hills between them.
import { between, cornerX, cornerY, faceCount, heightOn } from "./mesh.js";
/** @import {Point} from "./data.js" */

/** The faces that may lie over or under a straight leg. @type {(from: Point, to: Point) => number[]} */
function facesAlong(from, to) {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  const faces = [];
  for (let face = 0; face < faceCount; face++) {
    // One bit for each side of the leg, less than a unit away, on which a corner lies.
    let sides = 0;
    for (let corner = 3 * face; corner < 3 * face + 3; corner++) {
      const x = cornerX[corner] - from[0], y = cornerY[corner] - from[1];
      const along = x * dx + y * dy, across = x * dy - y * dx;
      sides |= (across < 1 ? 1 : 0) | (across > -1 ? 2 : 0) | (along > -1 ? 4 : 0) | (along < length + 1 ? 8 : 0);
    }
    if (sides === 15) faces.push(face);
  }
  return faces;
}

/**
 * Points along a leg, without its start. Each is on the floor nearest in height to the one before. A leg that leaves
 * the ground, or would end on another floor, takes an off-mesh connection, and stays straight.
 * @type {(from: Point, to: Point) => Point[]}
 */
export function drape(from, to) {
  const faces = facesAlong(from, to);
  const count = Math.min(96, 16 + 2 * faces.length);
  const straight = Array.from({ length: count }, (_, index) => between(from, to, (index + 1) / count));
  let height = from[2];
  const draped = straight.map(([x, y]) => {
    const heights = faces.map((face) => heightOn(face, x, y)).filter((z) => !Number.isNaN(z));
    height = heights.reduce((best, z) => (Math.abs(z - height) < Math.abs(best - height) ? z : best), heights[0] ?? NaN);
    return [x, y, height];
  });
  return draped.every(([, , z]) => !Number.isNaN(z)) && Math.abs(height - to[2]) < 50 ? draped : straight;
}
