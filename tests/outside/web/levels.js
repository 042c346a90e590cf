// Seeded floors as glTF, with the damage that exporters and editors do.

export function random(seed) {
  let state = Math.imul(seed + 1, 2654435761);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return ((state ^ (state >>> 15)) >>> 0) / 2 ** 32;
  };
}

/** Rooms of 2 m with gaps among them. An odd seed is turned, uneven and hilly. Every face has its own corners. */
export function floor(seed, next) {
  const size = 5;
  const odd = seed % 2;
  const angle = odd * next() * 6;
  const corners = Array.from({ length: (size + 1) ** 2 }, (_, at) => {
    const x = 2 * (at % (size + 1)) + odd * next() * 0.6;
    const z = 2 * Math.floor(at / (size + 1)) + odd * next() * 0.6;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return [x * cos - z * sin + 1, odd * next() * 0.4, x * sin + z * cos + 1].map(Math.fround);
  });
  const faces = [];
  for (let room = 0; room < size * size; ++room) {
    const a = room + Math.floor(room / size);
    if (next() > 0.25) {
      faces.push([a, a + size + 1, a + size + 2], [a, a + size + 2, a + 1]);
    }
  }
  return { faces: faces.map((face) => face.map((at) => [...corners[at]])) };
}

export const middle = (points) => [0, 1, 2].map((axis) => points.reduce((sum, at) => sum + at[axis], 0) / points.length);

function nextFloat(value) {
  const float = Float32Array.of(value);
  new Int32Array(float.buffer)[0] += value === 0 ? 1 : -1;
  return float[0];
}

const some = (level, next) => level.faces.filter((_, index) => index === 0 || next() < 0.3);

export const damages = {
  none() {},
  "a seam of other floats": (level, next) => some(level, next).forEach(([at]) => (at[0] = nextFloat(at[0]))),
  "a crack": (level, next) => some(level, next).forEach(([at]) => (at[2] += 0.002)),
  "a step": (level, next) => some(level, next).forEach(([at]) => (at[1] += 0.00005)),
  "reversed faces": (level, next) => some(level, next).forEach((face) => face.reverse()),
  "every face reversed": (level) => level.faces.forEach((face) => face.reverse()),
  "doubled faces": (level, next) => level.faces.push(...some(level, next)),
  "two-sided faces": (level, next) => level.faces.push(...some(level, next).map(([a, b, c]) => [c, b, a])),
  "collapsed faces": (level, next) => level.faces.unshift(...some(level, next).map(([a, b]) => [a, b, b])),
  "faces in a line": (level, next) => level.faces.unshift(...some(level, next).map(([a, b]) => [a, middle([a, b]), b])),
  "split edges": (level, next) => {
    for (const face of some(level, next)) {
      const half = middle(face.slice(0, 2));
      level.faces.push([half, face[1], face[2]]);
      face[1] = half;
    }
  },
  "a new order": (level, next) => {
    level.faces = level.faces.map((face) => [next(), face]).sort(([a], [b]) => a - b).map(([, face]) => face);
  },
  interleaved: (level) => (level.isInterleaved = true),
  strips: (level) => (level.isStrip = true),
  sparse: (level) => (level.isSparse = true),
  "another mesh first": (level) => (level.hasMeshBefore = true),
  "a moved node": (level) => (level.move = [30, 0, 0]),
};

export function glb({ faces, isInterleaved, isStrip, isSparse, hasMeshBefore, move = [0, 0, 0] }) {
  const file = { asset: { version: "2.0" }, scene: 0, accessors: [], bufferViews: [] };
  let bytes = Buffer.alloc(0);
  const view = (numbers, more) => {
    file.bufferViews.push({ buffer: 0, byteOffset: bytes.length, byteLength: numbers.byteLength, ...more });
    bytes = Buffer.concat([bytes, Buffer.from(numbers.buffer)]);
    return file.bufferViews.length - 1;
  };
  const vectors = (count, more) => file.accessors.push({ componentType: 5126, type: "VEC3", count, ...more }) - 1;
  // A strip is stitched from its triangles by repeating their ends.
  const listed = isStrip ? faces.flatMap(([a, b, c]) => [a, b, c, c, c, c]).flatMap((at, k) => (k % 6 ? [at] : [at, at, at])) : faces.flat();
  const points = listed.map((at) => at.map((value, axis) => value - move[axis]));
  const attributes = {};
  if (isInterleaved) {
    const bufferView = view(Float32Array.from(points.flatMap((at) => [...at, 0, 1, 0])), { byteStride: 24 });
    attributes.POSITION = vectors(points.length, { bufferView });
    attributes.NORMAL = vectors(points.length, { bufferView, byteOffset: 12 });
  } else if (isSparse) {
    const indices = { bufferView: view(Uint32Array.from(points.keys())), componentType: 5125 };
    const values = { bufferView: view(Float32Array.from(points.flat())) };
    attributes.POSITION = vectors(points.length, { sparse: { count: points.length, indices, values } });
  } else {
    attributes.POSITION = vectors(points.length, { bufferView: view(Float32Array.from(points.flat())) });
  }
  file.meshes = [{ primitives: [{ attributes, mode: isStrip ? 5 : 4 }] }];
  if (hasMeshBefore) {
    const POSITION = vectors(3, { bufferView: view(Float32Array.of(90, 0, 0, 90, 0, 1, 91, 0, 0)) });
    file.meshes.unshift({ primitives: [{ attributes: { POSITION } }] });
  }
  file.nodes = [{ mesh: file.meshes.length - 1, translation: move }];
  file.scenes = [{ nodes: [0] }];
  file.buffers = [{ byteLength: bytes.length }];
  const text = JSON.stringify(file);
  const json = Buffer.from(text.padEnd(Math.ceil(text.length / 4) * 4));
  const words = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer);
  const chunks = Buffer.concat([words(json.length, 0x4e4f534a), json, words(bytes.length, 0x4e4942), bytes]);
  return Buffer.concat([Buffer.from("glTF"), words(2, chunks.length + 12), chunks]);
}
