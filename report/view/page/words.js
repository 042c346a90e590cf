// Numbers and elements for people to read. Text from the file only ever becomes a text node.
import { data } from "./data.js";
/** @import {Gap, Point} from "./data.js" */

const { units } = data;
const decimals = units.symbol === "" || units.symbol === "px" ? 2 : Math.min(9, Math.max(0, Math.ceil(Math.log10(units.scale) + 0.999)));
const numberText = (/** @type {number} */ value) => `${+value.toFixed(decimals)}`;

// These take mesh units.
export const lengthText = (/** @type {number} */ length) => `${numberText(length / units.scale)} ${units.symbol}`.trim();
export const heightText = (/** @type {number} */ z) => lengthText(Math.round(z - units.offset[2]));
/** @param {Point} point */
export function pointText(point) {
  const shown = Array.from({ length: units.dimensions }, (_, axis) =>
    point.reduce((sum, value, from) => (units.axes[from][axis] ? sum + (value - units.offset[from]) * units.axes[from][axis] : sum), 0));
  return `(${shown.map((value) => numberText(value / units.scale)).join(", ")})`;
}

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

export const swatch = (/** @type {string} */ colour) => make("i", { style: `background: ${colour}` });
