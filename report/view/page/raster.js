// Triangles and lines with a depth buffer. It is done by hand and not with WebGL, so that the tilted view works in
// every browser, colours can be worked out for each pixel, and the marks on top can ask what hides them.
// A point here is a pixel's x and y, and a nearness to the eye in the same units.
import { blend } from "./colours.js";

export class Raster {
  /** A point is cut off if `cutY * y + cutNearness * nearness` is above `cutLimit`. */
  cutY = 0;
  cutNearness = 0;
  cutLimit = Infinity;

  /** @param {number} width @param {number} height */
  constructor(width, height) {
    this.width = width;
    this.height = height;
    /** For each pixel, the number that the nearest triangle was given, or -1. */
    this.owners = new Int32Array(width * height);
    this.nearness = new Float32Array(width * height);
    /** -1 where there is nothing. Otherwise the top byte is how clear the pixel is, from 0 to 127. */
    this.colours = new Int32Array(width * height);
    this.image = Object.assign(document.createElement("canvas"), { width, height });
    this.pixels = new ImageData(width, height);
  }

  clear() {
    this.owners.fill(-1);
    this.nearness.fill(-Infinity);
    this.colours.fill(-1);
  }

  /** Returns how much work it was. @type {(a: number[], b: number[], c: number[], owner: number, isCut: boolean) => number} */
  triangle(a, b, c, owner, isCut) {
    const { width, owners, nearness, cutY, cutNearness } = this;
    const top = Math.max(0, Math.ceil(Math.min(a[1], b[1], c[1]) - 0.5));
    const bottom = Math.min(this.height - 1, Math.floor(Math.max(a[1], b[1], c[1]) - 0.5));
    const area = (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1]);
    if (top > bottom || !area || Math.max(a[0], b[0], c[0]) < 0 || Math.min(a[0], b[0], c[0]) > width) return 1;
    const perX = ((b[2] - a[2]) * (c[1] - a[1]) - (c[2] - a[2]) * (b[1] - a[1])) / area;
    const perY = ((c[2] - a[2]) * (b[0] - a[0]) - (b[2] - a[2]) * (c[0] - a[0])) / area;
    const limit = isCut ? this.cutLimit : Infinity;
    let work = 1;
    for (let row = top; row <= bottom; row++) {
      const y = row + 0.5;
      let left = Infinity, right = -Infinity;
      for (let k = 0, from = c, to = a; k < 3; k++, from = to, to = k === 1 ? b : c) {
        if (from[1] <= y === to[1] <= y) continue;
        const x = from[0] + ((y - from[1]) * (to[0] - from[0])) / (to[1] - from[1]);
        left = Math.min(left, x);
        right = Math.max(right, x);
      }
      const last = Math.min(width - 1, Math.floor(right - 0.4999));
      for (let column = Math.max(0, Math.ceil(left - 0.5001)); column <= last; column++, work++) {
        const near = a[2] + perX * (column + 0.5 - a[0]) + perY * (y - a[1]);
        const pixel = row * width + column;
        // Of two faces in one plane the later one wins all over, and not in speckles.
        if (near + 0.01 < nearness[pixel] || cutY * y + cutNearness * near > limit) continue;
        nearness[pixel] = near;
        owners[pixel] = owner;
      }
      work++;
    }
    return work;
  }

  /**
   * A smooth line that shows where no surface but its owner's is nearer by more than `slack`. Returns the work.
   * @param {number[]} a
   * @param {number[]} b
   * @param {number} owner
   * @param {{colour: number, width: number, strength: number, slack: number, dash: number}} style
   */
  line(a, b, owner, style) {
    const along = Math.abs(b[0] - a[0]) >= Math.abs(b[1] - a[1]) ? 0 : 1, across = 1 - along;
    const length = along ? this.height : this.width, breadth = along ? this.width : this.height;
    const run = b[along] - a[along];
    const slope = (b[across] - a[across]) / run;
    const half = (style.width * Math.sqrt(1 + slope * slope)) / 2;
    const first = Math.max(0, Math.ceil(Math.min(a[along], b[along]) - 0.5));
    const last = Math.min(length - 1, Math.floor(Math.max(a[along], b[along]) - 0.5));
    if (Math.max(a[across], b[across]) < -half || Math.min(a[across], b[across]) > breadth + half) return 1;
    for (let step = first; step <= last; step++) {
      const share = (step + 0.5 - a[along]) / run;
      const middle = a[across] + share * (b[across] - a[across]), near = a[2] + share * (b[2] - a[2]);
      if (this.cutY * (along ? step + 0.5 : middle) + this.cutNearness * near > this.cutLimit) continue;
      if (style.dash && Math.floor(step / style.dash) % 2) continue;
      for (let side = Math.max(0, Math.floor(middle - half)); side < Math.min(breadth, middle + half); side++) {
        const pixel = along ? step * this.width + side : side * this.width + step;
        if (near + style.slack < this.nearness[pixel] && this.owners[pixel] !== owner) continue;
        this.cover(pixel, style.colour, style.strength * (Math.min(side + 1, middle + half) - Math.max(side, middle - half)));
      }
    }
    return last > first ? 2 * (last - first) : 1;
  }

  /** @type {(pixel: number, colour: number, share: number) => void} */
  cover(pixel, colour, share) {
    const under = this.colours[pixel];
    const clear = under < 0 ? 127 : under >> 24;
    this.colours[pixel] = ((clear * (1 - share)) << 24) | (under < 0 ? colour : blend(under & 0xffffff, colour, share));
  }

  /** Copies the colours into `image`, and gives a pen with which to draw over them. */
  develop() {
    const { colours, pixels: { data: bytes } } = this;
    for (let pixel = 0; pixel < colours.length; pixel++) {
      const colour = colours[pixel];
      bytes[4 * pixel] = (colour >> 16) & 255;
      bytes[4 * pixel + 1] = (colour >> 8) & 255;
      bytes[4 * pixel + 2] = colour & 255;
      bytes[4 * pixel + 3] = colour < 0 ? 0 : 255 - 2 * (colour >> 24);
    }
    const pen = /** @type {CanvasRenderingContext2D} */ (this.image.getContext("2d", { willReadFrequently: true }));
    pen.putImageData(this.pixels, 0, 0);
    return pen;
  }
}
