// What the WebAssembly asks of JavaScript, as a library for Emscripten. `Module.host` is given by the caller.
/* global addToLibrary, Module, UTF8ToString */
addToLibrary({
  navcheck_host_is_windows: () => Module["host"].isWindows,

  navcheck_host_listens: () => Boolean(Module["host"].onProgress),

  navcheck_host_progress__sig: "vpppppd",
  navcheck_host_progress__deps: ["$UTF8ToString"],
  navcheck_host_progress: (file, done, total, doing, length, share) =>
    Module["host"].onProgress({ file: UTF8ToString(file), done, total, doing: UTF8ToString(doing, length), share: share < 0 ? null : share }),

  navcheck_host_sleep: (milliseconds) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds),
});
