// Gives every kind of order through the page, by mouse and by touch, and sees each obeyed.
import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";

import { boundsOf, distance, type Point } from "phalanx-client";
import { Task } from "phalanx-client/frames";
import { Formation, Stance } from "phalanx-client/wire";
import type { Browser } from "playwright-core";

import { startDaemon } from "./programs";
import { launchChromium, PHONE, Tab } from "./tab";
import { Witness } from "./witness";

const YARD = "tests/client/web/yard.toml";
const ROCK = { x: -900, y: 1100 };
const DUMMIES = { x: 1000, y: 1000 };
const SITE = { x: 0, y: 1100 };

/** What a mouse and a finger do differently. All points are on the ground. */
interface Hand {
  press(selector: string): Promise<void>;
  pick(at: Point): Promise<void>;
  dragLine(left: Point, right: Point): Promise<void>;
}

async function buildsTrainsCastsAndForms(tab: Tab, witness: Witness, hand: Hand): Promise<void> {
  await tab.waitForText("#resources", /^500 gold/);
  await hand.press("[data-action=spawn-barracks]");
  await hand.pick(ROCK);
  await tab.waitForText("#notice", /^Rock in the way\.$/);
  await hand.pick(SITE);
  await witness.seesRegiment("barracks", "stands at its site", (it) => distance(it, SITE) < 30);
  await tab.waitForText("#messages", /^Barracks: ready/);

  await hand.press("[data-action=train-footman]");
  await witness.seesRegiment("footman", "are trained", (it) => it.team === 0 && it.alive === 3);
  await tab.waitForText("#resources", /^370 gold/);

  await hand.press("#regiments button:has-text('mage')");
  await hand.press("[data-action=cast-fireball]");
  await hand.pick(DUMMIES);
  await witness.sees(
    "the dummies burn",
    (it) => !it.regiments.some(({ name }) => name === "dummies"),
  );
  await tab.waitForText("[data-action=cast-fireball]", /\d+ s/);

  await hand.press("#regiments button:has-text('van')");
  await hand.dragLine({ x: -400, y: 500 }, { x: 400, y: 500 });
  const van = await witness.seesRegiment("van");
  await witness.sees("the van stands 8 wide and 2 deep, facing north", (battle) => {
    const units = [...battle.livingUnits()].filter(({ uid }) => uid <= van.lastUid);
    const { minX, minY, maxX, maxY } = boundsOf(units);
    return [minX + 350, maxX - 350, minY - 400, maxY - 500].every((offCm) => Math.abs(offCm) < 60);
  });
  await tab.waitForText("#regiments button", /^van16 idle/);
}

async function commandsByMouse(t: TestContext, browser: Browser): Promise<void> {
  const daemon = await startDaemon(t, [YARD]);
  const witness = new Witness(t, daemon.http);
  const tab = await Tab.open(t, browser, daemon.http, "view=-2200,-700,2200,1500&seat=red");
  const { page } = tab;
  assert.ok(await page.isHidden("#overlay"));
  await tab.waitForText("#clock", /^(59:\d\d|60:00) left$/);
  await page.click("[data-action=spawn-palace]", { force: true });
  await tab.waitForText("#notice", /^You need 8,500 more gold\.$/);
  await buildsTrainsCastsAndForms(tab, witness, {
    press: (selector) => page.click(selector),
    pick: (at) => tab.click(at),
    dragLine: (left, right) => tab.drag(tab.pixelOf(left), tab.pixelOf(right), "right"),
  });

  await page.keyboard.press("Shift+Digit1");
  await page.getByRole("button", { name: "Wedge" }).click();
  await page.getByRole("button", { name: "Hold fire" }).click();
  await witness.seesRegiment(
    "van",
    "is a wedge that holds its fire",
    (it) => it.formation === Formation.Wedge && it.stance === Stance.HoldFire,
  );

  // All leaves the diggers at work, and a button keeps its key whatever is selected.
  await tab.waitForText("#regiments", /diggers2 digging/);
  await page.click("#select-all");
  await tab.waitForText("#selection", /^20 selected$/);
  const key = await tab.text("[data-action=cast-fireball] kbd");
  await page.keyboard.press("Escape");
  await page.waitForSelector("[data-action=place-fence]");
  assert.deepEqual([key, await tab.text("[data-action=cast-fireball] kbd")], ["N", "N"]);

  await page.click("[data-action=research-whetstones]");
  await page.click("[data-action=place-fence]");
  await tab.drag(tab.pixelOf({ x: 700, y: 300 }), tab.pixelOf({ x: 1600, y: 300 }));
  await page.click("#regiments button:has-text('gate')");
  await page.getByRole("button", { name: "Open" }).last().click();
  await witness.sees("the upgrade, three fences and an open gate", ({ game, obstacles }) => {
    return game.upgrades.length === 1 && obstacles.length === 5 && obstacles[1].open;
  });

  await page.keyboard.press("Digit1");
  await tab.waitForText("#selection", /^16 selected$/);
  await page.click("#minimap", { button: "right", position: { x: 65, y: 70 } });
  await page.keyboard.press("r");
  await page.keyboard.down("Space");
  await tab.click({ x: -700, y: 300 });
  await witness.seesRegiment("van", "marches south, and then patrols", ({ orders }) => {
    return (
      orders[0].task === Task.AttackMove && orders[0].yCm < 0 && orders.at(1)?.task === Task.Patrol
    );
  });
}

async function commandsByTouch(t: TestContext, browser: Browser): Promise<void> {
  const daemon = await startDaemon(t, [YARD]);
  const witness = new Witness(t, daemon.http);
  const tab = await Tab.open(t, browser, daemon.http, "view=-1500,-700,1500,1100&seat=red", PHONE);
  const { page } = tab;
  await buildsTrainsCastsAndForms(tab, witness, {
    press: (selector) => page.tap(selector),
    pick: (at) => tab.tap(at),
    dragLine: (left, right) => tab.swipe([[tab.pixelOf(left), tab.pixelOf(right)]], true),
  });
  await tab.assertPanelsApart();

  await tab.tap({ x: -1100, y: 500 });
  await tab.waitForText("#selection", /^1 selected$/);
  await tab.tap({ x: -1100, y: 0 });
  await witness.seesRegiment(
    "mage",
    "is sent south",
    (it) => Math.abs(it.orders[0].yCm) < 30 && it.orders[0].task === Task.AttackMove,
  );

  // Two fingers spread and twist, and the ground under each stays under it.
  const [left, right] = [
    { x: 140, y: 330 },
    { x: 250, y: 330 },
  ];
  const ground = [left, right].map((px) => tab.camera.groundAt(px));
  const spread = [
    { x: 110, y: 280 },
    { x: 280, y: 380 },
  ];
  await tab.swipe([
    [left, spread[0]],
    [right, spread[1]],
  ]);
  for (const [finger, px] of spread.entries()) {
    const offCm = distance(await tab.groundAt(px), ground[finger]);
    assert.ok(offCm < 120, `${offCm} cm`);
  }
}

test("commanding, in Chromium", async (t) => {
  const browser = await launchChromium();
  t.after(() => browser.close());
  await t.test("by mouse and keyboard", (t) => commandsByMouse(t, browser));
  await t.test("by touch, at 390 px", (t) => commandsByTouch(t, browser));
});
