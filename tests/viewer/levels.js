// The levels that the viewer is tried on, each as arguments for navcheck.
import { inRepository, write } from "./browser.js";

export const courtyard = inRepository("examples/courtyard-faulty.xml");

/** Polygons in mesh units, counter-clockwise from above. */
export function levelOf(name, polygons) {
  const lines = polygons.flatMap((corners) =>
    [...corners.map((at) => `v ${at.join(" ")}`), `f ${corners.map((_, k) => k - corners.length).join(" ")}`]);
  return [write(name, lines.join("\n")), "--up", "z", "--scale", "1"];
}

export const room = (x0, y0, x1, y1, z = 0, zAtX1 = z) => [[x0, y0, z], [x1, y0, zAtX1], [x1, y1, zAtX1], [x0, y1, z]];

/** A cellar with a sliver in it, under two larger floors. */
export const tower = levelOf("tower.obj", [
  [[200, 200, 0], [800, 200, 0], [500, 201, 0]], [[200, 200, 0], [500, 201, 0], [500, 800, 0]], [[500, 201, 0], [800, 200, 0], [500, 800, 0]],
  room(-200, -200, 1200, 1200, 300), room(0, 0, 1000, 1000, 600),
]);

export function randomFrom(seed) {
  let state = seed;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** A jittered grid with holes, turned by an odd angle. */
export function roughFloor(random, z) {
  const [side, angle] = [12, 6 * random()];
  const corners = Array.from({ length: (side + 1) ** 2 }, (_, index) => {
    const [x, y] = [index % (side + 1), Math.floor(index / (side + 1))].map((cell) => 100 * (cell - side / 2) + 40 * random());
    return [Math.round(x * Math.cos(angle) - y * Math.sin(angle)), Math.round(x * Math.sin(angle) + y * Math.cos(angle)), z];
  });
  return corners.flatMap((_, index) => {
    const [column, row] = [index % (side + 1), Math.floor(index / (side + 1))];
    const isLeftOut = column === side || row === side || (column % 2 && row % 2 && random() < 0.3);
    return isLeftOut ? [] : [[0, 1, side + 2, side + 1].map((step) => corners[index + step])];
  });
}
