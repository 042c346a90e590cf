// The pieces in which the page gives a result. Text from a file only ever becomes a text node.
import { byId, make, withCode } from "../../../report/view/page/words.js";

/** @typedef {"sound" | "error" | "warning" | "note"} Tone */

/** Says it to a screen reader. @param {string} text */
export function announce(text) {
  byId("announcement", HTMLElement).textContent = text;
}

/** @type {(text: string, action: () => void, attributes?: Record<string, string>) => HTMLElement} */
export const button = (text, action, attributes = {}) => Object.assign(make("button", { type: "button", ...attributes }, text), { onclick: action });

/** @type {(tone: Tone, title: string, sentences: string[], ...rows: HTMLElement[][]) => HTMLElement} */
export function card(tone, title, sentences, ...rows) {
  announce([title, ...sentences].join(". "));
  return make("div", { class: `card ${tone}` }, make("b", {}, title), ...sentences.map((sentence) => make("p", {}, ...withCode(sentence))),
    ...rows.map((row) => make("div", { class: "choices" }, ...row)));
}

export const nameOf = (/** @type {string} */ path) => path.slice(path.lastIndexOf("/") + 1);

/** @type {(path: string, blob: Blob) => void} */
export function download(path, blob) {
  // With no type, a browser might guess one and add its extension to the name.
  const url = URL.createObjectURL(new Blob([blob], { type: "application/octet-stream" }));
  make("a", { href: url, download: nameOf(path) }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60000);
}

/** @param {Map<string, Blob>} files */
export const downloadButtons = (files) => [...files].map(([path, blob]) => button(`Download ${nameOf(path)}`, () => download(path, blob), { class: "primary" }));

/** Text to copy. @type {(title: string, text: string) => HTMLElement} */
export function snippet(title, text) {
  const code = make("pre", {}, text);
  const copy = button("Copy", async () => {
    // A page that is not served securely has no clipboard, and the text is then left selected.
    getSelection()?.selectAllChildren(code);
    await navigator.clipboard?.writeText(text).then(() => { copy.textContent = "Copied"; }, () => {});
  });
  return make("div", { class: "snippet" }, make("div", {}, title, copy), code);
}

/** Double quotes serve in the shells of Windows too. A name that a shell would expand inside them gets single ones. @param {string} word */
function quoted(word) {
  if (/^[\w./=:+-]+$/.test(word)) return word;
  return /[$`"\\!%\p{Cc}]/u.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

/** @param {string[]} args */
export const commandSnippet = (args) => snippet("The command that does the same", ["navcheck", ...args.map(quoted)].join(" "));
