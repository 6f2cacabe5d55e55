// A studio's own model, served by the real daemon and drawn in real Chromium.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test, type TestContext } from "node:test";

import type { Browser } from "playwright-core";

import { Program, scratchFile, startDaemon } from "./programs";
import { SIGN_HUES, writePuppet } from "./puppet";
import { launchChromium, Tab } from "./tab";

const TEAM_HUES = { red: 0, blue: 240 };
const LEAST_PIXELS = 60;

const PUPPETS = `
time_limit_s = 3600
victory.annihilation = false
[types.puppet]
radius_cm = 60
speed_cm_s = 150
sight_cm = 300
corpse_s = 600
weapon = { damage = 1, range_cm = 100, cooldown_s = 1, windup_s = 0.5 }
[presentation.teams.red]
colour = "#ff0000"
[presentation.types.puppet]
model = "art/puppet.gltf"
hidden_parts = ["crate.001"]
popups = false
`;

/** From the left: one walks for ever, one strikes a post for ever, and a post kills one. */
const THREE_FATES = `
[presentation.teams.blue]
colour = "#0000ff"
[types.post]
radius_cm = 10
health = 100000
immovable = true
[types.deadly_post]
radius_cm = 10
health = 100000
immovable = true
weapon = { damage = 1000, range_cm = 100, cooldown_s = 1 }
${regiment("red", "puppet", "[-1000, -400]", `order = { kind = "patrol", to_cm = [-1000, 400] }`)}
${regiment("blue", "puppet", "[0, 0]")}
${regiment("red", "post", "[0, 100]")}
${regiment("red", "puppet", "[1000, 0]")}
${regiment("blue", "deadly_post", "[1000, 100]")}
`;

function regiment(team: string, type: string, at: string, more = ""): string {
  return `[[regiments]]\nteam = "${team}"\ntype = "${type}"\nat_cm = ${at}\n${more}`;
}

function writeScenario(t: TestContext, more: string): string {
  const scenario = scratchFile(t, "puppets.toml");
  writePuppet(dirname(scenario));
  writeFileSync(scenario, PUPPETS + more);
  return scenario;
}

