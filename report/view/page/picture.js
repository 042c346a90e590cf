// Paints the mesh. Each step is a generator that yields every millisecond or so, so that no mesh can freeze the page.
import { blend, colourNumber, colourings, heightShare, paintOf, tones } from "./colours.js";
import { data, ruleOf } from "./data.js";
import { brokenConnections, cornerAt, cornerX, cornerY, cornerZ, faceCount, footOfStep, frameMax, frameMin } from "./mesh.js";
/** @import {Camera} from "./camera.js" */
/** @import {Clearance} from "./clearance.js" */
/** @import {Finding} from "./data.js" */
/** @import {Raster} from "./raster.js" */

/**
 * @typedef {object} Look
 * @property {number} ceiling all that is higher is peeled away
 * @property {{faces: Set<number>, height: number}} cover what is taken away from over the selected finding
 * @property {string} colourBy
 * @property {Clearance | null} clearance
 * @property {Finding[]} listed
 * @property {number} island the one to make stand out, or -1
 */

const workBetweenPauses = 50000;

/** How much darker a face is for the way it leans. @type {(face: number, light: number[]) => number} */
function shadeOf(face, light) {
  const a = 3 * face, b = a + 1, c = a + 2;
  const ux = cornerX[b] - cornerX[a], uy = cornerY[b] - cornerY[a], uz = cornerZ[b] - cornerZ[a];
  const vx = cornerX[c] - cornerX[a], vy = cornerY[c] - cornerY[a], vz = cornerZ[c] - cornerZ[a];
  const x = uy * vz - uz * vy, y = uz * vx - ux * vz, z = ux * vy - uy * vx;
  return 0.45 * Math.max(0, light[2] - Math.abs(x * light[0] + y * light[1] + z * light[2]) / Math.sqrt(x * x + y * y + z * z));
}

export class Picture {
  /** @param {Camera} camera @param {Look} look @param {Raster} raster of any size, with the shape of the camera's view */
  constructor(camera, look, raster) {
    this.camera = camera;
    this.look = look;
    this.raster = raster;
    this.density = raster.width / camera.width;
    this.fine = camera.with({ width: raster.width, height: raster.height, scale: camera.scale * this.density });
    this.project = this.fine.projection();
    /** Next to a point, its own floor may be this much nearer. */
    this.slack = 2 * this.density * (1 + Math.tan(camera.tilt));
  }

  *paint() {
    const { raster, fine, look } = this;
    while (look.clearance?.isReady === false) yield look.clearance.advance();
    raster.clear();
    [raster.cutY, raster.cutNearness] = [-Math.sin(fine.tilt), Math.cos(fine.tilt)];
    raster.cutLimit = (look.ceiling + 0.01 - fine.centre[2]) * fine.scale + (raster.cutY * fine.height) / 2;
    yield* this.eachFace((face, corners) => this.fill(face, corners));
    yield* this.shade();
    const faceSize = this.camera.scale * Math.sqrt(((frameMax[0] - frameMin[0]) * (frameMax[1] - frameMin[1])) / faceCount);
    yield* this.outline(faceSize);
    yield* this.paintGrounds(raster.develop());
  }

  /** Whether a floor is drawn in front of a point. @param {number[]} point */
  hides(point) {
    const [x, y, near] = this.project(point);
    const { width, height, nearness } = this.raster;
    const isInside = x >= 0 && y >= 0 && x < width && y < height;
    // Markers stand a little off the ground, and routes cut across steps.
    return isInside && nearness[Math.floor(y) * width + Math.floor(x)] > near + this.slack + 20 * this.fine.scale / Math.cos(this.fine.tilt);
  }

  /** @param {(face: number, corners: number[][]) => number} draw returns how much work it did */
  *eachFace(draw) {
    const { project } = this;
    for (let face = 0, work = 0; face < faceCount; face++) {
      work += 10 + draw(face, [project(cornerAt(3 * face)), project(cornerAt(3 * face + 1)), project(cornerAt(3 * face + 2))]);
      if (work > workBetweenPauses) yield (work = 0);
    }
  }

  /** @type {(face: number, corners: number[][]) => number} */
  fill(face, corners) {
    const { raster, fine: { tilt } } = this;
    if (this.look.cover.faces.has(face)) return 0;
    const isCut = this.look.ceiling !== Infinity;
    let work = raster.triangle(corners[0], corners[1], corners[2], face, isCut);
    if (isCut && Math.min(cornerZ[3 * face], cornerZ[3 * face + 1], cornerZ[3 * face + 2]) > this.look.ceiling) return work;
    for (let k = 0; tilt > 0 && k < 3; k++) {
      const [a, b] = [corners[k], corners[(k + 1) % 3]];
      const [belowA, belowB] = this.skirtOf(3 * face + k, a, b);
      if (belowA) work += raster.triangle(a, b, belowB, faceCount + face, isCut) + raster.triangle(a, belowB, belowA, faceCount + face, isCut);
    }
    return work;
  }

