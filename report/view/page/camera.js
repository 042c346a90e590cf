import { data } from "./data.js";
import { faceCount, heightOn } from "./mesh.js";
/** @import {Point} from "./data.js" */

/** A view without perspective, so that lengths can be compared all over it. With no tilt it is the plan from above. */
export class Camera {
  /** The point in the middle of the picture, round which it turns. */
  centre = [0, 0, 0];
  /** Pixels for one mesh unit. */
  scale = 1;
  /** In radians: about the vertical, and away from it. */
  turn = 0;
  tilt = 0;
  width = 1;
  height = 1;

  /** @param {Partial<Camera>} changes */
  with(changes) {
    return Object.assign(new Camera(), this, changes);
  }

  /** The directions, in the mesh, of right and up on the screen and of the way to the eye. */
  axes() {
    const turn = this.turn + 2 * Math.PI * data.units.turn;
    const [cos, sin, upright, lean] = [Math.cos(turn), Math.sin(turn), Math.cos(this.tilt), Math.sin(this.tilt)];
    return [[cos, sin, 0], [-sin * upright, cos * upright, lean], [sin * lean, -cos * lean, upright]];
  }

  /** A function from a point to its place on the screen and its nearness to the eye, all in pixels. */
  projection() {
    const [[rx, ry], [ux, uy, uz], [ex, ey, ez]] = this.axes();
    const { centre, scale, width, height } = this;
    return (/** @type {Point} */ point) => {
      const x = (point[0] - centre[0]) * scale, y = (point[1] - centre[1]) * scale, z = (point[2] - centre[2]) * scale;
      return [width / 2 + x * rx + y * ry, height / 2 - x * ux - y * uy - z * uz, x * ex + y * ey + z * ez];
    };
  }

  /** The reverse. @type {(x: number, y: number, nearness?: number) => Point} */
  pointAt(x, y, nearness = 0) {
    const [right, up, eye] = this.axes();
    return this.centre.map((value, axis) =>
      value + (right[axis] * (x - this.width / 2) + up[axis] * (this.height / 2 - y) + eye[axis] * nearness) / this.scale);
  }

  /** Every face on the line of sight through a point, with where it is met, from the eye down. @param {Point} through */
  floorsAlong(through) {
    const eye = this.axes()[2];
    const [leanX, leanY] = [eye[0] / eye[2], eye[1] / eye[2]];
    const [x, y] = [through[0] - leanX * through[2], through[1] - leanY * through[2]];
    const floors = [];
    for (let face = 0; face < faceCount; face++) {
      const z = heightOn(face, x, y, leanX, leanY);
      if (!Number.isNaN(z)) floors.push({ face, at: [x + leanX * z, y + leanY * z, z] });
    }
    return floors.sort((a, b) => b.at[2] - a.at[2] || b.face - a.face);
  }

  /** The same view, of points that take up a share of it. @type {(points: Point[], share: number) => Camera} */
  fitted(points, share) {
    const unit = this.with({ centre: points[0], scale: 1 });
    const seen = points.map(unit.projection());
    const [low, high] = [Math.min, Math.max].map((pick) => seen.reduce((far, at) => far.map((value, axis) => pick(value, at[axis]))));
    const [x, y, nearness] = low.map((value, axis) => (value + high[axis]) / 2);
    const scale = share * Math.min(this.width / Math.max(high[0] - low[0], 10), this.height / Math.max(high[1] - low[1], 10));
    return this.with({ centre: unit.pointAt(x, y, nearness), scale });
  }

  /** Moves the picture by some pixels. @type {(x: number, y: number) => Camera} */
  shifted(x, y) {
    return this.with({ centre: this.pointAt(this.width / 2 - x, this.height / 2 - y) });
  }

  /** Keeps what is at a pixel there. @type {(x: number, y: number, factor: number) => Camera} */
  zoomed(x, y, factor) {
    const scale = Math.min(500, Math.max(1e-8, this.scale * factor));
    return this.with({ centre: this.pointAt(x, y), scale }).shifted(x - this.width / 2, y - this.height / 2);
  }
}
