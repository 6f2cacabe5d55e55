// One match over the daemon's own TLS, whose three kinds of player all lose their connections.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import process from "node:process";
import { test, type TestContext } from "node:test";

import { Line } from "./line";
import { Program, scratchFile, startDaemon } from "./programs";
import { DESKTOP, launchChromium, Tab } from "./tab";
import { until } from "./witness";

interface Player {
  readonly line: Line;
  /** Resolves once the order has left the client. */
  give(): Promise<unknown>;
}

async function joinAsPeer(t: TestContext, daemon: string, authority: string) {
  const line = await Line.to(t, daemon);
  const flags = ["--seat", "red", "--ca-file", authority, "--reconnect", "--interactive", "--json"];
  const program = new Program(t, "phalanx", ["join", `tls://${line.address}`, ...flags], "typed");
  await until("the peer has joined", () => program.errors.includes("joined at tick"));
  program.type("ready");
  let given = 0;
  const give = (): Promise<unknown> => {
    // The complaint about the second line shows that the first has been carried out.
    const mark = `mark${++given}`;
    program.type(`order { kind = "hold" }\n${mark}`);
    return until(mark, () => program.errors.includes(`no command '${mark}'`));
  };
  return { line, give, program };
}

/** Through the C API, by way of Python. */
async function joinAsThinClient(t: TestContext, daemon: string, authority: string) {
  const line = await Line.to(t, daemon);
  const command = [
    "PYTHONPATH=client/python/src",
    `PHALANX_LIBRARY=${join(process.argv[2], "../lib/libphalanx.so")}`,
    ...[
      "/usr/bin/python3",
      "-B",
      "tests/client/web/thin_player.py",
      `tls://${line.address}`,
      authority,
    ],
  ];
  const program = new Program(t, "/usr/bin/env", command, "typed");
  let given = 0;
  const give = (): Promise<unknown> => {
    const mark = `gave ${given++}`;
    program.type("");
    return until(mark, () => program.errors.includes(mark));
  };
  return { line, give, program };
}

async function joinFromChromium(t: TestContext, daemon: string) {
  const browser = await launchChromium();
  t.after(() => browser.close());
  const line = await Line.to(t, daemon);
  // Chromium reads no file of authorities.
  const context = await browser.newContext({ ...DESKTOP, ignoreHTTPSErrors: true });
  const tab = await Tab.open(t, context, `https://${line.address}`, "seat=green");
  await tab.page.click("#ready");
  await tab.page.click("#select-all");
  await tab.waitForText("#selection", /^4 selected/);
  const give = async (): Promise<unknown> => {
    const sent = tab.orders.length;
    await tab.page.keyboard.press("h");
    return tab.until("the order is sent", () => Promise.resolve(tab.orders.length > sent));
  };
  return { line, give, tab };
}

function recordedOrders(recording: string): number | undefined {
  const inspection = spawnSync(join(process.argv[2], "phalanx"), ["inspect", recording, "--json"]);
  if (inspection.status !== 0) return undefined;
  return (JSON.parse(inspection.stdout.toString()) as { orders: number }).orders;
}

test("a peer, a thin client and Chromium have each order applied once", async (t) => {
  const keys = scratchFile(t, "keys");
  const recording = scratchFile(t, "match.phx");
  execFileSync("scripts/test_certificates", [keys]);
  const daemon = await startDaemon(t, [
    ...["tests/client/web/triangle.toml", "--record", recording],
    ...["--required-seats", "red,blue,green", "--on-absence", "forfeit", "--grace-period", "600"],
    ...["--tls-cert", join(keys, "chain.pem"), "--tls-key", join(keys, "key.pem")],
  ]);
  const page = await joinFromChromium(t, daemon.http);
  const peer = await joinAsPeer(t, daemon.tcp, join(keys, "authority.crt"));
  const thin = await joinAsThinClient(t, daemon.tcp, join(keys, "authority.crt"));
  const players: Player[] = [peer, thin, page];
  const allGive = () => Promise.all(players.map((it) => it.give()));
  const sealed = (count: number) =>
    until(`${count} orders are sealed`, () => (recordedOrders(recording) ?? 0) >= count);

  await allGive();
  await sealed(3);
  for (const { line } of players) line.carries.toClient = false;
  await allGive();
  await sealed(6);
  for (const { line } of players) line.cut();
  await allGive();
  for (const { line } of players) line.mend();
  await sealed(9);
  await allGive();
  await sealed(12);

  assert.equal(await daemon.program.stop("SIGTERM"), 0);
  const end = (await daemon.program.result()) as {
    state_hash: string;
    seats: { orders: number }[];
  };
  assert.deepEqual(
    end.seats.map((it) => it.orders),
    [4, 4, 4],
  );
  for (const { program } of [peer, thin]) assert.equal(await program.exitStatus, 0, program.errors);
  assert.deepEqual(await thin.program.result(), { sealed: [0, 1, 2, 3], returns: 1 });
  assert.match(peer.program.errors, /reconnecting/);
  const peersEnd = (await peer.program.result()) as { state_hash: string; orders: number };
  assert.deepEqual([peersEnd.state_hash, peersEnd.orders], [end.state_hash, 4]);
  await page.tab.waitForText("#headline", /The match ended at tick/);
});
