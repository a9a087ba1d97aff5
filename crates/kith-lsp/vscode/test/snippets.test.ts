import assert from "node:assert/strict";
import { test } from "node:test";
import snippets from "../snippets.json";
import { folderWith, kith } from "./support";

/** A snippet's text if every placeholder is left as it is. */
function expand(body: string[]): string {
  const defaults = new Map<string, string>();
  const remember = (_: string, stop: string, text: string | undefined, choice: string | undefined): string => {
    defaults.set(stop, text ?? choice ?? "");
    return `$${stop}`;
  };
  return body
    .join("\n")
    .replace(/\$\{(\d)(?::([^}]*)|\|([^,]*)[^}]*)\}/g, remember)
    .replace(/\$(\d)/g, (_, stop: string) => defaults.get(stop) ?? "");
}

for (const [name, { description, body }] of Object.entries(snippets)) {
  test(`Kith accepts the snippet "${name}"`, (context) => {
    const section = /^In (\w+):/.exec(description)?.[1];
    const text = section ? `(${section}: {${expand(body)}})` : expand(body);
    const file = { Scenario: "scenarios/a.ron", "pack.ron": "pack.ron" }[name] ?? "a.ron";
    const folder = folderWith(context, { "mod/empty.ron": "()", [`mod/${file}`]: text });
    if (name === "Scenario") assert.match(kith(folder, ["test", "mod"]), /1 passed/);
    else if (section) assert.match(kith(folder, ["dump", `${section}.name`, "--mod=mod"]), /"name"/);
    else assert.match(kith(folder, ["check", "--json", "--mod=mod"]), /"ok": ?true/);
  });
}
