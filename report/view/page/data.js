// What draw_html.cpp writes into the page. Findings and routes have the fields of the JSON report.

/** @typedef {number[]} Point x, y and z, in mesh units */
/** @typedef {{face?: number, edge?: number, vertex?: number}} Part */
/** @typedef {{from: Point, to: Point, length: number, rise: number}} Gap */
/** @typedef {"error" | "warning" | "note"} Severity */
/**
 * @typedef {Part & {rule: string, severity: Severity, message: string, detail?: string, related?: Part[],
 *   position?: Point, gap?: Gap, area?: number, width?: number, line?: number, offset?: number, part?: string,
 *   polygon?: number, remedy?: string, ground: Point[][], edges: Point[][]}} Finding
 */
/**
 * @typedef {{start?: Point, goal?: Point, start_name?: string, goal_name?: string, radius: number, points?: Point[],
 *   width?: number, narrowest?: Point[], gap?: Gap, approach?: Point[], barred_by?: {position: Point},
 *   breaks?: string}} Route
 */
/** @typedef {{label: string, colour: string, tile: number, pattern: string, ink: string, isGone: boolean}} Fill as GroundStyle in scene.hpp */
/** @typedef {{rule: string, severity: Severity, count: number, fill?: Fill, remedy: string}} Rule */
/**
 * @typedef {object} Units how mesh units become those that are shown
 * @property {string} symbol empty for mesh units
 * @property {number} scale mesh units to one that is shown
 * @property {Point} offset
 * @property {Point[]} axes where each axis of the mesh points
 * @property {number} dimensions
 * @property {number} turn the share of a full turn by which the plan is turned, to look as it does in its editor
 */
/**
 * @typedef {object} Data
 * @property {string} title
 * @property {string} format as `--from` names it
 * @property {string} status
 * @property {string[]} errorsOff the errors that were not looked for
 * @property {string} colouring
 * @property {string} size such as "12 faces"
 * @property {boolean} hasPolygons it is an engine's file, whose owner knows its polygons and not our faces
 * @property {Units} units
 * @property {Point[]} frame the lowest and the highest corner of what to show at first
 * @property {(number | null)[]} vertices x, y and z of each
 * @property {number[]} corners for each edge, the vertex at its start. Face f has the edges 3f, 3f + 1 and 3f + 2
 * @property {(number | null)[]} cornerHeights
 * @property {string} barredColour that of the islands which the agent does not use
 * @property {number[]} neighbours for each edge, the face across it, or -1
 * @property {[number, number][]} broken edges whose connection does not hold, each with the face that it was meant for
 * @property {(number | null)[]} surfaces
 * @property {string[]} surfaceNames by the number of the type; empty where it has none
 * @property {string[]} agentTypes those of Unity's that have ground
 * @property {number[]} islands for each face
 * @property {string[]} islandColours
 * @property {number[]} islandOrder the main island, and then the others from the largest down
 * @property {Point[][]} links the start and end of each off-mesh connection
 * @property {(number | string)[]} sources for each face, its line or its name in the file
 * @property {Finding[]} findings
 * @property {Point[][][]} grounds for each finding, the polygons that it fills
 * @property {Point[][][]} edges for each finding, the ends of the edge that it is about, and then of others that are involved
 * @property {Route[]} routes
 * @property {string[]} routeTexts
 * @property {string[]} hints
 * @property {Rule[]} counts
 */

/** The scene that is shown. @type {Data} */
export let data;
/** @type {Map<string, Rule>} */
let rulesByName;

/** @param {Data} scene */
export function takeData(scene) {
  data = scene;
  data.findings.forEach((finding, index) => Object.assign(finding, { ground: data.grounds[index] ?? [], edges: data.edges[index] ?? [] }));
  rulesByName = new Map(data.counts.map((entry) => [entry.rule, entry]));
}

export const ruleOf = (/** @type {Finding} */ finding) => /** @type {Rule} */ (rulesByName.get(finding.rule));
