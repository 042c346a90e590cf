// The forms. A control's name is that of the command's option, so a form is a command line, and a message that names an
// option leads to its control.
import { byId, make } from "../../../report/view/page/words.js";
import { button } from "./cards.js";
/** @import {Units} from "../../../report/view/page/data.js" */

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */
/** @typedef {Record<string, string | true>} Settings */

export const reading = byId("reading", HTMLFieldSetElement);
/** @type {Pick<Units, "symbol" | "scale">} */
let units = { symbol: "m", scale: 100 };

/** @param {ParentNode} form */
const controlsOf = (form) => [.../** @type {NodeListOf<Control>} */ (form.querySelectorAll("[name]"))];
/** @type {(form: ParentNode, name: string) => Control | undefined} */
export const controlOf = (form, name) => controlsOf(form).find((control) => control.name === name);
/** @type {(control: Control) => control is HTMLInputElement} */
const isTick = (control) => control.type === "checkbox";
const labelOf = (/** @type {Control} */ control) =>
  [...control.parentElement?.childNodes ?? []].filter((node) => node instanceof Text).map((node) => node.data).join("").trim();

/** A length that is typed without a unit is in these, which the labels then show. @param {Pick<Units, "symbol" | "scale">} shown */
export function takeUnits(shown) {
  units = shown;
  for (const box of document.querySelectorAll("[data-length]")) {
    box.parentElement?.querySelector("span")?.remove();
    if (units.symbol) box.before(make("span", {}, `(${units.symbol})`));
  }
}

/** @param {string} typed */
function lengthOf(typed) {
  // Half of the world's keyboards have a comma for the decimal point, and no length here has thousands.
  const text = typed.replace(/^(\d*),(\d{1,2})(?!\d)/, "$1.$2").replace(/\s+/g, "");
  if (!/^(\d+\.?\d*|\.\d+)$/.test(text)) return text;
  return ["m", "cm", "px"].includes(units.symbol) ? `${text}${units.symbol}` : `${+(Number(text) * units.scale).toPrecision(12)}`;
}

/** What is filled in, but for the settings of every tab unless those are asked for. @type {(form: HTMLElement) => Settings} */
export const settingsOf = (form) => Object.fromEntries(controlsOf(form).flatMap((control) => {
  const text = control.value.trim();
  if ((form !== reading && reading.contains(control)) || (isTick(control) ? !control.checked : !text)) return [];
  return [[control.name, isTick(control) && text === "on" ? true : "length" in control.dataset ? lengthOf(text) : text]];
}));

/** @type {(form: ParentNode, settings: Settings) => void} */
export function fillIn(form, settings) {
  for (const [name, value] of Object.entries(settings)) {
    const control = controlOf(form, name);
    if (control) Object.assign(control, value === true ? { checked: true } : { value });
  }
}

/**
 * A button for each option that some messages name and that is not taken yet. It sets the option and tries again or,
 * if the message gives no value, goes to its control.
 * @param {string[]} messages
 * @param {HTMLElement[]} forms where to look for the controls
 * @param {() => void} retry
 * @param {(control: Control) => void} reveal
 */
export function choicesIn(messages, forms, retry, reveal) {
  /** @type {Map<Control, HTMLElement>} */
  const choices = new Map();
  for (const [, name, word = ""] of messages.join("\n").matchAll(/(?<![\w-])--([a-z-]+)(?: (-?\w+(?:[.,]-?\w+)*))?/g)) {
    const control = forms.map((form) => controlOf(form, name)).find(Boolean);
    if (!control || choices.has(control)) continue;
    const isValue = control instanceof HTMLSelectElement ? word && [...control.options].some(({ value }) => value === word) : /^-?\d/.test(word);
    const take = (/** @type {object} */ change) => () => {
      Object.assign(control, change);
      retry();
    };
    if (isTick(control)) {
      if (!control.checked) choices.set(control, button(labelOf(control), take({ checked: true })));
    } else if (isValue && control.value !== word) {
      // A bare length in a message is in mesh units, which the command also takes for centimetres.
      const value = "length" in control.dataset && /^[\d.]+$/.test(word) ? `${Number(word) / units.scale}` : word;
      choices.set(control, button(`${labelOf(control)}: ${value}`, take({ value })));
    } else {
      choices.set(control, button(`${labelOf(control)}…`, () => reveal(control)));
    }
  }
  return [...choices.values()];
}

for (const place of document.querySelectorAll("[data-writing]")) place.append(byId("writing", HTMLTemplateElement).content.cloneNode(true));
