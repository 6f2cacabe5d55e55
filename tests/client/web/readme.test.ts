// Does what the README says, line by line, in a stand-in for a fresh clone.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { test, type TestContext } from "node:test";

import type { Browser } from "playwright-core";

import { scratchFile } from "./programs";
import { launchChromium, Tab } from "./tab";

const README = readFileSync("README.md", "utf8");
const SCENARIO = "ford.toml";
/** The real one would install, build, and run this very test. */
const DEV_AFTER_ITS_BUILD = `#!/bin/sh
case $1 in
  demo) exec scripts/demo ;;
  test) ;;
  *) exit 2 ;;
esac
`;
/** In the demo's words or the daemon's. */
const SERVED_AT = /(?:Watch it at http:\/\/|"http":")([\d.:]+)/;

function blocksOf(language: string): string[] {
  const fence = new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\`$`, "gm");
  return [...README.matchAll(fence)].map((found) => found[1]);
}

function linesOf(block: string): string[] {
  return block.trim().split("\n");
}

class Terminal {
  readonly folder: string;
  pagesOpened = 0;
  private exports = "";

  constructor(
    private readonly t: TestContext,
    private readonly browser: Browser,
  ) {
    this.folder = scratchFile(t, "clone");
    mkdirSync(join(this.folder, "build"), { recursive: true });
    symlinkSync(process.argv[2], join(this.folder, "build/bin"));
    for (const name of ["config", "scripts"]) symlinkSync(resolve(name), join(this.folder, name));
    writeFileSync(join(this.folder, "dev"), DEV_AFTER_ITS_BUILD, { mode: 0o755 });
  }

  /** Gives the exit status, or 0 for a battle that was seen in the browser and then stopped. */
  async type(line: string): Promise<unknown> {
    if (line.startsWith("export ")) this.exports += `${line}\n`;
    const shell = spawn("bash", ["-c", this.exports + line], {
      cwd: this.folder,
      env: { ...process.env, PHALANX_LISTEN: "127.0.0.1:0", PHALANX_HTTP: "127.0.0.1:0" },
      stdio: ["ignore", "pipe", "inherit"],
      detached: true,
    });
    const exit: Promise<unknown[]> = once(shell, "exit");
    for await (const output of createInterface(shell.stdout)) {
      const host = SERVED_AT.exec(output)?.[1];
      if (host === undefined) continue;
      try {
        await this.seeBattle(host, /#.* open \S+\?(\S+)/.exec(line)?.[1] ?? "");
      } finally {
        if (shell.pid !== undefined && shell.exitCode === null) process.kill(-shell.pid);
        await exit;
      }
      return 0;
    }
    return (await exit)[0];
  }

  private async seeBattle(host: string, query: string): Promise<void> {
    const tab = await Tab.open(this.t, this.browser, host, query);
    if (query.includes("seat=")) await tab.page.click("#ready");
    await tab.until("the battle is under way", async () => (await tab.tick()) > 5);
    await tab.waitForText("#in-view", /^[1-9][\d,]* units$/);
    await tab.page.close();
    this.pagesOpened++;
  }
}

async function followsTheReadme(t: TestContext, browser: Browser): Promise<void> {
  const terminal = new Terminal(t, browser);
  const [scenario] = blocksOf("toml");
  assert.ok(README.includes(`Save this as \`${SCENARIO}\``));
  writeFileSync(join(terminal.folder, SCENARIO), scenario);

  const blocks = blocksOf("sh");
  for (const line of blocks.flatMap(linesOf)) assert.equal(await terminal.type(line), 0, line);
  assert.equal(terminal.pagesOpened, 3);
  assert.ok(existsSync(join(terminal.folder, "sweep.html")));

  // The check for CI comes last, and must notice one point of damage.
  writeFileSync(join(terminal.folder, SCENARIO), scenario.replace("damage = 10", "damage = 11"));
  const statuses = [];
  for (const line of linesOf(blocks[blocks.length - 1])) statuses.push(await terminal.type(line));
  assert.deepEqual(statuses, [0, 0, 1]);
}

void test("the README's commands lead from a clone to a battle and a hash check", async (t) => {
  const browser = await launchChromium();
  try {
    await followsTheReadme(t, browser);
  } finally {
    await browser.close();
  }
});

void test("the README names only commands, addresses and files that exist", () => {
  const devHelp = execFileSync("./dev", ["help"], { encoding: "utf8" });
  for (const [, command] of README.matchAll(/\.\/dev (\w+)/g)) {
    assert.match(devHelp, new RegExp(`^  ${command} `, "m"));
  }
  const help = execFileSync(join(process.argv[2], "phalanxd"), ["--help"], { encoding: "utf8" });
  for (const [address] of README.matchAll(/127\.0\.0\.1:\d+/g)) assert.ok(help.includes(address));
  for (const [, path] of README.matchAll(/\]\(([^)#:]+)[)#]/g)) assert.ok(existsSync(path), path);
});
