import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test, type TestContext } from "node:test";

import { distance, type Point } from "phalanx-client";
import type { Browser } from "playwright-core";

import { Program, scratchFile, startDaemon } from "./programs";
import { marchRed, RED_UNITS, selectRed } from "./red_squad";
import { launchChromium, Tab } from "./tab";

const DRILL = "tests/client/web/drill.toml";
const VIEW = "view=-1600,-900,1600,1100";

async function leave({ page }: Tab): Promise<void> {
  await page.getByRole("button", { name: "leave" }).click();
  await page.click("#really-leave");
}

function middleOfRed(dump: string): Point {
  const rows = readFileSync(dump, "utf8")
    .trim()
    .split("\n")
    .slice(1, 1 + RED_UNITS);
  const mean = (column: number): number =>
    rows.reduce((sum, row) => sum + Number(row.split(",")[column]), 0) / rows.length;
  return { x: mean(1), y: mean(2) };
}

async function playsByMouse(t: TestContext, browser: Browser): Promise<void> {
  const daemon = await startDaemon(t, [DRILL]);
  const tab = await Tab.open(t, browser, daemon.http, `${VIEW}&seat=red`);
  await tab.page.keyboard.press("o");

  const blue = await tab.middleOf("blue");
  await tab.until("blue moves", async () => distance(await tab.middleOf("blue"), blue) > 30);

  const goalPx = { x: 500, y: 320 };
  const goal = await tab.groundAt(goalPx);
  assert.ok(distance(await selectRed(tab), goalPx) > 200);
  await marchRed(tab, goalPx);

  // Another client confirms that the daemon's world obeyed, and not just the picture.
  const dump = scratchFile(t, "units.csv");
  const witness = new Program(t, "phalanx", ["watch", daemon.tcp, "--dump", dump]);
  await tab.until("it joins", async () => (await tab.page.locator("#peers li").count()) === 2);
  const tick = await tab.tick();
  await tab.until("red has settled", async () => (await tab.tick()) > tick + 45);
  assert.equal(await daemon.program.stop("SIGTERM"), 0);
  assert.equal(await witness.exitStatus, 0);
  assert.ok(distance(middleOfRed(dump), goal) < 60, JSON.stringify([middleOfRed(dump), goal]));
  await tab.waitForText("#banner", /^The match ended/);
  assert.deepEqual(tab.faults, []);
}

async function reconnects(t: TestContext, browser: Browser): Promise<void> {
  const first = await startDaemon(t, [DRILL]);
  const tab = await Tab.open(t, browser, first.http, `${VIEW}&seat=red`);
  await tab.page.keyboard.press("o");
  await first.program.stop("SIGKILL");
  await tab.waitForText("#banner", /^Reconnecting/);

  await startDaemon(t, [DRILL], first.http);
  await tab.page.waitForSelector("#banner", { state: "hidden" });
  await tab.page.keyboard.press("Control+a");
  await marchRed(tab, { x: 420, y: 330 });
  assert.deepEqual(tab.faults, []);
}

async function showsOverviewAndNames(t: TestContext, browser: Browser): Promise<void> {
  const daemon = await startDaemon(t, [DRILL]);
  const name = "<b>Ann</b> & 王";
  const query = `max_units=50&seat=nobody&name=${encodeURIComponent(name)}`;
  const tab = await Tab.open(t, browser, daemon.http, query);
  await tab.waitForText("#advice", /^You cannot have that seat\. You are watching without a seat/);
  await tab.waitForText("#in-view", /^overview$/);
  await tab.waitForText("#state-hash", /^[0-9a-f]{16}$/);
  await tab.waitForText("#peers .name", new RegExp(`^${name}#\\d+$`));
  assert.equal(await tab.text("#scenario"), "<i>drill</i>");

  // A checkbox keeps the focus, and must still leave the camera its keys.
  await tab.page.focus("#grid");
  await tab.page.keyboard.down("Equal");
  await tab.waitForText("#in-view", /units$/);
  await tab.page.keyboard.up("Equal");
  await tab.page.keyboard.press("Home");
  await tab.waitForText("#in-view", /^overview$/);

  await tab.page.keyboard.press("o");
  const red = await tab.middleOf("red");
  await tab.page.mouse.move(red.x, red.y);
  await tab.page.mouse.wheel(0, -900);
  await tab.waitForText("#in-view", /^(1[6-9]|2[0-5]) units$/); // red, and what is near of blue
  assert.deepEqual(tab.faults, []);
}

