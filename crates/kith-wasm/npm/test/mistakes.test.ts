import assert from "node:assert/strict";
import { test } from "node:test";
import { type ErrorKind, Society } from "kith-engine";
import { assertFails, pair, run } from "./support.js";

/** Calls a method as plain JavaScript may, with anything. */
function call(society: Society, method: keyof Society, values: unknown[]): unknown {
  return Reflect.apply(Reflect.get(society, method) as () => unknown, society, values);
}

const circular: Record<string, unknown> = {};
circular.self = circular;

const MISTAKES: [keyof Society, unknown[], ErrorKind, RegExp][] = [
  ["spawn", [], "argument", /^`name` must be text, but is undefined$/],
  ["spawn", ["\ud800"], "argument", /surrogate/],
  ["spawn", ["Cael", 3], "argument", /`start` must be an object, but is 3/],
  ["spawn", ["Cael", { x: 1, y: 2 }], "request", /no field `x`/],
  ["spawn", ["Cael", { place: { x: 1.5, y: 0 } }], "argument", /`place.x` must be a whole number .* is 1.5/],
  ["spawn", ["Cael", { place: { x: 1 } }], "argument", /`place.y`.* undefined/],
  ["spawn", ["Cael", { place: { x: 1, y: 1, zon: 2 } }], "request", /did you mean `zone`/],
  ["spawn", ["Cael", { attributes: { social: NaN } }], "argument", /`attributes.social` .* NaN/],
  ["spawn", ["Cael", { attributes: new Map([["social", 1]]) }], "argument", /`attributes` .* Map/],
  ["remove", [9], "unknown_character", /#9/],
  ["remove", [2 ** 32 + 1], "unknown_character", /#4294967297/],
  ["moveAll", [[1, 2], [5, 5], [5]], "argument", /`y.length` must be that of `ids`, 2, but is 1/],
  ["moveAll", [[1], [5], [5], []], "argument", /`zones.length`/],
  [
    "moveAll",
    [
      [1, 2],
      [5, NaN],
      [5, 5],
    ],
    "argument",
    /`x\[1\]` .* NaN/,
  ],
  ["moveAll", [[1], Float32Array.of(0.5), [5]], "argument", /`x\[0\]` .* 0.5/],
  ["moveAll", [[1], Uint32Array.of(2 ** 31), [5]], "argument", /`x\[0\]` .* 2147483648/],
  ["moveAll", [[1], [5], [5], Int32Array.of(-1)], "argument", /`zones\[0\]` .* -1/],
  ["moveAll", [Uint32Array.of(1, 0), [5, 5], [5, 5]], "unknown_character", /#0/],
  ["moveAll", [Uint32Array.of(1, 9), [5, 5], [5, 5]], "unknown_character", /#9/],
  ["moveAll", [new Set([1]), [5], [5]], "argument", /`ids` .* Set/],
  [
    "moveAll",
    [
      [1, 9],
      [5, 5],
      [5, 5],
    ],
    "unknown_character",
    /#9/,
  ],
  ["setActivity", [1, "workign"], "unknown_name", /working/],
  ["setActivity", [1, null], "argument", /`activity` .* null/],
  ["tick", [100], "argument", /once for each tick/],
  ["get", [[1, 2, 3], "strength"], "argument", /`subject` .* an array of 3/],
  ["get", [1, ""], "unknown_name", /``/],
  ["set", [1, "social", "0.5"], "argument", /`value` .* the text "0.5"/],
  ["set", [1, "social", Infinity], "argument", /`value` .* Infinity/],
  ["set", [1, "social", 7], "rejected", /social/],
  ["fire", ["revel", 1, 2], "argument", /`characters` must be an array/],
  ["drainEvents", [-1], "argument", /`most` .* -1/],
  ["load", ["save"], "argument", /`save` must be a Uint8Array/],
  ["load", [new Uint8Array()], "save", /./],
  ["load", [pair().save().slice(0, -1)], "save", /./],
  ["reload", [], "argument", /`rules` .* undefined/],
  ["reload", [{ pack: "lifesim" }], "request", /`rules.pack` must be {"builtin"/],
  ["reload", [{ pack: { folder: "rules" } }], "request", /`rules.pack` .* `readPack`/],
  ["reload", [Promise.resolve({})], "argument", /Promise/],
  ["request", ["bnods"], "request", /did you mean `bonds`/],
  ["request", [{ request: "status" }], "argument", /`name` must be text/],
  ["request", ["give", { subject: 1, name: "grieving", ticks: NaN }], "argument", /`ticks` .* NaN/],
  ["request", ["bonds", { id: 1n }], "argument", /`id` .* BigInt/],
  ["request", ["keep_history", { of: [undefined] }], "argument", /`of\[0\]` .* undefined/],
  ["request", ["status", circular], "argument", /nested/],
  ["request", ["watch"], "request", /watchRules/],
  ["streamRecording", ["game.kith"], "argument", /`sink` must be an object/],
];

test("a mistake is named, and changes nothing", () => {
  const society = pair();
  const before = society.save();
  for (const [method, values, kind, message] of MISTAKES) {
    assertFails(() => call(society, method, values), kind, message);
    assert.deepEqual(society.save(), before, String(message));
  }
});

test("nothing but a whole number from 1 passes for an id", () => {
  const society = pair();
  for (const id of [NaN, -1, 0, 1.5, Infinity, 2 ** 53, "1", 1n, true, null, undefined, {}]) {
    const calls: [keyof Society, ...unknown[]][] = [
      ["remove", id],
      ["setActivity", id, "working"],
      ["moveAll", [id], [0], [0]],
      ["get", id, "social"],
      ["has", [1, id], "friend"],
      ["set", [id, 2], "strength", 1],
      ["fire", "revel", [1, id]],
    ];
    for (const [method, ...values] of calls)
      assertFails(() => call(society, method, values), "argument", /must be an id/);
  }
});

test("a seed is never rounded or wrapped", () => {
  for (const seed of [-1, 0.5, NaN, 2 ** 53, -1n, 2n ** 64n])
    assertFails(() => new Society({}, seed), "argument", /`seed`/);
});

test("a disposed society throws", () => {
  const society = pair();
  const save = society.save();
  {
    using same = society;
    same.get(1, "social");
  }
  society.dispose();
  assert(society.disposed);
  const calls: [keyof Society, ...unknown[]][] = [
    ["now"],
    ["tick"],
    ["spawn", "Cael"],
    ["get", 1, "social"],
    ["request", "status"],
    ["load", save],
    ["stopRecording"],
    ["streamRecording", { write: Boolean }],
  ];
  for (const [method, ...values] of calls) assertFails(() => call(society, method, values), "argument", /disposed/);
});

test("after a trap, every society throws", () => {
  const script = `
    import { Society } from "kith-engine";
    const [greedy, other] = [new Society(), new Society()];
    const calls = [() => { for (;;) greedy.spawn("Aelin"); }, () => greedy.tick(), () => other.tick(), () => new Society()];
    for (const call of calls) try { call(); } catch (error) { console.log(error.kind, error.cause instanceof Error); }
    greedy.dispose();`;
  const printed = run(process.execPath, ["--wasm-max-mem-pages=200", "--input-type=module", "--eval", script]);
  assert.equal(printed, "broken true\n".repeat(4));
});
