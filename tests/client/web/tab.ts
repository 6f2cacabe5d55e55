// A tab of the real Chromium, which the tests look at and use as a person would.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import process from "node:process";
import type { TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import type { Point } from "phalanx-client";
import { type Browser, chromium, type Page } from "playwright-core";

/** Generous, because no test may depend on the machine being fast. */
const PATIENCE_MS = 90_000;
const POLL_MS = 150;
/** Without a GPU every pixel is dear. */
const WINDOW = { width: 720, height: 460 };
const CHEAP_DRAWING = "quality=low&fps=4&rate=10";
/** Fewer pixels of a colour than this are not a regiment. */
const LEAST_PIXELS = 100;

export function launchChromium(): Promise<Browser> {
  const executablePath =
    process.env.CHROMIUM ??
    (process.env.PATH ?? "")
      .split(delimiter)
      .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
      .find(existsSync);
  if (executablePath === undefined) throw new Error("put chromium on PATH, or set CHROMIUM");
  return chromium.launch({
    executablePath,
    args: ["--enable-unsafe-swiftshader", "--disable-quic"],
    timeout: PATIENCE_MS,
  });
}

export class Tab {
  /** Uncaught exceptions, shaders that did not compile, and requests to any other host. */
  readonly faults: string[] = [];

  private constructor(readonly page: Page) {}

  static async open(t: TestContext, browser: Browser, host: string, query: string): Promise<Tab> {
    const page = await browser.newPage({ viewport: WINDOW });
    const tab = new Tab(page);
    t.after(() => page.close());
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => tab.faults.push(error.message));
    page.on("console", (message) => {
      const expected = message.text().startsWith("WebSocket connection to");
      if (message.type() === "error" && !expected) tab.faults.push(message.text());
    });
    page.on("request", (request) => {
      if (new URL(request.url()).host !== host) tab.faults.push(`requested ${request.url()}`);
    });
    await page.goto(`http://${host}/?${CHEAP_DRAWING}&${query}`);
    await tab.waitForText("#tick", /\d/);
    return tab;
  }

  /** Fails at once, not at the end of its patience, if the page is at fault. */
  async until<T>(what: string, look: () => Promise<T | false | undefined>): Promise<T> {
    const deadline = Date.now() + PATIENCE_MS;
    while (Date.now() < deadline) {
      assert.deepEqual(this.faults, []);
      const seen = await look();
      if (seen !== false && seen !== undefined) return seen;
      await sleep(POLL_MS);
    }
    throw new Error(`gave up waiting until ${what}`);
  }

  async text(selector: string): Promise<string> {
    return (await this.page.textContent(selector)) ?? "";
  }

  async waitForText(selector: string, wanted: RegExp): Promise<void> {
    await this.until(`${selector} says ${wanted.source}`, async () =>
      wanted.test(await this.text(selector)),
    );
  }

  async tick(): Promise<number> {
    return Number(await this.text("#tick"));
  }

  async drag(from: Point, to: Point): Promise<void> {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(to.x, to.y, { steps: 2 });
    await this.page.mouse.up();
  }

  /** Moves the pointer, and reads from the overlay which ground is under it. */
  async groundAt(px: Point): Promise<Point> {
    const before = await this.text("#cursor");
    await this.page.mouse.move(px.x, px.y);
    await this.until("the overlay follows the pointer", async () => {
      return (await this.text("#cursor")) !== before;
    });
    const [x, y] = (await this.text("#cursor")).split(",").map((part) => parseFloat(part));
    return { x, y };
  }

  /** The middle of a team's colour in a screenshot, once there is some. Hide the panels first. */
  middleOf(team: "red" | "blue"): Promise<Point> {
    return this.until(`${team} is drawn`, async () => {
      const sum = await this.sumPixels(team === "red" ? 0 : 2);
      return sum.count >= LEAST_PIXELS && { x: sum.x / sum.count, y: sum.y / sum.count };
    });
  }

  /** From 0 to 255. */
  async greenAt(px: Point): Promise<number> {
    return (await this.sumPixels(1, { ...px, width: 1, height: 1 })).whole;
  }

  private async sumPixels(channel: number, clip?: Point & { width: number; height: number }) {
    const png = (await this.page.screenshot({ clip })).toString("base64");
    return this.page.evaluate(sumPixels, { png, channel });
  }
}

/** Runs in the page, which can decode a PNG. Sums a channel, and the pixels in which it dominates. */
async function sumPixels({ png, channel }: { png: string; channel: number }) {
  const bytes = Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0));
  const picture = await createImageBitmap(new Blob([bytes]));
  const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
  if (context === null) throw new Error("no 2D canvas");
  context.drawImage(picture, 0, 0);
  const { data, width } = context.getImageData(0, 0, picture.width, picture.height);
  const sum = { x: 0, y: 0, count: 0, whole: 0 };
  for (let pixel = 0; 4 * pixel < data.length; pixel++) {
    sum.whole += data[4 * pixel + channel];
    const others = Math.max(data[4 * pixel + 1], data[4 * pixel + 2 - channel]);
    if (data[4 * pixel + channel] < Math.max(1.6 * others, 60)) continue;
    sum.x += pixel % width;
    sum.y += Math.floor(pixel / width);
    sum.count++;
  }
  return sum;
}
