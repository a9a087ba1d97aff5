// Bundles the extension into dist/, with the licences of all that the bundle holds.

import { buildSync } from "esbuild";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

const { metafile } = buildSync({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
  metafile: true,
});

function licences(title: string, folder: string): string[] {
  const files = readdirSync(folder).filter((name) => /^licen[cs]e/i.test(name));
  if (files.length === 0) throw new Error(`${title} has no licence file`);
  return files.map((name) => `==== ${title} ====\n\n${readFileSync(`${folder}/${name}`, "utf8")}`);
}

const packages = Object.keys(metafile.inputs).flatMap((file) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
const bundled = [...new Set(packages)].flatMap((folder) => licences(folder.replace(/.*node_modules\//, ""), folder));
writeFileSync("dist/LICENSES.txt", [...licences("Kith", ".."), ...bundled].join("\n"));
