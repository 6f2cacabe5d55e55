// A tab of the real Chromium, which the tests look at and use as a person would.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import process from "node:process";
import type { TestContext } from "node:test";

import { ByteBuffer } from "flatbuffers";
import { between, grown, type Point } from "phalanx-client";
import { Order, type OrderT, SubmitOrderT } from "phalanx-client/wire";
import { type Browser, type BrowserContext, chromium, type Page } from "playwright-core";

import { decodeMessage } from "#library/net/messages";
import { Camera } from "#viewer/scene/camera";
import { readSettings } from "#viewer/settings";

import { PATIENCE_MS, until } from "./witness";

/** Without a GPU every pixel is dear. */
export const DESKTOP = { viewport: { width: 720, height: 460 } };
export const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };
const CHEAP_DRAWING = "quality=low&fps=4&rate=10";
/** Fewer pixels of a colour than this are not a regiment. */
const LEAST_PIXELS = 100;
const LONG_PRESS_MS = 700;
const SWIPE_STEPS = 4;
const EXPECTED_ERRORS = [
  "WebSocket connection to",
  // The page's policy refuses `body {}`, which Playwright adds for a screenshot in Firefox.
  "sha256-YjaKGiklmzC6wjXA513HAMmzus8VE61XCOT+SmwNZWA=",
];

type Clip = Point & { width: number; height: number };
type Spot = Point & { readonly z?: number };

/** The first of the programs that is installed. */
export function onPath(...names: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  if (found === undefined) throw new Error(`put ${names.join(" or ")} on PATH`);
  return found;
}

export function launchChromium(): Promise<Browser> {
  return chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? onPath("chromium-headless-shell", "chromium", "chromium-browser"),
    // Skia's own software drawing is far cheaper than its GPU path on an emulated GPU.
    args: [
      "--enable-unsafe-swiftshader",
      "--disable-gpu-compositing",
      "--disable-gpu-rasterization",
      "--disable-accelerated-2d-canvas",
      "--disable-quic",
    ],
    timeout: PATIENCE_MS,
  });
}

export class Tab {
  /** Uncaught exceptions, shaders that did not compile, and requests to any other host. */
  readonly faults: string[] = [];

  /** All that the page has sent. */
  readonly orders: OrderT[] = [];
  /** The twin of the page's camera over flat ground, until that is moved from its `view`. */
  readonly camera = new Camera();

  private constructor(readonly page: Page) {}

  static async open(
    t: TestContext,
    browser: Browser | BrowserContext,
    host: string,
    query: string,
    device = DESKTOP,
  ): Promise<Tab> {
    const context = "newContext" in browser ? await browser.newContext(device) : browser;
    const page = await context.newPage();
    const tab = new Tab(page);
    const origin = host.includes("://") ? host : `http://${host}`;
    const address = new URL(`${origin}/?${CHEAP_DRAWING}&${query}`);
    const { view } = readSettings(address);
    tab.camera.resize(device.viewport.width, device.viewport.height);
    if (view !== undefined) {
      tab.camera.confine(grown(view, 10_000));
      tab.camera.frame(view);
    }
    t.after(() => page.close());
    page.setDefaultTimeout(PATIENCE_MS);
    const note = (error: string): void => {
      if (!EXPECTED_ERRORS.some((it) => error.includes(it))) tab.faults.push(error);
    };
    page.on("pageerror", ({ message }) => {
      note(message);
    });
    page.on("console", (message) => {
      if (message.type() === "error") note(message.text());
    });
    page.on("request", (request) => {
      if (new URL(request.url()).host !== address.host)
        tab.faults.push(`requested ${request.url()}`);
    });
    page.on("websocket", (socket) => {
      socket.on("framesent", ({ payload }) => {
        const { body } = decodeMessage(Uint8Array.from(payload as Buffer)).unpack();
        if (!(body instanceof SubmitOrderT)) return;
        tab.orders.push(
          Order.getRootAsOrder(new ByteBuffer(Uint8Array.from(body.payload))).unpack(),
        );
      });
    });
    await page.addInitScript(drawOnlyWhileWatched);
    await page.goto(address.href);
    await tab.waitForText("#tick", /\d/);
    return tab;
  }

  /** Fails at once, not at the end of its patience, if the page is at fault. */
  until<T>(what: string, look: () => Promise<T | false | undefined>): Promise<T> {
    return until(what, () => {
      assert.deepEqual(this.faults, []);
      return look();
    });
  }

  async text(selector: string): Promise<string> {
    return (await this.page.textContent(selector)) ?? "";
  }

