import assert from "node:assert/strict";
import * as path from "node:path";
import { test } from "node:test";
import { invocation } from "../src/invocation";
import { folderWith, kith } from "./support";

const RULES = `(values: {"answer": 42})`;
const SCENARIO = `(steps: [Expect(World, "answer == 42")])`;

test("a pack's file runs the demo and tests the pack", () => {
  const game = path.resolve("/game");
  const project = { rules: path.join(game, "rules"), mods: [path.resolve("/game2/mod")], isScenario: false };
  for (const action of ["run", "test", "watch"] as const) {
    assert.deepEqual(invocation(action, project, path.join(game, "rules/a.ron"), game), {
      cwd: game,
      args: [action, "--rules=rules", `--mod=${path.resolve("/game2/mod")}`],
    });
  }
});

for (const name of ["plain", "--json", "my mod's (é) & $HOME; %PATH%", "..dots", "lifesim"]) {
  test(`a mod in the folder ${name} is tested and run`, (context) => {
    const files = { [`${name}/a.ron`]: RULES, [`${name}/scenarios/-a.ron`]: SCENARIO };
    const root = folderWith(context, files);
    const mod = path.join(root, name);
    const printed = (action: "run" | "test", file: string, workspace?: string): string => {
      const project = { rules: "lifesim", mods: [mod], isScenario: file.startsWith("scenarios") };
      const { cwd, args } = invocation(action, project, path.join(mod, file), workspace);
      return kith(cwd, [action, "--json", ...args.slice(1)]);
    };
    assert.match(printed("test", "a.ron", root), /"passed": ?1,/);
    assert.match(printed("test", "a.ron", mod), /"passed": ?1,/);
    assert.match(printed("run", "scenarios/-a.ron"), /"tick": ?0,/);
  });
}

test("a path that VS Code would rewrite is refused", () => {
  const mod = path.resolve("/game/${env:HOME}");
  const project = { rules: "elves", mods: [mod], isScenario: false };
  for (const workspace of [mod, path.dirname(mod), undefined]) {
    assert.throws(() => invocation("run", project, path.join(mod, "a.ron"), workspace), /as a variable/);
  }
});
