// The list of findings, and its filter.
import { data, ruleOf } from "./data.js";
import { map, repaint } from "./map.js";
import { islandName, islandOf } from "./mesh.js";
import { showFinding } from "./view.js";
import { byId, counted, make, pointText, swatch, withCode } from "./words.js";
/** @import {Finding} from "./data.js" */

export const list = byId("findings", HTMLOListElement);
export const filterBox = byId("filter", HTMLInputElement);
export const ruleMenu = byId("rule", HTMLSelectElement);

const placeOf = (/** @type {Finding} */ { line, part, offset }) =>
  (line ? `line ${line}` : part ?? (offset === undefined ? "" : `byte ${offset}`));

/** @type {(finding: Finding, index: number) => HTMLElement} */
function rowOf(finding, index) {
  const [island, { remedy }] = [islandOf(finding), finding.remedy ? { remedy: finding.remedy } : ruleOf(finding)];
  const name = island < 0 ? [finding.rule] : [swatch(data.islandColours[island]), islandName(island)];
  const facts = [finding.position && `at ${pointText(finding.position)}`, finding.detail].filter(Boolean).join("\n");
  const row = make("li", { class: finding.severity, id: `finding-${index}`, role: "option", "aria-selected": "false" },
    make("small", {}, placeOf(finding)), make("b", {}, ...name), " ", make("span", { class: "severity" }, finding.severity),
    make("div", {}, finding.message), make("div", { class: "more" }, facts, make("p", {}, ...withCode(remedy))));
  row.onclick = () => select(index);
  return row;
}

/** Rows are made as they are needed. @param {number} count */
export function listUpTo(count) {
  for (let index = list.children.length; index < Math.min(count, map.listed.length); index++) list.append(rowOf(map.listed[index], index));
}

/** @param {number} index in the list, or -1 for none */
export function select(index) {
  listUpTo(index + 50);
  const row = list.children[index];
  list.querySelector('[aria-selected="true"]')?.setAttribute("aria-selected", "false");
  list.setAttribute("aria-activedescendant", row?.id ?? "");
  row?.setAttribute("aria-selected", "true");
  row?.scrollIntoView({ block: "nearest" });
  showFinding(map.listed[index] ?? null);
}

/** @param {number} steps down the list. It stops at either end */
export function selectNext(steps) {
  const index = map.selected ? map.listed.indexOf(map.selected) : -1;
  select(Math.min(map.listed.length - 1, Math.max(0, index + steps)));
}

/** @param {Finding} finding */
function searchTextOf(finding) {
  const numbers = Object.entries({ face: finding.face, vertex: finding.vertex, polygon: finding.polygon })
    .filter(([, number]) => number !== undefined).flat();
  const island = islandOf(finding) < 0 ? "" : islandName(islandOf(finding));
  return [placeOf(finding), finding.severity, finding.rule, island, finding.message, ...numbers].join(" ").toLowerCase();
}

/** Each word must be there. A number matches only that whole number, and "line 26" only that line. @param {string} query */
function testsOf(query) {
  const terms = query.toLowerCase().match(/\b(?:line|face|vertex|island|polygon|byte)\s+\d+(?!\S)|\S+/g) ?? [];
  return terms.map((term) => {
    const whole = /^(\w+\s+)?\d+$/.test(term) ? new RegExp(`(?<![\\w.])${term.replace(/\s+/, " ")}(?!\\.?\\d)`) : null;
    return (/** @type {string} */ text) => whole?.test(text) ?? text.includes(term);
  });
}

export function filterFindings() {
  const [tests, rule, { selected }] = [testsOf(filterBox.value), ruleMenu.value, map];
  const matches = (/** @type {string} */ text) => tests.every((test) => test(text));
  const listed = data.findings.filter((finding) => (!rule || finding.rule === rule) && (!tests.length || matches(searchTextOf(finding))));
  repaint({ listed });
  list.replaceChildren();
  listUpTo(200);
  if (selected) select(listed.indexOf(selected));
  const all = counted(data.findings.length, "finding");
  byId("matches", HTMLElement).textContent = !data.findings.length ? "There are no findings."
    : listed.length === data.findings.length ? "" : listed.length ? `${listed.length} of ${all}` : `None of the ${all} matches.`;
}