  async waitForText(selector: string, wanted: RegExp): Promise<void> {
    const says = async (): Promise<boolean> => wanted.test(await this.text(selector));
    await this.until(`${selector} says ${wanted.source}`, says).catch(async (error: unknown) => {
      throw new Error(`${String(error)}. It says: ${await this.text(selector)}`);
    });
  }

  async tick(): Promise<number> {
    return Number(await this.text("#tick"));
  }

  pixelOf({ x, y, z }: Spot): Point {
    const px = this.camera.pixelOf(x, y, z ?? 0);
    assert.ok(px);
    return px;
  }

  async click(at: Spot, button: "left" | "right" = "left", key?: string): Promise<void> {
    const { x, y } = this.pixelOf(at);
    if (key !== undefined) await this.page.keyboard.down(key);
    await this.page.mouse.click(x, y, { button });
    if (key !== undefined) await this.page.keyboard.up(key);
  }

  async tap(at: Spot): Promise<void> {
    const { x, y } = this.pixelOf(at);
    await this.page.touchscreen.tap(x, y);
  }

  async drag(from: Point, to: Point, button: "left" | "right" = "left"): Promise<void> {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down({ button });
    await this.page.mouse.move(to.x, to.y, { steps: 2 });
    await this.page.mouse.up({ button });
  }

  /** Moves each finger from one pixel to another, at once or after a long press. */
  async swipe(fingers: readonly (readonly [Point, Point])[], holdsFirst = false): Promise<void> {
    const input = await this.page.context().newCDPSession(this.page);
    for (let step = 0; step <= SWIPE_STEPS; step++) {
      const touchPoints = fingers.map(([from, to], id) => ({
        ...between(from, to, step / SWIPE_STEPS),
        id,
      }));
      await input.send("Input.dispatchTouchEvent", {
        type: step === 0 ? "touchStart" : "touchMove",
        touchPoints,
      });
      if (step === 0 && holdsFirst)
        await this.page.waitForFunction(
          (ms) => new Promise((done) => setTimeout(done, ms, true)),
          LONG_PRESS_MS,
        );
    }
    await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /** No panel lies over another or off the screen, and together they leave half of it free. */
  async assertPanelsApart(): Promise<void> {
    const screen = this.page.viewportSize();
    const panels = await this.page.locator("#hud .panel:visible").all();
    const boxes = (await Promise.all(panels.map((it) => it.boundingBox()))).flatMap(
      (it) => it ?? [],
    );
    assert.ok(screen && boxes.length >= 4);
    for (const [index, a] of boxes.entries()) {
      assert.ok(a.x >= 0 && a.x + a.width <= screen.width && a.y + a.height <= screen.height);
      for (const b of boxes.slice(0, index)) {
        const isBeside = a.x >= b.x + b.width || b.x >= a.x + a.width;
        assert.ok(
          isBeside || a.y >= b.y + b.height || b.y >= a.y + a.height,
          JSON.stringify([a, b]),
        );
      }
    }
    const coveredPx = boxes.reduce((sum, { width, height }) => sum + width * height, 0);
    assert.ok(coveredPx < 0.5 * screen.width * screen.height);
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

  /** A fresh picture, as a PNG in Base64. */
  async screenshot(clip?: Clip): Promise<string> {
    await this.page.evaluate(watchNextPicture);
    const png = await this.page.screenshot({ clip });
    await this.page.evaluate(() => delete document.body.dataset.watched);
    return png.toString("base64");
  }

  private async sumPixels(channel: number, clip?: Clip) {
    return this.page.evaluate(sumPixels, { png: await this.screenshot(clip), channel });
  }
}

/** Runs in the page. Without a GPU, pictures that no test looks at would take most of its time. */
function drawOnlyWhileWatched(): void {
  const calls = ["drawArrays", "drawArraysInstanced", "drawElements", "drawElementsInstanced"];
  const gl = WebGL2RenderingContext.prototype as unknown as Record<string, () => void>;
  for (const name of calls) {
    gl[name] = new Proxy(gl[name], {
      apply: (draw, self, args): unknown =>
        "watched" in document.body.dataset && Reflect.apply(draw, self, args),
    });
  }
}

/** Runs in the page, which draws even a still picture again after a resize. */
function watchNextPicture(): Promise<void> {
  const gl = document.querySelector<HTMLCanvasElement>("#field")?.getContext("webgl2");
  if (!gl) throw new Error("no WebGL");
  document.body.dataset.watched = "";
  dispatchEvent(new Event("resize"));
  return new Promise((resolve) => {
    gl.clear = (mask) => {
      WebGL2RenderingContext.prototype.clear.call(gl, mask);
      resolve();
    };
  });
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
