// Runs a CommonJS script again and again in one Node, each time with globals of its own.
// The script gets only the parts of Node that read input and print, and those that the driver of a function needs.
// Asking for any other ends the host.
"use strict";

const { Console } = require("console");
const fs = require("fs");
const path = require("path");
const readline = require("readline");
const { Writable } = require("stream");
const vm = require("vm");

const REQUESTS = 3;
const REPLIES = 4;
const GLOBALS = { Buffer, TextDecoder, TextEncoder, clearTimeout, performance, queueMicrotask, setImmediate, setTimeout };

const PARAMETERS = ["exports", "require", "module", "__filename", "__dirname"];

const source = fs.realpathSync(process.argv[2]);
const text = fs.readFileSync(source, "utf8").replace(/^\uFEFF?(#!.*)?/, "");
const script = new vm.Script(`(function (${PARAMETERS}) {${text}\n})`, {
  filename: source,
});

/**
 * It is set when the run ends. Nothing that the script prints afterwards gets out.
 * @type {number | undefined}
 */
let exitCode;

/** @type {<T extends object>(members: T) => T} */
function only(members) {
  return new Proxy(members, {
    get: (target, name) => (name in target || typeof name === "symbol" ? Reflect.get(target, name) : process.exit(1)),
    set: () => process.exit(1),
  });
}

/** @type {(descriptor: number, ...rest: unknown[]) => number} */
function writeSync(descriptor, ...rest) {
  if (exitCode !== undefined) throw new Error("the program has exited");
  if (descriptor !== 1 && descriptor !== 2) process.exit(1);
  return Reflect.apply(fs.writeSync, fs, [descriptor, ...rest]);
}

/** @type {(descriptor: number) => Writable} */
function outputStream(descriptor) {
  return new Writable({
    write(chunk, _, done) {
      if (exitCode === undefined) fs.writeFileSync(descriptor, chunk);
      done();
    },
  });
}

function newProcess() {
  /** @type {fs.ReadStream | undefined} */
  let stdin;
  return only({
    argv: [process.argv[0], source],
    env: { ...process.env },
    hrtime: process.hrtime,
    nextTick: process.nextTick,
    platform: process.platform,
    stdout: outputStream(1),
    stderr: outputStream(2),
    get stdin() {
      return (stdin ??= fs.createReadStream("", { fd: 0, autoClose: false }));
    },
    exit(code = 0) {
      exitCode ??= code;
      throw new Error("the program has exited");
    },
  });
}

function refuse() {
  process.exit(1);
}

/** The driver of a function replaces each way to write. */
function newFs() {
  const { existsSync, readFileSync, readSync } = fs;
  const members = { existsSync, readFileSync, readSync, writeSync };
  return new Proxy(members, { get: (target, name) => Reflect.get(target, name) ?? refuse });
}

/** @type {(context: vm.Context, main: object) => (name: string) => unknown} */
function newRequire(context, main) {
  /** @type {(code: string, parameters: string[]) => Function} */
  const compileFunction = (code, parameters) => vm.compileFunction(code, parameters, { parsingContext: context });
  class Module {
    exports = {};

    /** @type {(code: string, file: string) => unknown} */
    _compile(code, file) {
      return compileFunction(code, PARAMETERS).call(this.exports, this.exports, ownRequire, this, file, path.dirname(file));
    }
  }
  const modules = new Map(
    Object.entries({
      fs: newFs(),
      module: only({ Module, createRequire: () => ownRequire }),
      path: only({ dirname: path.dirname, join: path.join }),
      readline: only({ createInterface: readline.createInterface }),
      vm: only({ compileFunction }),
    }),
  );

  /** @type {(name: string) => unknown} */
  function ownRequire(name) {
    return modules.get(name.replace(/^node:/, "")) ?? refuse();
  }
  return Object.assign(ownRequire, { main });
}

function run() {
  const ownProcess = newProcess();
  /** @type {Console | undefined} */
  let console;
  const context = vm.createContext({
    ...GLOBALS,
    process: ownProcess,
    // Like Node's own, it takes the streams when it is first used. A driver has turned stdout aside by then.
    get console() {
      return (console ??= new Console(ownProcess.stdout, ownProcess.stderr));
    },
  });
  vm.runInContext("globalThis.global = globalThis", context);
  const main = { exports: {} };
  const ownRequire = newRequire(context, main);
  script.runInContext(context).call(main.exports, main.exports, ownRequire, main, source, path.dirname(source));
}

/** @type {(reply: string) => void} */
function replyAndWait(reply) {
  fs.writeSync(REPLIES, `${reply}\n`);
  if (fs.readSync(REQUESTS, Buffer.alloc(1), 0, 1, null) === 0) process.exit(0);
  exitCode = undefined;
  setImmediate(run);
}

process.on("uncaughtException", () => (exitCode ??= 1));
// A run is over when Node has nothing left to do.
process.on("beforeExit", () => replyAndWait(`${(exitCode ?? 0) & 255} 0 0 1`));
replyAndWait(String(process.pid));
