// The npm package's client in Node.js, against a real daemon.
import assert from "node:assert/strict";
import { test } from "node:test";

import { ByteBuffer } from "flatbuffers";
import { orders, streamUrl } from "phalanx-client";
import { GoodbyeReason, Order, OrderRefusal, Phase } from "phalanx-client/wire";

import { payloadOf } from "#library/net/messages";

import { Line } from "./line";
import { startDaemon } from "./programs";
import { until, Witness } from "./witness";

const YARD = "tests/client/web/yard.toml";
const VAN = { regiment: 1 };

test("an address may be a host, a page or a stream", () => {
  assert.equal(streamUrl("localhost:7778").href, "ws://localhost:7778/stream");
  assert.equal(streamUrl("https://a.example/m/?seat=red#token=t").href, "wss://a.example/m/stream");
  assert.equal(streamUrl("ws://a.example/stream").href, "ws://a.example/stream");
});

test("a facing of 0 is sent, and no facing is not", () => {
  const sent = (facingRad?: number): number | null => {
    const bytes = payloadOf(orders.move(VAN, { x: 0, y: 0 }, { facingRad }));
    return Order.getRootAsOrder(new ByteBuffer(Uint8Array.from(bytes))).facingQ16();
  };
  assert.deepEqual([sent(0), sent(Math.PI), sent()], [0, 32_768, null]);
});

test("an order is applied once, whichever direction of the line lost it", async (t) => {
  const daemon = await startDaemon(t, [YARD]);
  const line = await Line.to(t, daemon.http);
  const player = new Witness(t, line.address, { seat: "red" });
  const spectator = new Witness(t, daemon.http);
  await player.seesRegiment("van");
  const build = (y: number) => player.order(orders.spawn(2, { x: 0, y }));

  line.carries.toClient = false;
  const unanswered = build(-1000);
  await spectator.seesRegiment("barracks");
  line.cut();
  const unheard = build(-1500);
  await until("the silence is noticed", () => player.connection === "quiet");
  const unsent = new Promise<Awaited<typeof unheard>>((resolve) => {
    player.on("connection", (state) => {
      if (state === "reconnecting") resolve(build(-2000));
    });
  });
  line.mend();
  const fates = (await Promise.all([unanswered, unheard, unsent])).map(({ fate }) => fate);
  assert.deepEqual(fates, ["sealed", "sealed", "sealed"]);

  await daemon.program.stop("SIGTERM");
  assert.equal((await spectator.finished()).seats[0].orders, 3);
});

test("orders for one match are not given in the next, and refusals say why", async (t) => {
  const first = await startDaemon(t, [YARD, "--required-seats", "blue"]);
  const player = new Witness(t, first.http, { seat: "red" });
  await until("it waits", () => player.status?.phase === Phase.Waiting);
  const waiting = player.order(orders.hold(VAN));
  await first.program.stop("SIGKILL");
  await startDaemon(t, [YARD], first.http);
  assert.deepEqual(await waiting, { fate: "lost", why: "the match has started again" });

  const foreign = await player.order(orders.hold({ regiment: 3 }));
  assert.ok(foreign.fate === "refused" && foreign.refusal === OrderRefusal.NotAllowed);
  assert.match(foreign.why, /regiment 3/);
  assert.throws(() => orders.move(VAN, { x: NaN, y: 0 }), /names the point NaN, 0/);

  await assert.rejects(
    new Witness(t, first.http, { seat: "red" }).finished(),
    ({ cause }: Error) => (cause as { reason: unknown }).reason === GoodbyeReason.SeatTaken,
  );
});

test("a client that takes no frames, as in a hidden tab, still learns the result", async (t) => {
  const rules = ["--required-seats", "red", "--set", "time_limit_s=2", "--end-timeout", "1"];
  const daemon = await startDaemon(t, [YARD, ...rules]);
  const hidden = new Witness(t, daemon.http, { seat: "red", buffered: true });
  hidden.look({ rateHz: 30 });
  assert.equal((await hidden.finished()).ending, "time_limit");
});
