// The packed npm package, installed outside the checkout as a web team would.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import process from "node:process";
import { test } from "node:test";
import { promisify } from "node:util";

import { scratchFile, startDaemon } from "../programs";

const EXAMPLE = "client/web/library/examples/win.js";
const BUILD = resolve(process.argv[2], "..");
const MISUSE = `import { Client, orders } from "phalanx-client";
import { Stance } from "phalanx-client/wire";
const client = new Client("localhost:7778");
void client.order(orders.setStance({ regiment: 1 }, Stance.Skirmish));
// @ts-expect-error: a point has a y.
orders.move({ regiment: 1 }, { x: 1 });
`;

test("the packed package has types and no three.js, and its example wins", async (t) => {
  const cwd = scratchFile(t, "game");
  mkdirSync(cwd);
  const run = async (program: string, ...args: string[]): Promise<string> =>
    (await promisify(execFile)(program, args, { cwd })).stdout;
  const { version } = JSON.parse(readFileSync("client/web/library/package.json", "utf8")) as {
    version: string;
  };
  writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
  await run("npm", "install", "--no-audit", join(BUILD, `phalanx-client-${version}.tgz`));
  assert.ok(!readdirSync(join(cwd, "node_modules")).includes("three"));

  writeFileSync(join(cwd, "typed.ts"), MISUSE);
  const tools = join(BUILD, "viewer/node_modules/.bin");
  await run(join(tools, "tsc"), "--strict", "--noEmit", "--module", "node16", "typed.ts");
  assert.doesNotMatch(
    await run(join(tools, "esbuild"), "--bundle", "typed.ts"),
    /node:|require\("/,
  );

  assert.ok(readFileSync(EXAMPLE, "utf8").split("\n").length < 40);
  copyFileSync(EXAMPLE, join(cwd, "win.js"));
  // Blue is out of sight at first, and nobody moves without an order.
  const rules = ["--required-seats", "red", "--set", "types.levy.sight_cm=1000"];
  const daemon = await startDaemon(t, ["tests/client/web/gauntlet.toml", ...rules]);
  assert.equal(await run("node", "win.js", daemon.http, "red"), "red won\n");
});