/** Runs in the page. Counts the vivid pixels of a hue in each third of a picture, from the left. */
async function countInThirds({ png, hues }: { png: string; hues: number[] }): Promise<number[][]> {
  const picture = await createImageBitmap(
    await (await fetch(`data:image/png;base64,${png}`)).blob(),
  );
  const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
  if (context === null) throw new Error("no 2D canvas");
  context.drawImage(picture, 0, 0);
  const { data, width } = context.getImageData(0, 0, picture.width, picture.height);
  const counts = hues.map(() => [0, 0, 0]);
  for (let at = 0; at < data.length; at += 4) {
    const [red, green, blue] = data.subarray(at, at + 3);
    if (Math.min(red, green, blue) > 0.25 * Math.max(red, green, blue)) continue;
    const hue = (Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI;
    const index = hues.findIndex((wanted) => Math.abs(((hue - wanted + 900) % 360) - 180) < 12);
    if (index >= 0) counts[index][Math.floor((3 * ((at / 4) % width)) / width)]++;
  }
  return counts;
}

/** For each hue, the thirds of the screen that show it, as in "0,2". */
async function thirdsWith(tab: Tab, hues: number[]): Promise<string[]> {
  const counts = await tab.page.evaluate(countInThirds, { png: await tab.screenshot(), hues });
  return counts.map((thirds) => [0, 1, 2].filter((at) => thirds[at] >= LEAST_PIXELS).join());
}

/** Runs in the page. How many copies each call of its next whole picture draws. */
function watchOnePicture(): Promise<number[]> {
  const gl = document.querySelector<HTMLCanvasElement>("#field")?.getContext("webgl2");
  if (!gl) throw new Error("no WebGL");
  let drawn: number[] | undefined;
  return new Promise((resolve) => {
    gl.clear = () => {
      if (drawn !== undefined) resolve(drawn);
      drawn = [];
    };
    gl.drawElementsInstanced = (...call) => drawn?.push(call[4]);
  });
}

async function playsEachClip(t: TestContext, browser: Browser): Promise<void> {
  const daemon = await startDaemon(t, [writeScenario(t, THREE_FATES)]);
  const tab = await Tab.open(t, browser, daemon.http, "view=-1500,-600,1500,600");
  await tab.page.keyboard.press("o");
  const hues = [...Object.values(SIGN_HUES), ...Object.values(TEAM_HUES)];
  await tab.until("the left one walks, the middle one strikes and the right one lies", async () => {
    const [walk, attack, death, red, blue] = await thirdsWith(tab, hues);
    const signs = [walk, attack, death].join(" ");
    return signs === "0 1 2" && red.startsWith("0") && blue.startsWith("1");
  });
}

async function drawsCrowdInFewCalls(t: TestContext, browser: Browser): Promise<void> {
  const callsFor = async (columns: number, rows: number): Promise<number> => {
    const march = `size = [${columns}, ${rows}]\norder = { kind = "patrol", to_cm = [300, 0] }`;
    const scenario = writeScenario(t, regiment("red", "puppet", "[0, 0]", march));
    const daemon = await startDaemon(t, [scenario, "--set", "presentation.lod_distances_cm=[1,2]"]);
    const tab = await Tab.open(t, browser, daemon.http, "view=-3500,-2500,3500,2500");
    // The built-in model takes one call, and the puppet one more for the part with a picture.
    const calls = await tab.until("all are puppets", async () => {
      const drawn = await tab.page.evaluate(watchOnePicture);
      return drawn.filter((copies) => copies === columns * rows).length === 2 && drawn.length;
    });
    await tab.page.close();
    await daemon.program.stop("SIGKILL");
    return calls;
  };
  assert.equal(await callsFor(40, 25), await callsFor(5, 4));
}

async function warnsOfMissingClip(t: TestContext, browser: Browser): Promise<void> {
  const slip = `clips.move = "Wolk"\n${regiment("red", "puppet", "[0, 0]", "size = [4, 4]")}`;
  const daemon = await startDaemon(t, [writeScenario(t, slip)]);
  const tab = await Tab.open(t, browser, daemon.http, "view=-600,-400,600,400");
  await tab.waitForText("#messages", /built-in model.*"Wolk".*did you mean "Walk"/);
  await tab.page.keyboard.press("o");
  await tab.middleOf("red");
}

test("a studio's model in the viewer", async (t) => {
  const browser = await launchChromium();
  t.after(() => browser.close());
  await t.test("walks, strikes and dies in its team's colour", (t) => playsEachClip(t, browser));
  await t.test("takes as many calls for 1,000 as for 20", (t) => drawsCrowdInFewCalls(t, browser));
  await t.test("gives way to the built-in one", (t) => warnsOfMissingClip(t, browser));
});

test("a recording's daemon serves the model beside it whole, and no other file", async (t) => {
  const scenario = writeScenario(t, THREE_FATES);
  const large = Buffer.alloc(3_000_001, "a picture larger than a socket's buffer");
  large.write("\x89PNG", "latin1");
  writeFileSync(join(dirname(scenario), "art/signs/walk.png"), large);
  const recording = join(dirname(scenario), "puppets.phx");
  const run = new Program(t, "phalanx", ["run", scenario, "--ticks", "5", "--record", recording]);
  assert.equal(await run.exitStatus, 0);

  const { http } = await startDaemon(t, ["--play", recording]);
  const get = (path: string): Promise<Response> => fetch(`http://${http}/${path}`);
  const listing = await (await get("models.json")).text();
  assert.ok(!listing.includes(dirname(scenario)));
  const picture = await get(/"signs\/walk.png":"([^"]+)"/.exec(listing)?.[1] ?? listing);
  assert.equal(picture.headers.get("content-type"), "image/png");
  assert.ok(large.equals(Buffer.from(await picture.arrayBuffer())));
  for (const path of ["art/puppet.gltf", "models/puppets.toml", "models/"]) {
    assert.equal((await get(path)).status, 404);
  }
});
