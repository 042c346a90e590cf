// A pen for the marks that go over the picture, which takes points of the mesh.
/** @import {Camera} from "./camera.js" */
/** @import {Point} from "./data.js" */

export class Marker {
  /** @type {number[][]} The boxes of the labels so far. */
  taken = [];
  /** @type {Set<string>} Routes that share an end or a door label it once. */
  written = new Set();

  /** @param {CanvasRenderingContext2D} pen @param {Camera} camera */
  constructor(pen, camera) {
    this.pen = pen;
    this.camera = camera;
    this.project = camera.projection();
    Object.assign(pen, { lineCap: "round", lineJoin: "round", font: "12px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  }

  /** @param {number[]} place on the screen */
  shows([x, y]) {
    return x >= 0 && y >= 0 && x <= this.camera.width && y <= this.camera.height;
  }

  /** @type {(points: Point[], colour: string, width: number, dashes?: number[]) => void} */
  line(points, colour, width, dashes = []) {
    const { pen } = this;
    pen.beginPath();
    for (const [x, y] of points.map(this.project)) pen.lineTo(x, y);
    Object.assign(pen, { strokeStyle: colour, lineWidth: width }).setLineDash(dashes);
    pen.stroke();
    pen.setLineDash([]);
  }

  /** A face or an edge. It is filled unless it is dashed. @type {Marker["line"]} */
  shape(points, colour, width, dashes = []) {
    this.line(points.length > 2 ? [...points, points[0]] : points, colour, width, dashes);
    if (!dashes.length) Object.assign(this.pen, { fillStyle: `${colour}40` }).fill();
  }

  /** Dotted if it lies under a floor. @type {(at: Point, colour: string, radius: number, isHidden?: boolean) => void} */
  ring(at, colour, radius, isHidden = false) {
    const { pen } = this;
    const [x, y] = this.project(at);
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    Object.assign(pen, { strokeStyle: colour, fillStyle: `${colour}30`, lineWidth: isHidden ? 1.3 : 2 }).setLineDash(isHidden ? [1, 3] : []);
    if (!isHidden) pen.fill();
    pen.stroke();
    pen.setLineDash([]);
  }

  /** Where an agent has to stop. @type {(at: Point, colour: string) => void} */
  cross(at, colour) {
    const { pen } = this;
    const [x, y] = this.project(at);
    const arms = new Path2D(`M${x} ${y}m-6 -6l12 12m0 -12l-12 12`);
    Object.assign(pen, { strokeStyle: "#ffffff", lineWidth: 7 }).stroke(arms);
    Object.assign(pen, { strokeStyle: colour, lineWidth: 3.5 }).stroke(arms);
  }

  /** A curve with a head. It bends to one side, so that it shows from above too. @type {(from: Point, to: Point, colour: string) => void} */
  arrow(from, to, colour) {
    const { pen } = this;
    const [[ax, ay], [bx, by]] = [from, to].map(this.project);
    const [cx, cy] = [(ax + bx) / 2 + (by - ay) / 4 + (ax === bx && ay === by ? 8 : 0), (ay + by) / 2 - (bx - ax) / 4];
    const heading = Math.atan2(by - cy, bx - cx);
    pen.beginPath();
    pen.arc(ax, ay, 1.5, 0, 2 * Math.PI);
    pen.quadraticCurveTo(cx, cy, bx, by);
    for (const side of [-0.45, 0.45]) {
      pen.moveTo(bx, by);
      pen.lineTo(bx - 9 * Math.cos(heading + side), by - 9 * Math.sin(heading + side));
    }
    Object.assign(pen, { strokeStyle: colour, lineWidth: 2 }).stroke();
  }

  /**
   * Writes beside a point, where no other label is. It is left out if there is no such place.
   * @param {Point} at
   * @param {string} text
   * @param {string} colour
   * @param {Point} [away] a point to keep clear of, if that can be done
   */
  label(at, text, colour, away) {
    const { pen } = this;
    const [x, y] = this.project(at);
    const key = `${at} ${text}`;
    if (!this.shows([x, y]) || this.written.has(key)) return;
    this.written.add(key);
    const [awayX, awayY] = away ? this.project(away) : [x, y + 1];
    const half = pen.measureText(text).width / 2 + 4;
    for (const eighths of [0, 1, -1, 2, -2, 3, -3, 4]) {
      const angle = Math.atan2(y - awayY, x - awayX) + (eighths * Math.PI) / 4;
      const [midX, midY] = [x + Math.cos(angle) * (half + 12), y + Math.sin(angle) * 22];
      const box = [midX - half, midY - 9, midX + half, midY + 9];
      const meets = (/** @type {number[]} */ other) => other[0] < box[2] && box[0] < other[2] && other[1] < box[3] && box[1] < other[3];
      if (!this.shows(box) || !this.shows(box.slice(2)) || this.taken.some(meets)) continue;
      this.taken.push(box);
      pen.beginPath();
      pen.moveTo(x, y);
      pen.lineTo(midX, midY);
      Object.assign(pen, { strokeStyle: colour, fillStyle: "#ffffff", lineWidth: 1 }).stroke();
      pen.fillRect(box[0], box[1], 2 * half, 18);
      pen.strokeRect(box[0], box[1], 2 * half, 18);
      Object.assign(pen, { fillStyle: colour }).fillText(text, midX, midY + 0.5);
      return;
    }
  }
}
