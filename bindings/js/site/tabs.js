// The tabs of the verbs, and what they share: running one's form, and answering a refusal with the choices that lift it.
import { map, redraw } from "../../../report/view/page/map.js";
import { byId } from "../../../report/view/page/words.js";
import { button, card } from "./cards.js";
import { choicesIn, reading, settingsOf } from "./controls.js";
import { Stopped, cancel } from "./engine.js";
import { checkLevel, isChecked, level, reasonsOf, showAfterword, showCheckedVerdict, showScene } from "./level.js";
/** @import {Control} from "./controls.js" */
/** @import {Outcome} from "./engine.js" */

/** @typedef {"check" | "route" | "fix" | "convert" | "generate" | "compare"} VerbName */
/**
 * @typedef {object} Verb
 * @property {() => Promise<(() => void) | void>} run does what its form says, and gives what shows the outcome
 * @property {() => void} [enter] after its tab is opened
 */

/** @type {Map<VerbName, Verb>} */
const verbs = new Map();
/** What shows each tab's last outcome again. @type {Map<VerbName, () => void>} */
const lastShown = new Map();
/** @type {VerbName} */
let current = "check";
/** @type {unknown} */
let latestWork = null;
const tabs = [.../** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll("[data-verb]"))];
const verbOf = (/** @type {HTMLElement} */ tab) => /** @type {VerbName} */ (tab.dataset.verb);

export const formOf = (/** @type {VerbName} */ name) => byId(`${name}-form`, HTMLFormElement);
export const showResult = (/** @type {HTMLElement[]} */ ...cards) => byId("result", HTMLElement).replaceChildren(...cards);

/** Does some work that the user may cancel. @param {() => Promise<unknown>} work */
export async function attempt(work) {
  document.body.setAttribute("aria-busy", "true");
  latestWork = work;
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Stopped)) showResult(card("error", "That did not work", [error instanceof Error ? error.message : `${error}`]));
    else if (work === latestWork) showResult(card("warning", "Cancelled", [], [button("Start again", () => attempt(work))]));
  } finally {
    if (work === latestWork) document.body.setAttribute("aria-busy", "false");
  }
}
/** Shows the level as it was checked, under the open tab. */
export function showChecked() {
  const { checked } = level;
  showScene(checked?.scene ?? null);
  showCheckedVerdict();
  showAfterword(current === "check" ? checked : null);
  byId("hint-choices", HTMLElement).replaceChildren(...(checked?.scene ? choicesFor([...checked.scene.hints, checked.scene.agentTypes.length > 1 ? "--agent-type" : ""], "check") : []));
  if (!checked || checked.scene) return showResult();
  if (!checked.page) {
    const mayLackFiles = checked.file.findings.some(({ rule }) => rule !== "limit" && rule !== "unsupported");
    const offers = mayLackFiles ? [button("Add the files that it names…", () => byId("more-files", HTMLInputElement).click())] : [];
    return showResult(refusalCard("This file cannot be read", checked, "check", ...offers));
  }
  const counts = Object.entries(checked.file.counts ?? {}).map(([rule, count]) => `${rule}: ${count}`);
  showResult(card("warning", "This level is too large to draw in a browser", [`It has ${checked.file.faces?.toLocaleString("en")} faces. It was checked, and can be repaired and converted here.`, ...counts, ...reasonsOf(checked)]));
}

/** @param {VerbName} name */
export function openTab(name) {
  current = name;
  for (const tab of tabs) {
    const isOpen = verbOf(tab) === name;
    Object.assign(tab, { ariaSelected: `${isOpen}`, tabIndex: isOpen ? 0 : -1 });
    formOf(verbOf(tab)).hidden = !isOpen;
  }
  byId("panel", HTMLElement).ariaLabel = name;
  Object.assign(map, { onPick: null, pins: [] });
  showChecked();
  lastShown.get(name)?.();
  verbs.get(name)?.enter?.();
  if (level.checked?.scene) redraw();
}

/** Checks the level anew. What the other tabs found is then of another mesh. */
export async function recheck() {
  lastShown.clear();
  await checkLevel(settingsOf(formOf("check")));
}

/** Runs a tab's form, and shows what comes of it. @type {(name: VerbName) => Promise<void>} */
export const submit = (name) => attempt(async () => {
  if (name !== "check" && name !== "generate" && !isChecked()) await recheck();
  const showOutcome = await verbs.get(name)?.run();
  if (showOutcome) lastShown.set(name, showOutcome);
  else lastShown.delete(name);
  // The button that was pressed may go with the last result.
  const hadFocus = document.activeElement?.closest(".choices");
  openTab(name);
  byId("result", HTMLElement).firstElementChild?.scrollIntoView({ block: "nearest" });
  if (hadFocus) tabs.find((tab) => verbOf(tab) === name)?.focus({ preventScroll: true });
});

/** @param {Control} control */
function reveal(control) {
  if (reading.contains(control) && current !== "check") openTab("check");
  control.closest("details")?.setAttribute("open", "");
  control.focus();
}

/** @type {(messages: string[], name: VerbName) => HTMLElement[]} */
export function choicesFor(messages, name) {
  const generates = messages.some((message) => message.includes("--generate")) && !level.generating.generate;
  return [
    ...(generates ? [button("Generate the floor", () => submit("generate"), { class: "primary" })] : []),
    ...choicesIn(messages, [formOf(name), reading], () => submit(name), reveal),
  ];
}

/** @type {(title: string, outcome: Outcome, name: VerbName, ...more: HTMLElement[]) => HTMLElement} */
export function refusalCard(title, outcome, name, ...more) {
  const reasons = reasonsOf(outcome);
  const hints = (outcome.file.hints ?? []).map(({ message }) => message);
  return card("error", title, reasons, [...choicesFor([...reasons, ...hints], name), ...more]);
}

/** @type {(name: VerbName, verb: Verb) => void} */
export function addVerb(name, verb) {
  verbs.set(name, verb);
  formOf(name).onsubmit = (event) => {
    event.preventDefault();
    submit(name);
  };
}

/** Starts anew, for another level. */
export function clearTabs() {
  cancel();
  lastShown.clear();
  Object.assign(level, { checked: null, generating: {} });
  for (const tab of tabs) formOf(verbOf(tab)).reset();
  for (const details of byId("panel", HTMLElement).querySelectorAll("details")) details.open = false;
  openTab("check");
}

addVerb("check", { run: recheck });
tabs.forEach((tab, index) => {
  tab.onclick = () => openTab(verbOf(tab));
  tab.onkeydown = (event) => {
    const next = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    tabs.at(next)?.focus();
    tabs.at(next)?.click();
  };
});
byId("hints", HTMLElement).after(byId("workbench", HTMLElement));
byId("findings", HTMLElement).after(byId("afterword", HTMLElement));
