// Loaded before a JavaScript solution, so that Node behaves as on a contest site.
"use strict";

// Node queues what a full pipe does not take, so `process.exit()` would cut the output short,
// and the queue would count as the solution's memory.
for (const stream of [process.stdout, process.stderr]) {
  const pipe = Reflect.get(stream, "_handle");
  if (pipe && pipe.setBlocking) pipe.setBlocking(true);
}

// The usual way to read the input names a file that Windows lacks.
if (process.platform === "win32") {
  const fs = require("fs");
  for (const name of ["readFile", "readFileSync"]) {
    const original = Reflect.get(fs, name);
    /** @type {(file: unknown, ...rest: unknown[]) => unknown} */
    const redirected = (file, ...rest) => original(file === "/dev/stdin" ? 0 : file, ...rest);
    Reflect.set(fs, name, redirected);
  }
}
