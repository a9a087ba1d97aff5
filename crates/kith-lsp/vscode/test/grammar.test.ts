import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { loadWASM, OnigScanner, OnigString } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry } from "vscode-textmate";

const grammar = new Registry({
  onigLib: loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => ({
    createOnigScanner: (patterns) => new OnigScanner(patterns),
    createOnigString: (text) => new OnigString(text),
  })),
  loadGrammar: () => Promise.resolve(parseRawGrammar(readFileSync("grammar.json", "utf8"), "grammar.json")),
}).loadGrammar("source.kith");

/** Each token's text and innermost scope. It fails if a string, comment or field is still open at the end. */
async function tokens(text: string): Promise<[string, string][]> {
  const loaded = await grammar;
  assert.ok(loaded);
  const found: [string, string][] = [];
  let state = INITIAL;
  for (const line of text.split("\n")) {
    const result = loaded.tokenizeLine(line, state);
    for (const { startIndex, endIndex, scopes } of result.tokens) {
      found.push([line.slice(startIndex, endIndex), scopes.at(-1)?.replace(/\.kith$/, "") ?? ""]);
    }
    state = result.ruleStack;
  }
  assert.equal(state.depth, 1, `something is left open in ${text}`);
  return found;
}

const cases: [string, Record<string, string>][] = [
  [
    `(when: "not self.hurt and max(day, 1_000.5) >= 2e3 or x == none")`,
    {
      when: "support.type.property-name",
      not: "keyword.control",
      self: "variable.language",
      hurt: "variable.other.property",
      max: "support.function",
      day: "variable.other",
      "1_000.5": "constant.numeric",
      "2e3": "constant.numeric",
      ">=": "keyword.operator",
      none: "constant.language",
    },
  ],
  [`(when: "a\n  and b", c: 1)`, { and: "keyword.control", c: "support.type.property-name" }],
  [`(when: "not kind")`, { not: "keyword.control" }],
  [`(when: r#"self.größe > 友情2"#)`, { größe: "variable.other.property", 友情2: "variable.other" }],
  [`(when: "bond.world + notable")`, { world: "variable.other.property", notable: "variable.other" }],
  [
    `{"friend": (score: "strength", at_least: Plus(-.5), on: Formed, x: 0x1F, y: None)}`,
    {
      '"friend"': "entity.name.function.definition",
      '"strength"': "string.quoted.double",
      Plus: "keyword.control.layer",
      ".5": "constant.numeric",
      Formed: "support.class",
      "0x1F": "constant.numeric",
      None: "constant.language",
    },
  ],
  [`(doc: "if a, or b.c", when: "x or y")`, { "if a, or b.c": "string.quoted.double", or: "keyword.control" }],
  [
    `(story: ["{self} and {{", "not 1."], when: "not x")`,
    {
      "{self}": "variable.other.placeholder",
      "{{": "constant.character.escape",
      "not 1.": "string.quoted.double",
      not: "keyword.control",
    },
  ],
  [
    `(meta: {"icon": "ui/a.png"}, label:\n r#"a "b" or"#)`,
    { "ui/a.png": "string.quoted.double", 'a "b" or': "string.quoted.other" },
  ],
  [`(label: "a \\" // b")`, { '\\"': "constant.character.escape", " // b": "string.quoted.double" }],
  [
    `[Expect("Guest 1 -> Zoë", ""), Reload(["../a"]), '"']`,
    {
      '"Guest 1 -> Zoë"': "string.quoted.double",
      '""': "string.quoted.double",
      "../a": "string.quoted.double",
      "'\"'": "string.quoted.single",
    },
  ],
  [
    `/* a /* b */ " */ 1 // "c`,
    { ' " ': "comment.block", 1: "constant.numeric", '// "c': "comment.line.double-slash" },
  ],
];

for (const [text, expected] of cases) {
  test(`colours ${JSON.stringify(text)}`, async () => {
    const scopes = new Map(await tokens(text));
    assert.deepEqual(Object.fromEntries(Object.keys(expected).map((word) => [word, scopes.get(word)])), expected);
  });
}

test("every word of the shipped rule files and scenarios has a colour", async () => {
  for (const folder of ["../../kith-engine/packs", "../../../examples"]) {
    const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".ron"));
    assert.ok(files.length > 0);
    for (const file of files) {
      const all = await tokens(readFileSync(`${folder}/${file}`, "utf8"));
      const plain = all.filter(([text, scope]) => /\w/.test(text) && /^(source|meta\.embedded)/.test(scope));
      assert.deepEqual(plain, [], file);
    }
  }
});
