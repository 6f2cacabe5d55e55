// Generates the schemas' TypeScript into library/generated/: node tools/generate.js FLATC SCHEMA...
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import process from "node:process";

/** Each namespace's folder, and the module that gathers it, imported as #schema/NAME. */
const NAMESPACES = new Map([
  ["phalanx/fb", "wire"],
  ["phalanx/fb/frames", "frames"],
]);

const OUTPUT = "library/generated";

const [flatc, ...schemas] = process.argv.slice(2);
rmSync(OUTPUT, { recursive: true, force: true });
execFileSync(flatc, ["--ts", "--gen-object-api", "-o", OUTPUT, ...schemas], {
  stdio: "inherit",
});

// flatc's own index modules leave out an enum that no field uses, and differ between its versions.
for (const folder of NAMESPACES.keys()) rmSync(`${OUTPUT}/${folder}.ts`, { force: true });
for (const [folder, name] of NAMESPACES) {
  const files = readdirSync(`${OUTPUT}/${folder}`).filter((file) => file.endsWith(".ts"));
  const exports = files.map((file) => `export * from "./${folder}/${file.slice(0, -3)}.js";\n`);
  writeFileSync(`${OUTPUT}/${name}.ts`, exports.join(""));

  for (const path of files.map((file) => `${OUTPUT}/${folder}/${file}`)) {
    let source = readFileSync(path, "utf8")
      // Node.js resolves a relative import only with its extension.
      .replace(/(from '\.[^']*?)(?:\.js)?';/g, "$1.js';")
      // An unpacked string is never bytes.
      .replace(/(public \w+: string)\|Uint8Array/g, "$1");
    // An optional number that is 0 must still be written.
    for (const [, field] of source.matchAll(/public (\w+): number\|null = null/g)) {
      source = source.replace(new RegExp(`(addField\\w+\\(\\d+, ${field}, )0\\)`), "$1null)");
    }
    // The declarations are sound, but the bodies do not pass against a newer runtime's types.
    writeFileSync(path, `// @ts-nocheck\n${source}`);
  }
}
