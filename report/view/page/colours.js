// What the colours mean. A colour in a picture is a number, 0xRRGGBB.
import { data } from "./data.js";
import { frameMax, frameMin, islandName } from "./mesh.js";
import { heightText, lengthText, surfaceText } from "./words.js";
/** @import {Clearance} from "./clearance.js" */
/** @import {Fill} from "./data.js" */

export const tones = {
  error: "#dc2626", warning: "#d97706", note: "#2563eb", related: "#7c3aed", ink: "#1e293b", edge: "#64748b",
  plain: "#e2e8f0", kept: "#047857", broken: "#be123c", measure: "#c026d3", link: "#0e7490",
};
export const colourNumber = (/** @type {string} */ colour) => parseInt(colour.slice(1), 16);
export const colourText = (/** @type {number} */ colour) => `#${colour.toString(16).padStart(6, "0")}`;

/** @type {(from: number, to: number, share: number) => number} */
export function blend(from, to, share) {
  const red = (from >> 16) + share * ((to >> 16) - (from >> 16));
  const green = ((from >> 8) & 255) + share * (((to >> 8) & 255) - ((from >> 8) & 255));
  const blue = (from & 255) + share * ((to & 255) - (from & 255));
  return (red << 16) | (green << 8) | blue;
}

export const heightShare = (/** @type {number} */ z) => Math.min(1, Math.max(0, (z - frameMin[2]) / (frameMax[2] - frameMin[2] || 1)));
const heightStops = [0x7c8ce0, 0x6cc5d9, 0x8fdc9a, 0xf0e58a];
const heightColours = Array.from({ length: 49 }, (_, step) => {
  const stop = Math.min(2, step >> 4);
  return blend(heightStops[stop], heightStops[stop + 1], step / 16 - stop);
});
const surfaceColours = [0x93c5fd, 0x86efac, 0xfde68a, 0xd8b4fe, 0x67e8f9, 0xbef264, 0xd6b98c, 0xa5b4fc, 0x5eead4, 0xf5d0fe];
/** @type {Map<number, number>} */
let colourOfSurface;
/** @type {number[]} */
let islandColours;
const clearanceColours = [0xf48b82, 0xfde68a, 0xbbf7d0, 0x86cfe8];
const plainColour = colourNumber(tones.plain);

export function readColours() {
  const surfaceTypes = [...new Set(data.surfaces)].filter((type) => type !== null).sort((a, b) => a - b);
  colourOfSurface = new Map(surfaceTypes.map((type, index) => [type, surfaceColours[index % surfaceColours.length]]));
  islandColours = data.islandColours.map(colourNumber);
}

/** The paint for the ground of a rule's findings. @type {(pen: CanvasRenderingContext2D, fill: Fill, density: number) => CanvasPattern | string} */
export function paintOf(pen, { colour, tile, pattern, ink, isGone }, density) {
  const size = Math.max(1, Math.round(tile * density));
  const square = Object.assign(document.createElement("canvas"), { width: size, height: size });
  const brush = square.getContext("2d") ?? pen;
  brush.scale(size / tile, size / tile);
  Object.assign(brush, { fillStyle: isGone ? `${colour}26` : colour }).fillRect(0, 0, tile, tile);
  Object.assign(brush, { fillStyle: ink }).fill(new Path2D(pattern));
  return pen.createPattern(square, "repeat") ?? colour;
}

/** Clearance is shown in bands that end at one, two and four times the agent's radius. */
export const clearanceReach = (/** @type {number} */ radius) => 4 * radius;

/**
 * @typedef {object} Colouring
 * @property {(face: number, x: number, y: number, z: number, clearance: Clearance | null) => number} at
 * @property {(radius: number) => [number, string][]} legend
 */
/** @type {Record<string, Colouring>} */
export const colourings = {
  plain: { at: () => plainColour, legend: () => [[plainColour, "the mesh"]] },
  island: {
    at: (face) => islandColours[data.islands[face]],
    legend: () => data.islandOrder.map((island) => [islandColours[island], islandName(island)]),
  },
  surface: {
    at: (face) => colourOfSurface.get(data.surfaces[face] ?? NaN) ?? plainColour,
    legend: () => [[plainColour, "no type"], ...[...colourOfSurface].map(([type, colour]) => /** @type {[number, string]} */ ([colour, surfaceText(type)]))],
  },
  height: {
    at: (_face, _x, _y, z) => heightColours[Math.round(48 * heightShare(z))],
    legend: () => heightStops.map((colour, stop) => [colour, `height ${heightText(frameMin[2] + (stop / 3) * (frameMax[2] - frameMin[2]))}`]),
  },
  clearance: {
    at(face, x, y, _z, clearance) {
      const share = clearance ? clearance.at(face, x, y) / clearance.reach : 1;
      return clearanceColours[share < 0.25 ? 0 : share < 0.5 ? 1 : share < 1 ? 2 : 3];
    },
    legend(radius) {
      const [one, two, four] = [radius, 2 * radius, clearanceReach(radius)].map(lengthText);
      const texts = [`under ${one} from a wall: no room`, `${one} to ${two}`, `${two} to ${four}`, `${four} or more`];
      return texts.map((text, band) => [clearanceColours[band], text]);
    },
  },
};
