// What a player meets in an ordinary match: the lobby, losses, a bad line, and the end.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test, type TestContext } from "node:test";

import { Task } from "phalanx-client/frames";
import { OrderKind, Phase, SeatState } from "phalanx-client/wire";
import type { Browser } from "playwright-core";

import { Line } from "./line";
import { Program, scratchFile, startDaemon } from "./programs";
import { launchChromium, PHONE, Tab } from "./tab";
import { until, Witness } from "./witness";

const GAUNTLET = "tests/client/web/gauntlet.toml";
const VIEW = "view=-2200,-900,2200,1300";

async function assertNoLiveControls(tab: Tab): Promise<void> {
  await tab.page.waitForSelector("#command", { state: "hidden" });
  assert.equal(await tab.page.locator("#teams button:visible, #pause-match:visible").count(), 0);
}

async function playsThroughAMatch(t: TestContext, browser: Browser): Promise<void> {
  const daemon = await startDaemon(t, [
    GAUNTLET,
    "--required-seats",
    "red,blue",
    "--on-absence",
    "forfeit",
  ]);
  const line = await Line.to(t, daemon.http);
  const witness = new Witness(t, daemon.http);
  const blue = new Witness(t, daemon.http, { seat: "blue", ready: false });
  const tab = await Tab.open(t, browser, line.address, `${VIEW}&seat=red`);
  const { page } = tab;

  await t.test("a reload in the lobby keeps the player ready", async () => {
    await page.click("#ready");
    await tab.waitForText("#ready", /^Not ready$/);
    await page.reload();
    await tab.waitForText("#ready", /^Not ready$/);
    await page.click("#ready");
    await until("red is not ready", () => witness.status?.seats[0].state === SeatState.Unready);
  });

  await t.test("Shift adds a regiment, and an order in the lobby shows at once", async () => {
    await page.click("#regiments button:has-text('levy')");
    await page.click("#regiments button:has-text('guard')", { modifiers: ["Shift"] });
    await tab.waitForText("#selection", /^60 selected$/);
    await page.keyboard.press("h");
    await tab.waitForText("#regiments", /^levy54 to holdguard6 to hold$/);
    assert.equal(await tab.tick(), 0);
  });

  await t.test("a double click on Ready starts play, and spends no pause", async () => {
    const pauses = witness.status?.seats[0].pausesLeft;
    blue.setReady(true);
    await page.hover("#ready");
    await page.mouse.down();
    await page.mouse.up();
    await page.waitForSelector("#pause-match");
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await tab.waitForText("#regiments", /^levy54 holdingguard6 holding$/);
    assert.deepEqual(
      [witness.status?.phase, witness.status?.seats[0].pausesLeft],
      [Phase.Playing, pauses],
    );
  });

  await t.test("an order given on a cut line is sent again, and the selection stays", async () => {
    await page.keyboard.press("Control+a");
    line.cut();
    await tab.click({ x: 900, y: 400 }, "right", "Alt");
    await tab.waitForText("#load", /^no connection$/);
    await tab.waitForText("#banner", /^Reconnecting/);
    assert.equal(await tab.text("#selection"), "60 selected");
    line.mend();
    await witness.seesRegiment("guard", "marches", ({ orders }) => orders[0].task === Task.Move);
  });

  await t.test("the dead leave the selection and the bar", async () => {
    await tab.waitForText("#selection", /^6 selected$/);
    await tab.waitForText("#regiments", /^guard6 idle$/);
  });

  await t.test("leaving asks first", async () => {
    await page.getByRole("button", { name: "leave" }).click();
    await tab.waitForText("#leaving-costs", /^You forfeit/);
    await page.getByRole("button", { name: "Stay" }).click();
    assert.equal(witness.status?.seats[0].state, SeatState.Ready);
  });

  await t.test("the result stays when the daemon has gone, and the controls go", async () => {
    await tab.click({ x: 1500, y: 400, z: 200 }, "right");
    await daemon.program.exitStatus;
    await tab.waitForText(
      "#headline",
      /Victory for red\s+You won\. The losing side has no troops left\./,
    );
    await assertNoLiveControls(tab);
  });
}

async function fightsTheBlock(t: TestContext, browser: Browser): Promise<void> {
  const ford = scratchFile(t, "ford.toml");
  const scenario = /```toml\n([^]*?)```/.exec(readFileSync("README.md", "utf8"))?.[1] ?? "";
  writeFileSync(ford, scenario.replace(/^order = .*$/m, ""));
  const quick = [
    "footman.speed_cm_s=900",
    "footman.sight_cm=5000",
    "footman.weapon.damage=100",
    "pikeman.weapon.damage=1",
  ];
  const daemon = await startDaemon(t, [ford, ...quick.flatMap((it) => ["--set", `types.${it}`])]);
  const tab = await Tab.open(t, browser, daemon.http, `${VIEW}&seat=red`);
  await tab.page.click("#select-all");
  await tab.waitForText("#alive-1", /^60\+$/);
  await tab.click({ x: 1200, y: 0 }, "right");
  await until("the order is sent", () => tab.orders.length > 0);
  assert.deepEqual(
    tab.orders.map((it) => [it.kind, it.targetRegiment]),
    [[OrderKind.AttackRegiment, 2]],
  );

  await tab.page.mouse.wheel(0, -3000);
  await tab.waitForText("#banner", /^Victory for red$/);
  const survivors = await tab.text("#outcomes td:last-child");
  await tab.page.keyboard.press("Home");
  await tab.waitForText("#in-view", new RegExp(`^${survivors} units$`));
}

