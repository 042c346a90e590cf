// The mesh as flat arrays. A corner whose vertex does not exist is NaN.
const data = JSON.parse(document.getElementById("data").textContent);
data.findings.forEach((finding, index) => { finding.ground = data.grounds[index]; });
const faceCount = data.islands.length;
const cornerX = Float64Array.from(data.corners, (vertex) => data.vertices[3 * vertex] ?? NaN);
const cornerY = Float64Array.from(data.corners, (vertex) => data.vertices[3 * vertex + 1] ?? NaN);
const cornerZ = Float64Array.from(data.corners, (vertex, edge) => data.cornerHeights[edge] ?? data.vertices[3 * vertex + 2] ?? NaN);
const [frameMin, frameMax] = data.frame;
const faceHeight = Float64Array.from(data.islands, (_, face) => (cornerZ[3 * face] + cornerZ[3 * face + 1] + cornerZ[3 * face + 2]) / 3 || 0);
const lowestFirst = Uint32Array.from(data.islands.keys()).sort((a, b) => faceHeight[a] - faceHeight[b]);

const nextEdge = (edge) => (edge % 3 === 2 ? edge - 2 : edge + 1);
const edgesOf = (face) => [3 * face, 3 * face + 1, 3 * face + 2];

// The points of a finding's face, edge or vertex.
function outlineOf(part) {
  if (part.vertex !== undefined) return [data.vertices.slice(3 * part.vertex, 3 * part.vertex + 2)];
  if (part.face === undefined) return [];
  const first = 3 * part.face + part.edge;
  const edges = part.edge === undefined ? edgesOf(part.face) : [first, nextEdge(first)];
  return edges.map((edge) => [cornerX[edge], cornerY[edge]]).filter(([x]) => !Number.isNaN(x));
}

// The external edges of the island that a face is in.
function wallsOfIsland(face) {
  const edges = [...data.neighbours.keys()].filter((edge) => data.neighbours[edge] < 0 && data.islands[Math.floor(edge / 3)] === data.islands[face]);
  return edges.map((edge) => ({ face: Math.floor(edge / 3), edge: edge % 3 }));
}

// The highest face at a point that is not above the ceiling, or -1.
function faceAt(x, y, ceiling) {
  const side = (a, b) => (cornerX[b] - cornerX[a]) * (y - cornerY[a]) - (cornerY[b] - cornerY[a]) * (x - cornerX[a]);
  let found = -1;
  for (let face = 0, a = 0; face < faceCount; face++, a += 3) {
    const first = side(a, a + 1);
    if (first * side(a + 1, a + 2) > 0 && first * side(a + 2, a) > 0 && faceHeight[face] <= ceiling &&
        (found < 0 || faceHeight[face] >= faceHeight[found])) found = face;
  }
  return found;
}

function describeFace(face) {
  const source = data.sources[face];
  const neighbours = edgesOf(face).map((edge) => (data.neighbours[edge] < 0 ? "wall" : data.neighbours[edge]));
  return [
    `face ${face}, ${typeof source === "number" ? "line " : ""}${source}`,
    ...edgesOf(face).map((edge) => `vertex ${data.corners[edge]} (${cornerX[edge]}, ${cornerY[edge]}, ${+cornerZ[edge].toFixed(2)})`),
    `neighbours: ${neighbours.join(", ")}`,
    `island ${data.islands[face]}, surface type ${data.surfaces[face] ?? "none"}`,
  ].join("\n");
}