  /**
   * The lower corners of what hangs from an edge: the riser of a step or, at a wall, a rim that makes the floor look like
   * a slab, which tells the eye what is on top.
   * @type {(edge: number, a: number[], b: number[]) => number[][]}
   */
  skirtOf(edge, a, b) {
    if (data.neighbours[edge] >= 0) return footOfStep(edge).map(this.project);
    const { tilt, scale } = this.fine;
    const depth = Math.min(5 * this.density, 20 * scale);
    return [a, b].map(([x, y, near]) => [x, y + depth * Math.sin(tilt), near - depth * Math.cos(tilt)]);
  }

  *shade() {
    const { raster: { width, height, owners, nearness, colours }, fine, look } = this;
    const [right, , eye] = fine.axes();
    const [[rx, ry], [ex, ey, ez]] = [right, eye].map((axis) => axis.map((value) => value / fine.scale));
    const light = [-0.6 * right[0], -0.6 * right[1], 0.8];
    const [colourAt, ink] = [colourings[look.colourBy].at, colourNumber(tones.ink)];
    // Lower floors are a little darker, where colour tells nothing else of height.
    const depthShade = fine.tilt > 0 && look.colourBy !== "height" && frameMax[2] > frameMin[2] ? 0.16 : 0;
    let [owner, face, shade, isFaint] = [-1, -1, 0, false];
    for (let row = 0; row < height; row++) {
      const [x0, y0, z0] = fine.pointAt(0.5, row + 0.5);
      for (let column = 0, pixel = row * width; column < width; column++, pixel++) {
        if (owners[pixel] < 0) continue;
        if (owners[pixel] !== owner) {
          owner = owners[pixel];
          face = owner % faceCount;
          shade = owner >= faceCount ? 0.45 : fine.tilt > 0 ? shadeOf(face, light) : 0;
          isFaint = look.island >= 0 && data.islands[face] !== look.island;
        }
        const near = nearness[pixel], z = z0 + near * ez;
        let colour = colourAt(face, x0 + column * rx + near * ex, y0 + column * ry + near * ey, z, look.clearance);
        if (shade || depthShade) colour = blend(colour, ink, shade + depthShade * (1 - heightShare(z)));
        colours[pixel] = isFaint ? blend(colour, 0xffffff, 0.5) : colour;
      }
      if (row % 16 === 0) yield;
    }
  }

  /** @param {number} faceSize that of an average face, in pixels */
  *outline(faceSize) {
    const { raster, density, slack, look } = this;
    const inner = { colour: colourNumber(tones.edge), width: 0.7 * density, strength: 0.45, slack, dash: 0 };
    const wall = { ...inner, colour: colourNumber(tones.ink), width: Math.min(this.fine.tilt ? 1.3 : 2, 0.8 + faceSize / 20) * density, strength: 1 };
    const broken = { ...wall, colour: colourNumber(tones.error), width: 2 * density, dash: 4 * density };
    const chosen = { ...wall, colour: colourNumber(tones.note), width: 3 * density };
    if (faceSize > 7) {
      yield* this.eachFace((face, corners) => corners.reduce((work, corner, k) =>
        work + (data.neighbours[3 * face + k] > face && !look.cover.faces.has(face) ? raster.line(corner, corners[(k + 1) % 3], face, inner) : 0), 0));
    }
    for (let edge = 0, work = 0; edge < 3 * faceCount; edge++) {
      const face = Math.floor(edge / 3);
      if (data.neighbours[edge] >= 0 || look.cover.faces.has(face)) continue;
      const style = brokenConnections.has(edge) ? broken : data.islands[face] === look.island ? chosen : wall;
      work += 10 + raster.line(this.project(cornerAt(edge)), this.project(cornerAt(3 * face + ((edge + 1) % 3))), face, style);
      if (work > workBetweenPauses) yield (work = 0);
    }
  }

  /** What a comparison found goes over every storey that is shown, the smaller patches on top. @param {CanvasRenderingContext2D} pen */
  *paintGrounds(pen) {
    const patches = this.look.listed.filter((finding) => finding.ground.length);
    const rank = (/** @type {Finding} */ finding) => Number(ruleOf(finding).fill?.isGone);
    const paints = new Map(data.counts.map(({ rule, fill }) => [rule, fill && paintOf(pen, fill, this.density)]));
    const ceiling = Math.min(this.look.ceiling, this.look.cover.height);
    for (const finding of patches.sort((a, b) => rank(a) - rank(b) || (b.area ?? 0) - (a.area ?? 0))) {
      pen.fillStyle = paints.get(finding.rule) ?? tones.plain;
      for (let first = 0; first < finding.ground.length; first += 2000) {
        const path = new Path2D();
        for (const polygon of finding.ground.slice(first, first + 2000)) {
          if (polygon.every(([, , z]) => z > ceiling)) continue;
          polygon.map(this.project).forEach(([x, y], k) => (k ? path.lineTo(x, y) : path.moveTo(x, y)));
        }
        yield pen.fill(path);
      }
    }
  }
}
