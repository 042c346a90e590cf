// The pointer and the keyboard. A control that has the focus keeps all of its own keys.
import { aimAt, pick } from "./inspect.js";
import { filterBox, list, select, selectNext } from "./list.js";
import { canvas, map, repaint } from "./map.js";
import { choosePeel, heightSlider, moveTo, orbitTo, pivotOnFloor, settle, showWhole, toggleTilt } from "./view.js";
import { byId } from "./words.js";

/** @type {{last: PointerEvent, orbits: boolean, travelled: number} | null} */
let drag = null;
/** @type {(turn: number, tilt: number) => void} */
const orbitBy = (turn, tilt) => orbitTo(map.camera.turn + turn, map.camera.tilt + tilt);

canvas.oncontextmenu = (event) => event.preventDefault();
canvas.onpointerdown = (event) => {
  // The left button pans the plan and orbits the tilted view. Shift, or another button, does the other.
  drag = { last: event, orbits: map.camera.tilt > 0 !== (event.shiftKey || event.button !== 0), travelled: 0 };
  canvas.setPointerCapture(event.pointerId);
  if (drag.orbits) pivotOnFloor();
};
canvas.onpointermove = (event) => {
  aimAt([event.offsetX, event.offsetY]);
  if (drag?.last.pointerId !== event.pointerId) return;
  const [x, y] = [event.clientX - drag.last.clientX, event.clientY - drag.last.clientY];
  drag.travelled += Math.hypot(x, y);
  drag.last = event;
  if (drag.travelled < 4) return;
  repaint({ isMoving: true });
  if (drag.orbits) orbitBy(-x / 150, -y / 150);
  else moveTo(map.camera.shifted(x, y));
};
canvas.onpointerup = canvas.onpointercancel = (event) => {
  aimAt([event.offsetX, event.offsetY]);
  if (map.isMoving) settle();
  else if (event.type === "pointerup" && event.button === 0) pick();
  drag = null;
};
canvas.onpointerleave = canvas.onblur = () => aimAt(null);
canvas.onfocus = () => canvas.matches(":focus-visible") && !drag && aimAt("middle");
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  moveTo(map.camera.zoomed(event.offsetX, event.offsetY, Math.exp(-event.deltaY / (event.deltaMode ? 15 : 400))));
}, { passive: false });

const zoomBy = (/** @type {number} */ factor) => () => moveTo(map.camera.zoomed(map.camera.width / 2, map.camera.height / 2, factor));

/** @type {(right: number, down: number) => (event: KeyboardEvent) => void} */
const steer = (right, down) => ({ shiftKey, repeat }) => {
  aimAt("middle");
  // One press moves the cross by less than a ring's width, so that it can be put on any.
  const step = repeat ? 36 : 12;
  if (!shiftKey) return moveTo(map.camera.shifted(-step * right, -step * down));
  pivotOnFloor();
  orbitBy((right * Math.PI) / 24, (down * Math.PI) / 24);
  settle();
};

/** @typedef {Record<string, ((event: KeyboardEvent) => void) | undefined>} Keys */
/** @type {Keys} */
const commonKeys = {
  "+": zoomBy(1.5), "=": zoomBy(1.5), "-": zoomBy(1 / 1.5), f: showWhole, t: toggleTilt,
  n: () => selectNext(1), p: () => selectNext(-1), escape: () => select(-1), "/": () => filterBox.focus(),
  "?": () => byId("help", HTMLDetailsElement).toggleAttribute("open"),
};
/** @type {Keys} */
const listKeys = {
  ...commonKeys, arrowdown: () => selectNext(1), arrowup: () => selectNext(-1),
  home: () => select(0), pagedown: () => selectNext(10), pageup: () => selectNext(-10), end: () => selectNext(Infinity),
};
/** @type {Keys} */
const mapKeys = {
  ...commonKeys, arrowleft: steer(-1, 0), arrowright: steer(1, 0), arrowup: steer(0, -1), arrowdown: steer(0, 1),
  pageup: () => choosePeel(heightSlider.valueAsNumber + 5), pagedown: () => choosePeel(heightSlider.valueAsNumber - 5), enter: pick,
};
/** @type {Keys} */
const filterKeys = { enter: () => { list.focus(); select(0); } };

byId("zoom-in", HTMLButtonElement).onclick = zoomBy(1.5);
byId("zoom-out", HTMLButtonElement).onclick = zoomBy(1 / 1.5);

document.onkeydown = (event) => {
  const { target } = event;
  if (!canvas.clientWidth || document.querySelector("dialog[open]")) return;
  const isFree = target instanceof HTMLButtonElement || (target instanceof HTMLElement && target.tagName === "SUMMARY");
  const keys = target === canvas ? mapKeys : target === filterBox ? filterKeys
    : target === list || target === document.body ? listKeys : isFree ? commonKeys : {};
  const action = keys[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action(event);
};
