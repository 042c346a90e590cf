// Clearance: how far a point is from the nearest wall of its own floor, seen from above.
//
// Each wall spreads from face to face, breadth first, for as long as it could be the nearest wall to some point there.
// The points nearest to a wall can all be reached from it in a straight line, so none is missed, and another storey's
// walls never arrive.
import { data } from "./data.js";
import { cornerX, cornerY, distanceToSegment, faceCount, faceOf, isWall, nextEdge } from "./mesh.js";

/** @type {(corner: number, edge: number) => number} */
function cornerToEdge(corner, edge) {
  const end = nextEdge(edge);
  return distanceToSegment(cornerX[corner], cornerY[corner], cornerX[edge], cornerY[edge], cornerX[end], cornerY[end]);
}

/** @type {(corner: number, edge: number) => number} */
function sideOfEdge(corner, edge) {
  const end = nextEdge(edge);
  return Math.sign((cornerX[end] - cornerX[edge]) * (cornerY[corner] - cornerY[edge]) -
    (cornerY[end] - cornerY[edge]) * (cornerX[corner] - cornerX[edge]));
}

export class Clearance {
  /** For each face, a list of walls that runs through `next` and ends with -1. */
  first = new Int32Array(faceCount).fill(-1);
  /** @type {number[]} */ next = [];
  /** @type {number[]} */ walls = [];
  /** @type {number[]} */ faces = [];
  /** No point of the face is further than this from a wall in its list. */
  bound = new Float64Array(faceCount);
  seeded = 0;
  spread = 0;

  /** @param {number} reach the greatest clearance that is measured */
  constructor(reach) {
    this.reach = reach;
    this.bound.fill(reach);
  }

  get isReady() {
    return this.seeded === cornerX.length && this.spread === this.walls.length;
  }

  /** Does a few milliseconds of the work. */
  advance() {
    for (let work = 0; work < 10000 && !this.isReady; work++) {
      if (this.seeded === cornerX.length) {
        this.spreadFrom(this.faces[this.spread], this.walls[this.spread++]);
      } else if (isWall(this.seeded++)) {
        this.add(faceOf(this.seeded - 1), this.seeded - 1);
      }
    }
  }

  /** @type {(face: number, wall: number) => void} */
  add(face, wall) {
    const furthest = Math.max(cornerToEdge(3 * face, wall), cornerToEdge(3 * face + 1, wall), cornerToEdge(3 * face + 2, wall));
    if (Number.isNaN(furthest)) return;
    for (let entry = this.first[face]; entry >= 0; entry = this.next[entry]) if (this.walls[entry] === wall) return;
    this.bound[face] = Math.min(this.bound[face], furthest);
    this.next.push(this.first[face]);
    this.faces.push(face);
    this.first[face] = this.walls.push(wall) - 1;
  }

  /** @type {(face: number, wall: number) => void} */
  spreadFrom(face, wall) {
    for (let edge = 3 * face; edge < 3 * face + 3; edge++) {
      const other = data.neighbours[edge];
      const beyond = -sideOfEdge(nextEdge(nextEdge(edge)), edge);
      if (other < 0 || (sideOfEdge(wall, edge) === beyond && sideOfEdge(nextEdge(wall), edge) === beyond)) continue;
      const distance = Math.min(cornerToEdge(edge, wall), cornerToEdge(nextEdge(edge), wall),
        cornerToEdge(wall, edge), cornerToEdge(nextEdge(wall), edge));
      if (distance < Math.min(this.bound[face], this.bound[other])) this.add(other, wall);
    }
  }

  /** At most `reach`. @type {(face: number, x: number, y: number) => number} */
  at(face, x, y) {
    let least = this.reach;
    for (let entry = this.first[face]; entry >= 0; entry = this.next[entry]) {
      const start = this.walls[entry], end = nextEdge(start);
      least = Math.min(least, distanceToSegment(x, y, cornerX[start], cornerY[start], cornerX[end], cornerY[end]));
    }
    return least;
  }
}
