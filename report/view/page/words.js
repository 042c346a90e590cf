// Numbers and elements for people to read. Text from the file only ever becomes a text node.
import { data } from "./data.js";
/** @import {Gap, Point} from "./data.js" */

/** In the units that are shown. @param {number} length in mesh units */
export function shownLength(length) {
  const { symbol, scale } = data.units;
  return +(length / scale).toFixed(symbol === "" || symbol === "px" ? 2 : Math.min(9, Math.max(0, Math.ceil(Math.log10(scale) + 0.999))));
}

/** In the axes and units that are shown. @param {Point} point */
export function shownPoint(point) {
  const { axes, offset, dimensions } = data.units;
  return Array.from({ length: dimensions }, (_, axis) =>
    shownLength(point.reduce((sum, value, from) => (axes[from][axis] ? sum + (value - offset[from]) * axes[from][axis] : sum), 0)));
}

// These take mesh units.
export const lengthText = (/** @type {number} */ length) => `${shownLength(length)} ${data.units.symbol}`.trim();
export const heightText = (/** @type {number} */ z) => lengthText(Math.round(z - data.units.offset[2]));
export const pointText = (/** @type {Point} */ point) => `(${shownPoint(point).join(", ")})`;

export const surfaceText = (/** @type {number} */ type) => `type ${type}${data.surfaceNames[type] ? ` (${data.surfaceNames[type]})` : ""}`;

/** @type {(count: number, word: string) => string} */
export const counted = (count, word) => `${count.toLocaleString("en")} ${word}${count === 1 ? "" : "s"}`;

/** @param {Gap} gap */
export function gapText({ length, rise }) {
  const parts = [
    length >= 0.005 && `${lengthText(length)} away`,
    Math.abs(rise) >= 0.005 && `${lengthText(Math.abs(rise))} ${rise > 0 ? "higher" : "lower"}`,
  ];
  return parts.filter(Boolean).join(", ") || "touching, not joined";
}

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${id}`);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** A sentence in which what stands between backticks is set as code. */
export const withCode = (/** @type {string} */ text) =>
  text.split(/`([^`]*)`/).map((piece, index) => (index % 2 ? make("code", {}, piece) : piece));

export const swatch = (/** @type {string} */ colour) => {
  const square = make("i", {});
  square.style.background = colour;
  return square;
};
