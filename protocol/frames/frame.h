#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tl/expected.hpp>
#include <vector>

#include "protocol/frames/batches.h"
#include "protocol/frames/column_codec.h"
#include "protocol/frames/game.h"
#include "protocol/frames/map_codec.h"
#include "protocol/frames/reports.h"
#include "protocol/frames/setup.h"
#include "protocol/frames/subscription.h"

// One frame as it travels. frame.fbs explains each field.
namespace phalanx::frames {

inline constexpr std::uint16_t kFrameVersion = 1;
// The most that a packed frame may decompress to: room for the first of 2,000,000 units.
inline constexpr std::size_t kMaxUnpackedBytes = std::size_t{128} << 20U;
// Of any list of tables in a frame.
inline constexpr std::size_t kMaxListedTables = 65'536;

struct FrameHeader {
  std::uint32_t sequence = 0;
  std::uint32_t tick = 0;
  float time_since_tick_s = 0;
  ArraySet arrays;
  std::uint64_t state_hash = 0;
  std::uint64_t grid_hash = 0;
  bool finished = false;
  std::uint32_t dropped_popups = 0;
  std::uint32_t dropped_bursts = 0;
  bool overview_only = false;
  bool map_only = false;
};

struct PackedBatch {
  std::uint32_t epoch = 0;
  std::uint32_t one_shot_count = 0;
  std::uint16_t index = 0;
  std::uint16_t slot_count = 0;
  bool own_world = false;
};

struct PackedBatches {
  bool keyframe = false;
  Steps steps;
  std::int32_t lead_q8 = 0;
  std::vector<PackedBatch> agents;
  std::vector<PackedBatch> effects;
  CodedColumns columns;
};

struct Frame {
  FrameHeader header;
  std::optional<Setup> setup;

  std::vector<AgentBatch> agents;
  std::vector<EffectBatch> effects;
  std::optional<PackedBatches> packed;  // in place of those two
  std::vector<std::uint16_t> removed_agent_batches;
  std::vector<std::uint16_t> removed_effect_batches;

  std::optional<Overview> overview;
  std::optional<std::vector<Obstacle>> obstacles;
  std::optional<Hud> hud;
  std::optional<Fog> fog;
  std::vector<MapPiece> map_pieces;
  std::optional<Game> game;
  StatusSets status_sets;  // empty while the last ones hold
};

// Keeps its buffers and its compressor from one frame to the next, and nothing else.
class FrameWriter {
 public:
  FrameWriter();
  FrameWriter(const FrameWriter&) = delete;
  FrameWriter& operator=(const FrameWriter&) = delete;
  ~FrameWriter();

  // A frame with packed batches is compressed.
  std::vector<std::uint8_t> write(const Frame& frame);

 private:
  struct Buffers;

  std::unique_ptr<Buffers> buffers_;
};

// Verifies bytes from a peer, and checks every length in them. They need no alignment.
tl::expected<Frame, std::string> read_frame(std::span<const std::uint8_t> bytes);

}  // namespace phalanx::frames
