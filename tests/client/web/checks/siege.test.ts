import assert from "node:assert/strict";
import { test } from "node:test";

import { Task } from "phalanx-client/frames";

import { startDaemon } from "../programs";
import { launchChromium, Tab } from "../tab";
import { Witness } from "../witness";

const LAST_SCRIPTED_S = 32;

test("in the shipped siege, the script leaves alone the troops that a player told to hold", async (t) => {
  const browser = await launchChromium();
  t.after(() => browser.close());
  const daemon = await startDaemon(t, ["config/scenarios/siege.toml", "--required-seats", "red"]);
  const witness = new Witness(t, daemon.http);
  const tab = await Tab.open(t, browser, daemon.http, "seat=red&max_units=0");
  await tab.page.click("#select-all");
  await tab.page.keyboard.press("h");
  await tab.page.click("#ready");
  const red = await witness.sees("the script has had its say", ({ tick, setup, regiments }) => {
    return (
      tick > LAST_SCRIPTED_S * setup.tickRateHz &&
      regiments.filter(({ team }) => setup.teams[team].name === "red")
    );
  });
  assert.deepEqual([...new Set(red.map(({ orders }) => orders[0].task))], [Task.Hold]);
});