async function keepsItsSeat(t: TestContext, browser: Browser): Promise<void> {
  const daemon = await startDaemon(t, [GAUNTLET]);
  const rival = new Witness(t, daemon.http, { seat: "red" });
  await rival.seesRegiment("levy");
  const first = await Tab.open(t, browser, daemon.http, "seat=red&name=first");
  await first.waitForText("#advice", /^red is taken\. You get it as soon as it is free\./);
  rival.leave();
  await first.waitForText("#seat-0", /^first#/);
  assert.ok(await first.page.isHidden("#advice"));

  const second = await Tab.open(t, first.page.context(), daemon.http, "seat=red&name=second");
  await first.waitForText("#advice", /^This seat is now played in another tab/);
  await first.waitForText("#seat-0", /^second#/);
  await first.page.waitForSelector("#command", { state: "hidden" });
  await second.page.close();
  await first.waitForText("#seat-0", /^away/);
  const reopened = await Tab.open(t, first.page.context(), daemon.http, "seat=red&name=third");
  await first.waitForText("#seat-0", /^third#/);
  await reopened.page.close();
  await first.page.getByRole("button", { name: "Play here" }).click();
  await first.page.waitForSelector("#command");

  const witness = new Witness(t, daemon.http);
  const player = await until("it is listed", () =>
    witness.status?.clients.find((it) => it.seats.length > 0),
  );
  assert.ok(
    (await fetch(`http://${daemon.http}/admin/kick?client=${player.id}`, { method: "POST" })).ok,
  );
  await first.waitForText("#advice", /^The host has removed you/);
  await assertNoLiveControls(first);
}

async function playsARecordingOnAPhone(t: TestContext, browser: Browser): Promise<void> {
  const recording = scratchFile(t, "gauntlet.phx");
  assert.equal(
    await new Program(t, "phalanx", ["run", GAUNTLET, "--bots", "--record", recording]).exitStatus,
    0,
  );
  const daemon = await startDaemon(t, ["--play", recording]);
  const tab = await Tab.open(t, browser, daemon.http, VIEW, PHONE);
  const { page } = tab;
  await tab.until("the slider is wide enough for a finger", async () => {
    return ((await page.locator("#seek").boundingBox())?.width ?? 0) > 300;
  });
  const slider = await page.locator("#seek").boundingBox();
  assert.ok(slider !== null);
  await page.tap("#seek", { position: { x: slider.width - 1, y: 10 } });
  await tab.waitForText("#banner", /^Victory for red$/);
  await tab.assertPanelsApart();
  assert.equal(await page.locator("#teams button:visible").count(), 0);

  const lastTick = Number(await page.getAttribute("#seek", "max"));
  await page.focus("#seek");
  await page.keyboard.press("Home");
  assert.equal(await page.inputValue("#seek"), String(lastTick));
  await page.keyboard.press("Space");
  await tab.waitForText("#pause", /^Pause$/);
  await tab.until("it has started again", async () => (await tab.tick()) < lastTick);
  await page.keyboard.press("Space");
  await tab.waitForText("#pause", /^Play$/);
  assert.ok(await page.isHidden("#result"));
}

async function followsSaves(t: TestContext, browser: Browser): Promise<void> {
  const file = scratchFile(t, "edited.toml");
  const scenario = readFileSync(GAUNTLET, "utf8");
  writeFileSync(file, scenario);
  const daemon = await startDaemon(t, [file, "--watch"]);
  const tab = await Tab.open(t, browser, daemon.http, "seat=red");
  const px = { x: 400, y: 200 };
  const ground = await tab.groundAt(px);

  writeFileSync(file, scenario.replace("radius_cm = 30", '"<b>radius" = 30'));
  await tab.waitForText("#mistake", /edited\.toml:\d+: .*<b>radius/);
  writeFileSync(file, scenario.replace("[9, 6]", "[9, 7]").replace("[1500, 400]", "[9000, 400]"));
  await tab.waitForText("#regiments", /^levy63 /);
  await tab.page.waitForSelector("#mistake", { state: "hidden" });
  await tab.groundAt({ x: 300, y: 200 });
  assert.deepEqual(await tab.groundAt(px), ground);
}

test("playing, in Chromium", async (t) => {
  const browser = await launchChromium();
  t.after(() => browser.close());
  await t.test("a match from its lobby to its end", (t) => playsThroughAMatch(t, browser));
  await t.test("a right click fights the block, and Home shows all who are left", (t) =>
    fightsTheBlock(t, browser),
  );
  await t.test("a seat is waited for, moves between tabs, and ends with a kick", (t) =>
    keepsItsSeat(t, browser),
  );
  await t.test("a recording ends with its result, and plays again", (t) =>
    playsARecordingOnAPhone(t, browser),
  );
  await t.test("a save restarts the match under the same camera", (t) => followsSaves(t, browser));
});
