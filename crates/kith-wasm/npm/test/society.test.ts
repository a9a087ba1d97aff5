import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { init, KithError, type Numbers, type Pack, Society } from "kith-engine";
import { assertFails, pair, play } from "./support.js";

function mod(rules: string): Pack {
  return { name: "mod", files: { "a.ron": rules } };
}

const GIFTS = mod(`(
  categories: {"gem": ["amber", "jade"]},
  attributes: {"harvest": (of: World, default: 1)},
  events: {"gift": (
    participants: ["giver", "taker"],
    parameters: {"worth": (default: 1), "gem": (category: "gem", default: "amber")},
    requires: {"plenty": "world.harvest > 0"},
    then: [Add("bond(taker, giver).strength", "worth")],
  )},
)`);

test("an empty society ticks, saves and has no events", async () => {
  await init();
  const society = new Society();
  society.moveAll([], [], []);
  society.tick();
  assert.deepEqual(society.drainEvents(), []);
  assert(society.load(society.save()).is_empty);
  assert.equal(society.now, 1);
});

test("a subject is the world, a character or a bond", () => {
  const society = pair(new Society({ mods: [GIFTS] }));
  society.set([], "harvest", 3);
  society.set(1, "social", 0.25);
  society.set([1, 2], "strength", 60);
  society.tick();
  assert.deepEqual(
    [society.get([], "harvest"), society.get([1], "social"), society.get([1, 2], "strength")],
    [3, 0.25, 60],
  );
  assert.deepEqual([society.has([1, 2], "friend"), society.has([2, 1], "friend")], [true, false]);
  assert.equal(society.request("evaluate", { subject: 1, expression: "self.social * 2" }).value, 0.5);
});

test("every kind of list moves characters alike", () => {
  const kinds: ((list: number[]) => Numbers)[] = [
    (list) => list,
    (list) => Int32Array.from(list),
    (list) => Uint32Array.from(list),
    (list) => Float32Array.from(list),
    (list) => Int32Array.from([9, ...list, 9]).subarray(1, 3),
    (list) => runInNewContext("Int32Array.from(list)", { list }) as Int32Array,
  ];
  for (const kind of kinds) {
    const society = pair();
    society.moveAll(kind([2, 1]), kind([3, 4]), kind([5, 6]), kind([7, 8]));
    assert.deepEqual(society.request("character", { id: 1 }).place, { x: 4, y: 6, zone: 8 });
    society.moveAll([2], [-1], [-2]);
    assert.deepEqual(society.request("character", { id: 2 }).place, { x: -1, y: -2, zone: 0 });
  }
});

test("an event takes numbers and options, and may be refused", () => {
  const society = pair(new Society({ mods: [GIFTS] }));
  assert.deepEqual(society.fire("gift", [1, 2], { worth: 4 }), { fired: true, refusal: null });
  assert(society.fire("gift", Uint32Array.of(1, 2), { worth: 2, gem: "jade" }).fired);
  assert.equal(society.get([2, 1], "strength"), 6);
  society.set([], "harvest", 0);
  assert.deepEqual(society.fire("gift", [1, 2]), { fired: false, refusal: "plenty" });
  assert.deepEqual(society.fire("gift", [1, 2], { gem: "jade" }), { fired: false, refusal: "plenty" });
});

test("events that aren't taken stay queued", () => {
  const society = pair(new Society({ mods: [GIFTS] }));
  society.drainEvents();
  society.fire("gift", [1, 2]);
  assert.deepEqual(society.drainEvents(0), []);
  assert.deepEqual(society.drainEvents(1), [{ tick: 0, kind: "event", name: "gift", first: 1, second: 2, count: 2 }]);
  assert(society.drainEvents().some(({ kind }) => kind === "bond_formed"));
  society.request("send_away", { id: 2 });
  assert.deepEqual(society.drainEvents(), [{ tick: 0, kind: "away", name: null, first: 2, second: null, count: 1 }]);
});

test("a save plays on as the society does", () => {
  const [society, copy] = [pair(), new Society()];
  play(society, 50);
  copy.load(society.save().buffer);
  play(society, 50);
  play(copy, 50);
  assert.match(society.stateHash(), /^[0-9a-f]{16}$/);
  assert.equal(copy.stateHash(), society.stateHash());
});

test("a seed keeps all 64 bits", () => {
  assert.equal(new Society({}, 2n ** 64n - 1n).request("status").seed, "18446744073709551615");
});

test("names follow reloads", () => {
  const society = pair(new Society({ mods: [GIFTS] }));
  society.set([], "harvest", 5);
  assert(!society.reload({}).is_empty);
  assertFails(() => society.get([], "harvest"), "unknown_name", /harvest/);
  society.reload({ mods: [GIFTS] });
  assert.equal(society.get([], "harvest"), 5);
});

test("rules that don't load have diagnostics, and the old ones run on", () => {
  const society = pair(new Society({ mods: [GIFTS] }));
  assert.throws(
    () => society.reload({ mods: [mod("(\n  tiiers: {})")] }),
    (error) => {
      assert(error instanceof KithError && error.kind === "rules");
      assert.deepEqual(
        error.diagnostics.map(({ file, line }) => [file, line]),
        [["mod/a.ron", 2]],
      );
      assert.match(String(error), /^KithError: .*`tiers`/s);
      return true;
    },
  );
  assert(society.fire("gift", [1, 2]).fired);
});

test("the deepest rules that load fit WebAssembly's stack, and deeper ones are refused", () => {
  const nested = (depth: number): string => `${"abs(1 + ".repeat(depth)}self.social${")".repeat(depth)}`;
  const chained = (length: number): string => "self.social" + " + self.social".repeat(length);
  for (const shape of [nested, chained]) {
    const rules = (size: number): { mods: Pack[] } => ({ mods: [mod(`(stats: {"deep": (value: "${shape(size)}")})`)] });
    const society = pair();
    let size = 1;
    for (let step = 256; step >= 1; step /= 2) {
      if (society.request("check", { rules: rules(size + step) }).ok) size += step;
    }
    society.reload(rules(size));
    assert(society.get(1, "deep") > 10);
    assert.match(society.request("why", { subject: 1, name: "deep" }).text, /deep/);
    assertFails(() => society.reload(rules(size + 1)), "rules", /the limit is/);
  }
  assertFails(() => new Society({ mods: [mod("(".repeat(100_000))] }), "rules", /a\.ron/);
});
