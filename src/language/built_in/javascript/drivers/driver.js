// Reads a case's arguments from stdin, and keeps the real stdout for the result alone.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const vm = require("node:vm");
const { createRequire } = require("node:module");

const FUNCTION = "{function}";
const SOURCE = "{source}";

const ADVICE = "use numbers, booleans, strings, and arrays of them";
const STRING_OR_LONG_INTEGER = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.eE+-])-?\d{16,}(?![\d.eE])/g;
const { writeSync } = fs;

/** @type {(descriptor: number, text: string) => void} */
function writeAll(descriptor, text) {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length; ) {
    try {
      done += writeSync(descriptor, bytes, done);
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EAGAIN") throw error;
    }
  }
}

/** @type {(message: string) => never} */
const fault = (message) => {
  writeAll(2, `\njudge driver: ${message}\n`);
  process.exit(86);
};

/** Node cannot move a descriptor, so each way to stdout is turned aside. */
function divertStdout() {
  Object.defineProperty(process, "stdout", { get: () => process.stderr });
  for (const name of ["write", "writeSync", "writev", "writevSync", "writeFile", "writeFileSync", "openSync", "open"]) {
    const original = Reflect.get(fs, name);
    /** @type {(target: unknown, ...rest: unknown[]) => unknown} */
    const diverted = (target, ...rest) =>
      original(target === 1 ? 2 : target === "/dev/stdout" ? "/dev/stderr" : target, ...rest);
    Reflect.set(fs, name, diverted);
  }
}

/**
 * Takes from `quoted`, where long integers were read as strings, those that `plain` has rounded.
 * @type {(plain: any, quoted: any) => unknown}
 */
function withBigInts(plain, quoted) {
  if (typeof plain === "number" && typeof quoted === "string" && !Number.isSafeInteger(plain)) return BigInt(quoted);
  if (typeof plain === "object" && plain !== null) {
    for (const key of Array.isArray(plain) ? plain.keys() : Object.keys(plain)) {
      plain[key] = withBigInts(plain[key], quoted[key]);
    }
  }
  return plain;
}

/** @type {(line: string, index: number) => unknown} */
function parseArgument(line, index) {
  try {
    const value = JSON.parse(line.trimEnd());
    if (!/\d{16}/.test(line)) return value;
    const quoted = line.replace(STRING_OR_LONG_INTEGER, (token) => (token[0] === '"' ? token : `"${token}"`));
    return withBigInts(value, JSON.parse(quoted));
  } catch (error) {
    fault(`argument ${index + 1} of ${FUNCTION}: expected JSON: ${/** @type {Error} */ (error).message}`);
  }
}

/** @returns {unknown[]} */
function readArguments() {
  const input = fs.readFileSync(0);
  const text = input.toString();
  if (text.includes("\uFFFD") && !Buffer.from(text).equals(input)) fault("the input is not UTF-8");
  return text.split("\n").filter((line) => line.trim()).map(parseArgument);
}

/**
 * Runs the file, and gives the places where the function may be.
 * @type {(text: string) => Promise<any[]>}
 */
async function load(text) {
  const names = [FUNCTION, "Solution"].map((name) => `${name}: typeof ${name} === "function" && ${name}`);
  const parameters = ["exports", "require", "module", "__filename", "__dirname"];
  try {
    // Alone first, so that a syntax error cannot point into the line added below.
    vm.compileFunction(text, parameters, { filename: SOURCE });
  } catch (error) {
    if (!/^\s*(import|export)\b/m.test(text)) throw error;
    const exported = await import(require("node:url").pathToFileURL(SOURCE).href);
    return [exported, { [exported.default?.name]: exported.default }];
  }
  const run = vm.compileFunction(`${text}\n;return { ${names} };`, parameters, { filename: SOURCE });
  const own = { exports: {} };
  const declared = run.call(own.exports, own.exports, createRequire(SOURCE), own, SOURCE, path.dirname(SOURCE));
  return [declared, own.exports];
}

/** @type {(scopes: any[]) => [unknown, Function]} */
function find(scopes) {
  for (const scope of scopes) {
    const Solution = scope?.Solution;
    const instance = Solution?.prototype && !Solution[FUNCTION] ? new Solution() : undefined;
    for (const owner of [instance, Solution, scope]) {
      if (typeof owner?.[FUNCTION] === "function") return [owner, owner[FUNCTION]];
    }
  }
  fault(`the file defines no function \`${FUNCTION}\`, free or in class Solution`);
}

/** @type {(solution: Function, given: number) => void} */
function checkCount(solution, given) {
  const count = solution.length;
  // `length` leaves out defaults and rest parameters.
  const takesMore = /^[^)]*(=(?!>)|\.\.\.)|\barguments\b/.test(String(solution).split("=>")[0]);
  if (given < count || (given > count && !takesMore)) {
    const noun = count === 1 ? "argument" : "arguments";
    fault(`${FUNCTION} takes ${count} ${noun}, but the input has ${given} (one JSON value a line)`);
  }
}

/** @type {(value: any) => string} */
function toJson(value) {
  if (value === undefined || value === null) return "null";
  if (typeof value === "string") return JSON.stringify(value);
  // NaN and Infinity stay as they are, so that they match nothing.
  if (["number", "bigint", "boolean"].includes(typeof value)) return String(value);
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    const items = Array.isArray(value) ? value : Array.from(/** @type {any} */ (value));
    if (items.every(Number.isFinite)) return JSON.stringify(items);
    return `[${Array.from(items, toJson).join(",")}]`;
  }
  if (![null, Object.prototype].includes(Object.getPrototypeOf(value))) {
    fault(`cannot return a value of type ${value.constructor?.name}; ${ADVICE}`);
  }
  return `{${Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}:${toJson(item)}`)}}`;
}

/**
 * The JSDoc comment before the function, in which LeetCode gives the types.
 * @type {(text: string) => string}
 */
function documentation(text) {
  const comments = text.matchAll(/\/\*\*([^]*?)\*\/\s*(?:(?:var|let|const|function|static|async|export)\s+)*([\w$]*)/g);
  return [...comments].find((comment) => comment[2] === FUNCTION)?.[1] ?? "";
}

async function main() {
  divertStdout();
  const values = readArguments();
  const text = fs.readFileSync(path.join(__dirname, "solution.txt"), "utf8");
  const [owner, solution] = find(await load(text));
  const types = documentation(text);
  const node = /\{(ListNode|TreeNode)/.exec(types);
  if (node) fault(`cannot pass or return a ${node[1]}; ${ADVICE}`);
  checkCount(solution, values.length);
  const result = await solution.apply(owner, values);
  const inPlace = /@returns? \{void\}/.test(types) && Array.isArray(values[0]);
  writeAll(1, `${toJson(inPlace ? values[0] : result)}\n`);
}

main().catch((error) => {
  const lines = error instanceof Error ? String(error.stack).split("\n") : [`Uncaught ${String(error)}`];
  const own = lines.filter((line) => !line.includes(__filename) && !/^\s+at .*\bnode:/.test(line));
  writeAll(2, `${own.join("\n")}\n`);
  process.exit(1);
});
