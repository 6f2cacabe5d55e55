// The main path in Debian's Firefox, which Playwright drives over WebDriver BiDi.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Task } from "phalanx-client/frames";
import playwright from "playwright-core";

import { startDaemon } from "../programs";
import { onPath, Tab } from "../tab";
import { PATIENCE_MS, Witness } from "../witness";

test("in Firefox, a player gets ready, forms a line, queues orders and wins", async (t) => {
  const browser = await playwright._bidiFirefox.launch({
    channel: "moz-firefox",
    executablePath: onPath("firefox-esr", "firefox"),
    // Without a window it has no WebGL.
    headless: false,
    firefoxUserPrefs: { "webgl.force-enabled": true },
    timeout: PATIENCE_MS,
  });
  t.after(() => browser.close());
  const daemon = await startDaemon(t, [
    "tests/client/web/gauntlet.toml",
    "--required-seats",
    "red",
  ]);
  const witness = new Witness(t, daemon.http);
  const tab = await Tab.open(t, browser, daemon.http, "view=-2200,-900,2200,1300&seat=red");
  const { page } = tab;
  await page.click("#ready");
  await page.waitForSelector("#pause-match");
  await page.keyboard.press("o");
  await tab.middleOf("red");
  await page.keyboard.press("o");

  await tab.drag(tab.pixelOf({ x: -1400, y: 170 }), tab.pixelOf({ x: -700, y: -200 }));
  await tab.waitForText("#selection", /^6 selected$/);
  await tab.drag(tab.pixelOf({ x: -600, y: 0 }), tab.pixelOf({ x: -150, y: 0 }), "right");
  await witness.seesRegiment("guard", "forms its line", ({ x, y }) => Math.hypot(x + 375, y) < 60);

  await page.keyboard.press("p");
  await tab.waitForText("#banner", /^Paused by red/);
  await tab.click({ x: -1500, y: -100 }, "right");
  await tab.click({ x: -300, y: -100 }, "right", "Space");
  await tab.click({ x: -300, y: 600 }, "right", "Shift");
  await tab.waitForText("#notice", /^Queued\. Hold Space/);
  await page.click("#pause-match");
  const { orders } = await witness.seesRegiment(
    "guard",
    "has three orders",
    (it) => it.orders.length === 3,
  );
  assert.deepEqual(
    orders.map(({ task }) => task),
    Array(3).fill(Task.AttackMove),
  );

  await tab.click({ x: 1500, y: 400, z: 200 }, "right");
  await tab.waitForText("#banner", /^Victory for red$/);
});
