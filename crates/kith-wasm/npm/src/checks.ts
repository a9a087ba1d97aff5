// Checks the game's values. On their way into WebAssembly or JSON, wrong ones would silently turn into others.

import { KithError } from "./error.js";

/** The least and the greatest value of a whole number. */
type Range = readonly [min: number, max: number];

export const ID: Range = [1, Number.MAX_SAFE_INTEGER];
export const INT32: Range = [-(2 ** 31), 2 ** 31 - 1];
export const UINT32: Range = [0, 2 ** 32 - 1];

const MAX_QUOTED = 100;
/** Rust's limit, which also ends the walk of an object that holds itself. */
const MAX_NESTING = 16;

/** Such as `Map` or `Int32Array`. Unlike `instanceof`, this also knows the values of another frame or `vm` context. */
export function classOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

function shown(value: unknown): string {
  if (typeof value === "string") return `the text ${JSON.stringify(value.slice(0, MAX_QUOTED))}`;
  if (typeof value === "bigint") return `the BigInt ${String(value)}`;
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (typeof value !== "object" || value === null) return String(value);
  return classOf(value) === "Object" ? "an object" : `an object of the class ${classOf(value)}`;
}

export function mismatch(path: string, expected: string, value: unknown): KithError {
  return new KithError("argument", `\`${path}\` must be ${expected}, but is ${shown(value)}`);
}

function isWhole(value: unknown, range: Range): value is number {
  return typeof value === "number" && Number.isInteger(value) && value >= range[0] && value <= range[1];
}

export function whole(value: unknown, path: string, range: Range): number {
  if (isWhole(value, range)) return value;
  const expected = range === ID ? "an id, a whole number from 1" : `a whole number from ${range[0]} to ${range[1]}`;
  throw mismatch(path, expected, value);
}

export function finite(value: unknown, path: string): number {
  if (typeof value === "number" && Number.isFinite(value)) return value;
  throw mismatch(path, "a finite number", value);
}

export function text(value: unknown, path: string): string {
  if (typeof value !== "string") throw mismatch(path, "text", value);
  if (/\p{Surrogate}/u.test(value)) throw mismatch(path, "text with no half of a surrogate pair", value);
  return value;
}

export function object(value: unknown, path: string): Record<string, unknown> {
  if (classOf(value) !== "Object") throw mismatch(path, "an object", value);
  return value as Record<string, unknown>;
}

export function seed(value: unknown): bigint {
  if (isWhole(value, [0, Number.MAX_SAFE_INTEGER])) return BigInt(value);
  if (typeof value === "bigint" && value === BigInt.asUintN(64, value)) return value;
  throw mismatch("seed", "a whole number from 0 to 2 ** 53 - 1, or a BigInt of up to 64 bits", value);
}

export function bytes(value: unknown, path: string): Uint8Array {
  if (classOf(value) === "Uint8Array") return value as Uint8Array;
  if (classOf(value) === "ArrayBuffer") return new Uint8Array(value as ArrayBuffer);
  throw mismatch(path, "a Uint8Array or an ArrayBuffer", value);
}

/** The two ids that stand for a subject, with 0 for those that it lacks. */
export function subject(value: unknown): [number, number] {
  if (typeof value === "number") return [whole(value, "subject", ID), 0];
  if (!Array.isArray(value) || value.length > 2) {
    throw mismatch("subject", "an id, `[owner, other]` for a bond or `[]` for the world", value);
  }
  return [
    value.length > 0 ? whole(value[0], "subject[0]", ID) : 0,
    value.length > 1 ? whole(value[1], "subject[1]", ID) : 0,
  ];
}

/** A list of whole numbers as a typed array. */
export function wholes<T extends Float64Array | Int32Array | Uint32Array>(
  list: unknown,
  path: string,
  range: Range,
  Type: new (length: number) => T,
): T {
  if (!isList(list)) throw mismatch(path, "an array or a typed array", list);
  // Such an array can hold nothing out of range.
  if (range !== ID && list instanceof Type) return list;
  const checked = new Type(list.length);
  for (let index = 0; index < checked.length; index++) {
    const value = list[index];
    checked[index] = isWhole(value, range) ? value : whole(value, `${path}[${index}]`, range);
  }
  return checked;
}

/** A file's text if it is UTF-8. Otherwise its bytes stay, for the engine to decode. */
export function fileContents(file: Uint8Array): string | Uint8Array {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(file);
  } catch {
    return file;
  }
}

/** Unlike `JSON.stringify`, this refuses what JSON can't hold, and writes a typed array as a list. */
export function json(value: unknown, path: string, depth = 0): string {
  if (depth > MAX_NESTING) throw new KithError("argument", `\`${path}\` is nested more than ${MAX_NESTING} deep`);
  if (value === null || typeof value === "boolean") return String(value);
  if (typeof value === "number") return String(finite(value, path));
  if (typeof value === "string") return JSON.stringify(text(value, path));
  if (isList(value)) return `[${Array.from(value, (item, at) => json(item, `${path}[${at}]`, depth + 1)).join()}]`;
  if (classOf(value) !== "Object") throw mismatch(path, "a number, text, a boolean, an array or an object", value);
  if (/(^|\.)(pack|mods\[\d+\])$/.test(path) && "folder" in object(value, path)) {
    throw new KithError("request", `\`${path}\` can't be a folder in JavaScript; in Node, \`readPack\` reads one`);
  }
  const fields = Object.entries(object(value, path)).filter(([, field]) => field !== undefined);
  const written = fields.map(([key, field]) => {
    const isFile = path.endsWith(".files") && ["Uint8Array", "ArrayBuffer"].includes(classOf(field));
    const plain = isFile ? fileContents(bytes(field, key)) : field;
    return `${JSON.stringify(key)}:${json(plain, path === "" ? key : `${path}.${key}`, depth + 1)}`;
  });
  return `{${written.join()}}`;
}
