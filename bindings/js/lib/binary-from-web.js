export async function compileBinary() {
  // A bundler sees this, and copies the file.
  const url = new URL("../native/navcheck.wasm", import.meta.url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: status ${response.status}`);
  // Compiling from the stream would fail on a server that does not know the type of a .wasm.
  return WebAssembly.compile(await response.arrayBuffer());
}
