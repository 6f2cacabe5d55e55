// Commands the red squad of drill.toml and ridge.toml, and finds it by its colour on the screen.
import { distance, type Point } from "phalanx-client";

import type { Tab } from "./tab";

export const RED_UNITS = 16;

export async function selectRed(tab: Tab): Promise<Point> {
  const red = await tab.middleOf("red");
  await tab.drag({ x: red.x - 80, y: red.y - 65 }, { x: red.x + 80, y: red.y + 65 });
  await tab.waitForText("#selection", new RegExp(`^${RED_UNITS} selected`));
  return red;
}

export async function marchRed(tab: Tab, toPx: Point): Promise<void> {
  await tab.page.mouse.click(toPx.x, toPx.y, { button: "right" });
  await tab.waitForText("#last-order", /^tick \d+$/);
  await tab.waitForText("#regiments", /16 (idle|in position)$/);
  // A soldier's colours are some pixels above his feet.
  await tab.until("red arrives", async () => distance(await tab.middleOf("red"), toPx) < 25);
}
