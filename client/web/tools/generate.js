// Generates the schemas' TypeScript into generated/: node tools/generate.js FLATC SCHEMA...
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import process from "node:process";

/** Each namespace's folder, and the module that gathers it, imported as #schema/NAME. */
const NAMESPACES = new Map([
  ["phalanx/fb", "wire"],
  ["phalanx/fb/frames", "frames"],
]);

const [flatc, ...schemas] = process.argv.slice(2);
rmSync("generated", { recursive: true, force: true });
execFileSync(flatc, ["--ts", "--gen-object-api", "-o", "generated", ...schemas], {
  stdio: "inherit",
});

// flatc's own index modules leave out an enum that no field uses, and differ between its versions.
for (const [folder, name] of NAMESPACES) {
  const files = readdirSync(`generated/${folder}`).filter((file) => file.endsWith(".ts"));
  const exports = files.map((file) => `export * from "./${folder}/${file.slice(0, -3)}";\n`);
  writeFileSync(`generated/${name}.ts`, exports.join(""));

  // The declarations are sound, but the bodies do not pass against a newer runtime's types.
  for (const path of files.map((file) => `generated/${folder}/${file}`)) {
    writeFileSync(path, `// @ts-nocheck\n${readFileSync(path, "utf8")}`);
  }
}
