import assert from "node:assert/strict";
import { test } from "node:test";

import { startDaemon } from "../programs";
import { marchRed, selectRed } from "../red_squad";
import { launchChromium, Tab } from "../tab";

test("a click on a hillside sends troops there, and the fog lifts", async (t) => {
  const browser = await launchChromium();
  t.after(() => browser.close());
  const daemon = await startDaemon(t, ["tests/client/web/ridge.toml"]);
  const tab = await Tab.open(t, browser, daemon.http, "view=-3600,-12200,-400,-10200&seat=red");
  await tab.page.keyboard.press("o");
  const goalPx = { x: 600, y: 300 };
  await tab.groundAt(goalPx);
  await tab.waitForText("#ground", /^open, 1\d\.\d m$/);

  await selectRed(tab);
  const besideGoalPx = { x: goalPx.x, y: goalPx.y + 100 };
  const inFog = await tab.greenAt(besideGoalPx);
  await marchRed(tab, goalPx);
  await tab.until("the fog lifts", async () => (await tab.greenAt(besideGoalPx)) > 1.3 * inFog);
  assert.deepEqual(tab.faults, []);
});