async function steersPlayback(t: TestContext, browser: Browser): Promise<void> {
  const [recording, hashes] = [scratchFile(t, "drill.phx"), scratchFile(t, "hashes.txt")];
  const run = ["run", DRILL, "--ticks", "6000", "--record", recording, "--hashes", hashes];
  assert.equal(await new Program(t, "phalanx", run).exitStatus, 0);
  const log = readFileSync(hashes, "utf8");
  const daemon = await startDaemon(t, ["--play", recording]);
  const tab = await Tab.open(t, browser, daemon.http, VIEW);

  await tab.page.click("#pause");
  await tab.waitForText("#pause", /^Play$/);
  for (const tick of [4321, 17]) {
    await tab.page.fill("#seek", String(tick));
    await tab.waitForText("#tick", new RegExp(`^${tick}$`));
    const shown = [tick, await tab.text("#state-hash"), await tab.text("#grid-hash")].join(" ");
    assert.ok(log.includes(`\n${shown}\n`), shown);
  }

  await tab.page.selectOption("#speed", "800");
  await tab.page.click("#pause");
  await tab.until("it plays on", async () => (await tab.tick()) > 100);
  // A page that has just been loaded shows the daemon's speed, not its own last choice.
  await tab.page.reload();
  await tab.until("the speed is 8", async () => (await tab.page.inputValue("#speed")) === "800");
  assert.deepEqual(tab.faults, []);
}

async function playsAMatch(t: TestContext, browser: Browser): Promise<void> {
  const rules = ["--required-seats", "red", "--pauses-per-seat", "1", "--pause-timeout", "0"];
  const daemon = await startDaemon(t, [DRILL, ...rules, "--on-absence", "forfeit"]);
  const tab = await Tab.open(t, browser, daemon.http, `${VIEW}&seat=red&name=Ann`);
  await tab.waitForText("#banner", /^Waiting for red \(\d+ s\)$/);
  await tab.waitForText("#round-trip", /^\d+ ms$/);
  assert.equal(await tab.tick(), 0);
  await tab.page.click("#ready");
  await tab.waitForText("#seat-0", /^Ann#/);
  await tab.until("play starts", async () => (await tab.tick()) > 0);

  await tab.page.keyboard.press("p");
  await tab.waitForText("#banner", /^Paused by red$/);
  await tab.page.click("#pause-match");
  await tab.waitForText("#pause-match", /^Pause \(0 left\)$/);

  const rival = await Tab.open(t, browser, daemon.http, `${VIEW}&seat=blue`);
  await leave(rival);
  await tab.waitForText("#banner", /^Victory for red$/);
  await tab.waitForText("#outcomes", /^redAnn#\d+won16bluebrowser#\d+forfeited0$/);
  assert.deepEqual(tab.faults, []);
}

async function usesTokens(t: TestContext, browser: Browser): Promise<void> {
  const secret = scratchFile(t, "secret");
  writeFileSync(secret, "a secret for this test, long enough to be taken");
  const access = ["--secret-file", secret, "--match-id", "drill"];
  const token = await new Program(t, "phalanx", ["token", ...access, "--seat", "blue"]).firstLine;
  const daemon = await startDaemon(t, [DRILL, ...access]);
  const tab = await Tab.open(t, browser, daemon.http, `${VIEW}#token=${token}`);
  await tab.waitForText("#seat-1", /#\d+$/);
  await tab.waitForText("#state-hash", /^hidden by fog$/);

  const stranger = await browser.newPage({ viewport: { width: 390, height: 300 } });
  t.after(() => stranger.close());
  await stranger.goto(`http://${daemon.http}/?quality=low`);
  await stranger.getByText(/^This match needs a join token/).waitFor();
  await stranger.goto(`http://${daemon.http}/?quality=low&name=forger#token=${token}x`);
  await stranger.getByText(/^This link's token is not valid/).waitFor();
  await stranger.goto(`http://${daemon.http}/?quality=low&seat=red#token=${token}`);
  await stranger.getByText(/^This link does not let you play red/).waitFor();

  assert.equal(await tab.page.getByRole("button", { name: "play" }).count(), 0);
  await leave(tab);
  await tab.waitForText("#advice", /^You have left the match\.$/);
}

test("the viewer, in Chromium", async (t) => {
  const browser = await launchChromium();
  t.after(() => browser.close());
  await t.test("draws moving units, which obey an order by mouse", (t) => playsByMouse(t, browser));
  await t.test("reconnects by itself, and has its seat again", (t) => reconnects(t, browser));
  await t.test("shows too many units as an overview, and names as text", (t) =>
    showsOverviewAndNames(t, browser),
  );
  await t.test("gets ready, pauses, and shows each seat's outcome", (t) => playsAMatch(t, browser));
  await t.test("takes the seat that its token names", (t) => usesTokens(t, browser));
  await t.test("pauses, seeks and hurries a recording", (t) => steersPlayback(t, browser));
});
