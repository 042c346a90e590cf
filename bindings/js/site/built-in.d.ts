// What build.js puts into the page's script.

export const version: string;
export const workerSource: string;
/** The files of `examples/` by their paths, in base64. */
export const exampleFiles: Record<string, string>;
