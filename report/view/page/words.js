// Numbers and elements for people to read. Text from the file only ever becomes a text node.
/** @import {Gap, Point} from "./data.js" */

export const numberText = (/** @type {number} */ value) => `${+value.toFixed(2)}`;
export const pointText = (/** @type {Point} */ point) => `(${point.map(numberText).join(", ")})`;

/** @type {(count: number, word: string) => string} */
export const counted = (count, word) => `${count.toLocaleString("en")} ${word}${count === 1 ? "" : "s"}`;

/** @param {Gap} gap */
export function gapText({ length, rise }) {
  const parts = [
    length >= 0.005 && `${numberText(length)} away`,
    Math.abs(rise) >= 0.005 && `${numberText(Math.abs(rise))} ${rise > 0 ? "higher" : "lower"}`,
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
