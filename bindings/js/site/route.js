// The tab Route: two clicks on the map, and the way between them or what stops it.
import { map, redraw } from "../../../report/view/page/map.js";
import { byId, shownPoint } from "../../../report/view/page/words.js";
import { card, snippet } from "./cards.js";
import { controlOf, settingsOf } from "./controls.js";
import { level, runVerb, sentenceOf, showAfterword, showCheckedVerdict, showScene, stem } from "./level.js";
import { addVerb, choicesFor, formOf, refusalCard, showResult, submit } from "./tabs.js";
/** @import {Point} from "../../../report/view/page/data.js" */
/** @import {Settings} from "./controls.js" */

const form = formOf("route");
const [start, goal] = ["start", "goal"].map((name) => /** @type {HTMLInputElement} */ (controlOf(form, name)));
/** The box that the next click fills. */
let next = start;

/** @param {HTMLInputElement} box */
function aimAt(box) {
  next = box;
  for (const end of [start, goal]) end.classList.toggle("is-next", end === box);
  byId("route-prompt", HTMLElement).textContent = `Click the ${box.name} on the map, or type its name or its coordinates.`;
}

/** @param {Point} at */
function pick(at) {
  next.value = shownPoint(at).join(",");
  if (next === goal ? start.value : map.pins[0]?.text === "goal") return void submit("route");
  map.pins = [{ at, text: next.name }];
  aimAt(next === start ? goal : start);
  redraw();
}

/** As navcheck.toml has it. A string of JSON is one of TOML too. @type {(settings: Settings, isOpen: boolean) => string} */
function requiredRoute({ reach, ...own }, isOpen) {
  const valueOf = (/** @type {string} */ name, /** @type {string} */ text) => {
    if (["start", "goal"].includes(name) && /^-?[\d.]+(\s*,\s*-?[\d.]+){1,2}$/.test(text)) return `[${text.split(",").map(Number).join(", ")}]`;
    return !["start", "goal"].includes(name) && /^\d+(\.\d+)?$/.test(text) ? text : JSON.stringify(text);
  };
  const linesOf = (/** @type {Settings} */ settings) => Object.entries(settings).map(([name, value]) => `${name} = ${value === true || valueOf(name, value)}`);
  /** @type {Settings} */
  const read = { ...settingsOf(byId("reading", HTMLElement)), ...level.generating, ...(reach ? { reach } : {}) };
  delete read["no-config"];
  const paths = `paths = [${JSON.stringify(level.path.replace(/[[*?]/g, "[$&]"))}]`;
  const override = Object.keys(read).length ? ["[[override]]", paths, ...linesOf(read), ""] : [];
  return ["version = 2", "", ...override, "[[route]]", paths, ...linesOf(own), ...(isOpen ? [] : ["# blocked = true, if it is meant to be shut"])].join("\n");
}

async function run() {
  const settings = settingsOf(form);
  const outcome = await runVerb("route", [level.path], settings, `${stem()}-route.html`);
  aimAt(start);
  const { routes = [], findings } = outcome.file;
  const isOpen = routes.every(({ status }) => status === "open");
  const [first] = routes;
  return () => {
    showAfterword(outcome, ...(first && settings.goal ? [snippet("To require it in every check, put this into navcheck.toml", requiredRoute(settings, isOpen))] : []));
    if (!first) return showResult(refusalCard("No route can be asked for", outcome, "route"));
    if (outcome.scene) showScene(outcome.scene);
    showCheckedVerdict();
    const title = routes.length > 1 ? `${routes.filter(({ status }) => status === "open").length} of ${routes.length} routes are open`
      : { "open": "The route is open", "too-narrow": "The way is too narrow", "blocked": "The route is blocked", "off-mesh": "An end is off the mesh", "too-far": "The engine gives up first" }[first.status];
    const said = routes.length === 1 ? outcome.scene?.routeTexts ?? findings.map(({ message }) => message) : [];
    const remedies = routes.flatMap(({ remedy }) => remedy ?? []).slice(0, 1);
    const answer = card(isOpen ? "sound" : "error", title, [...said.map((message) => sentenceOf({ message })), ...remedies],
      choicesFor([...findings.map(({ message }) => message), ...remedies], "route"));
    answer.classList.toggle("is-whole-answer", routes.length === 1);
    showResult(answer);
  };
}

function enter() {
  map.onPick = pick;
  aimAt(start.value && !goal.value ? goal : start);
}

addVerb("route", { run, enter });
for (const box of [start, goal]) Object.assign(box, { onclick: () => aimAt(box), oninput: enter });
