// A thin client of generated code and a socket: node wire_client.js PORT FIXTURE
import { Builder, ByteBuffer } from "flatbuffers";
import { createReadStream } from "node:fs";
import { connect, type Socket } from "node:net";
import * as frames from "./generated/frames.js";
import * as wire from "./generated/wire.js";

type Body = wire.MessageT["body"];

function filled<T extends object>(table: T, fields: Partial<T>): T {
  return Object.assign(table, fields);
}

function payload(root: { pack(builder: Builder): number }): number[] {
  const builder = new Builder();
  builder.finish(root.pack(builder));
  return [...builder.asUint8Array()];
}

function send(daemon: Socket, kind: wire.MessageBody, body: Body): void {
  const builder = new Builder();
  const message = new wire.MessageT(kind, body).pack(builder);
  wire.Message.finishSizePrefixedMessageBuffer(builder, message);
  daemon.write(builder.asUint8Array());
}

async function* messages(stream: AsyncIterable<Buffer>): AsyncGenerator<Body> {
  let unread = Buffer.alloc(0);
  for await (const chunk of stream) {
    unread = Buffer.concat([unread, chunk]);
    while (unread.length >= 4 && unread.length >= 4 + unread.readUInt32LE()) {
      const end = 4 + unread.readUInt32LE();
      yield wire.Message.getRootAsMessage(new ByteBuffer(unread.subarray(4, end))).unpack().body;
      unread = unread.subarray(end);
    }
  }
}

async function readFixture(path: string): Promise<void> {
  for await (const body of messages(createReadStream(path))) {
    if (body instanceof wire.ProbeT) console.log(`probe of table ${body.parts[0].table}`);
    if (body instanceof wire.DesyncReportT) console.log(`desync in table ${body.table ?? ""}`);
  }
}

function join(daemon: Socket): void {
  const hello = filled(new wire.HelloT(), { wireVersion: 1, role: wire.Role.Thin, seats: ["red"] });
  send(daemon, wire.MessageBody.Hello, hello);
  const toSubcm = new wire.WorldPointT(0, 600 * 256);
  [wire.SelectionKind.Regiment, wire.SelectionKind.None].forEach((selection, sequence) => {
    const order = filled(new wire.OrderT(), { selection, regiment: 1, toSubcm, facingQ16: 0 });
    const submission = filled(new wire.SubmitOrderT(), { sequence, payload: payload(order) });
    send(daemon, wire.MessageBody.SubmitOrder, submission);
  });
  const arrays = frames.Arrays.Location | frames.Arrays.Orientation;
  const subscription = new frames.SubscriptionT(arrays, frames.Encoding.Plain);
  send(daemon, wire.MessageBody.Subscribe, new wire.SubscribeT(payload(subscription)));
}

async function follow(daemon: Socket): Promise<void> {
  let soldier = "";
  for await (const body of messages(daemon)) {
    if (body instanceof wire.PingT) {
      send(daemon, wire.MessageBody.Pong, new wire.PongT(body.stamp));
    } else if (body instanceof wire.OrderResultT) {
      console.log(`order ${body.sequence} has refusal ${body.refusal}`);
    } else if (body instanceof wire.FrameDataT) {
      send(daemon, wire.MessageBody.FrameAck, new wire.FrameAckT());
      const frame = frames.Frame.getRootAsFrame(new ByteBuffer(Uint8Array.from(body.payload)));
      for (const { transforms } of frame.unpack().agents) {
        if (transforms === null) continue;
        const yM = transforms.location[1] / 100;
        const facingDeg = (360 / Math.PI) * Math.asin(Math.abs(transforms.orientation[2]));
        soldier = `soldier at ${yM.toFixed()} m faces ${facingDeg.toFixed()}`;
      }
    } else if (body instanceof wire.MatchEndT) {
      console.log(`${soldier}\nstate ${body.stateHash.toString(16).padStart(16, "0")}`);
      return;
    }
  }
}

await readFixture(process.argv[3]);
const daemon = connect(Number(process.argv[2]), "127.0.0.1");
join(daemon);
await follow(daemon);
