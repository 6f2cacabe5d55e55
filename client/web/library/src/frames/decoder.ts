import { ByteBuffer } from "flatbuffers";
import { decompress } from "fzstd";

import * as fb from "#schema/frames";

import { AgentBatch, Popups } from "./agents.js";
import {
  AGENT_COLUMNS,
  BURST_COLUMNS,
  ColumnReader,
  type Columns,
  EFFECT_COLUMNS,
  POPUP_COLUMNS,
} from "./columns.js";
import type { Context } from "./context.js";
import { Bursts, EffectBatch } from "./effects.js";
import { BattleMap } from "./map.js";
import { readSetup, required, type Setup } from "./setup.js";

const FRAME_VERSION = 1;

/** One frame's picture. The maps are by batch index, and hold until the next frame is decoded. */
export interface DecodedFrame {
  /** For all that is not in batches. */
  readonly table: fb.Frame;
  readonly setup: Setup;
  /** Not whole yet while the table is `mapOnly`. */
  readonly map: BattleMap | undefined;
  readonly agents: ReadonlyMap<number, AgentBatch>;
  readonly effects: ReadonlyMap<number, EffectBatch>;
  readonly popups: ReadonlyMap<number, Popups>;
  readonly bursts: ReadonlyMap<number, Bursts>;
}

/** Decompresses a frame, which a FrameDecoder can then expand. */
export function openFrame(bytes: Uint8Array): fb.Frame {
  const wrapper = fb.Frame.getRootAsFrame(new ByteBuffer(bytes));
  const compressed = required(wrapper.compressedArray(), "the packed encoding");
  const frame = fb.Frame.getRootAsFrame(new ByteBuffer(decompress(compressed)));
  if (frame.version() !== FRAME_VERSION) {
    throw new Error(`this viewer reads frames of version ${FRAME_VERSION}, not ${frame.version()}`);
  }
  return frame;
}

/** A vector of structs or tables, from its generated length and accessor. */
export function listOf<T>(length: number, at: (index: number) => { unpack(): T } | null): T[] {
  return Array.from({ length }, (_, index) => required(at(index), "an entry of a list").unpack());
}

/** Expands one connection's packed frames, which it must be given in order. It throws on damage. */
export class FrameDecoder {
  private setup: Setup | undefined;
  private map: BattleMap | undefined;
  private readonly agentColumns = new Map<number, Columns<typeof AGENT_COLUMNS>>();
  private readonly effectColumns = new Map<number, Columns<typeof EFFECT_COLUMNS>>();
  private readonly agents = new Map<number, AgentBatch>();
  private readonly effects = new Map<number, EffectBatch>();
  private readonly popups = new Map<number, Popups>();
  private readonly bursts = new Map<number, Bursts>();

  decode(table: fb.Frame): DecodedFrame {
    const newSetup = table.setup();
    if (newSetup !== null) {
      this.setup = readSetup(newSetup.unpack());
      this.map = this.setup.map && new BattleMap(this.setup.map);
    }
    const setup = required(this.setup, "the setup that begins a stream");
    const { map } = this;
    for (let index = 0; index < table.mapPiecesLength(); index++) {
      const piece = required(table.mapPieces(index)?.compressedArray(), "a piece's bytes");
      required(map, "the map's layout").addPiece(piece);
    }

    this.forgetRemoved(table);
    const packed = table.packed();
    if (packed !== null) {
      this.readBatches(packed, {
        setup,
        map,
        tick: table.tick(),
        arrays: table.arrays(),
        positionStepCm: packed.positionStepCm(),
        velocityStepCmS: packed.velocityStepCmS(),
        angleStepRad: packed.angleStepRad(),
        spinStepRadS: packed.spinStepRadS(),
        healthStep: packed.healthStep(),
      });
    }
    const { agents, effects, popups, bursts } = this;
    return { table, setup, map, agents, effects, popups, bursts };
  }

  private forgetRemoved(table: fb.Frame): void {
    this.popups.clear();
    this.bursts.clear();
    for (const index of table.removedAgentBatchesArray() ?? []) {
      this.agentColumns.delete(index);
      this.agents.delete(index);
    }
    for (const index of table.removedEffectBatchesArray() ?? []) {
      this.effectColumns.delete(index);
      this.effects.delete(index);
    }
  }

  private readBatches(packed: fb.PackedBatches, context: Context): void {
    if (packed.keyframe()) {
      this.agentColumns.clear();
      this.effectColumns.clear();
    }
    const reader = new ColumnReader(
      packed.masksArray() ?? new Uint8Array(),
      packed.residualsArray() ?? new Uint8Array(),
      packed.leadQ8(),
    );
    for (const header of listOf(packed.agentsLength(), (at) => packed.agents(at))) {
      const { index, slotCount, oneShotCount } = header;
      const columns = reader.slots(AGENT_COLUMNS, slotCount, this.agentColumns.get(index));
      this.agentColumns.set(index, columns);
      this.agents.set(index, new AgentBatch(columns, context));
      this.popups.set(index, new Popups(reader.oneShots(POPUP_COLUMNS, oneShotCount), context));
    }
    for (const header of listOf(packed.effectsLength(), (at) => packed.effects(at))) {
      const { index, slotCount, oneShotCount } = header;
      const columns = reader.slots(EFFECT_COLUMNS, slotCount, this.effectColumns.get(index));
      this.effectColumns.set(index, columns);
      this.effects.set(index, new EffectBatch(columns, header, context));
      this.bursts.set(index, new Bursts(reader.oneShots(BURST_COLUMNS, oneShotCount), context));
    }
    reader.finish();
  }
}
