import { Builder, ByteBuffer, type IGeneratedObject } from "flatbuffers";

import { Message, MessageBody, MessageT } from "#schema/wire";

export const WIRE_VERSION = 1;
const PAYLOAD_ALIGNMENT_BYTES = 16;

export type Body = NonNullable<MessageT["body"]>;

/** A table as a whole FlatBuffer, for a message's `payload`. */
export function payloadOf(table: IGeneratedObject): number[] {
  const builder = new Builder();
  builder.finish(table.pack(builder));
  return Array.from(builder.asUint8Array());
}

export function encodeMessage(kind: MessageBody, body: Body): Uint8Array {
  const builder = new Builder();
  // A payload is its message's only vector, and so is written first.
  if ("payload" in body) builder.prep(PAYLOAD_ALIGNMENT_BYTES, body.payload.length);
  Message.finishSizePrefixedMessageBuffer(builder, new MessageT(kind, body).pack(builder));
  return builder.asUint8Array();
}

export function decodeMessage(bytes: Uint8Array): Message {
  return Message.getSizePrefixedRootAsMessage(new ByteBuffer(bytes));
}
