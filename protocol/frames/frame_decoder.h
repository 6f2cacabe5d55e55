#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tl/expected.hpp>
#include <vector>

#include "protocol/frames/columns.h"
#include "protocol/frames/frame.h"

namespace phalanx::frames {

// All that a viewer knows after its latest frame, whatever the encoding. Popups, bursts, events and
// the fallen are those of that frame alone.
struct Picture {
  FrameHeader header;
  Setup setup;
  std::map<std::uint16_t, AgentBatch> agents;  // the open batches, by index
  std::map<std::uint16_t, EffectBatch> effects;
  std::vector<Obstacle> obstacles;
  Overview overview;
  Hud hud;
  Fog fog;
  std::shared_ptr<const Map> map;  // null without one, and until it is whole
  Game game;
  StatusSets status_sets{0};
};

// Follows one stream from its first frame.
class FrameDecoder {
 public:
  FrameDecoder() = default;
  // For a stream that does not bring its map, since the caller has it.
  explicit FrameDecoder(std::shared_ptr<const Map> map) { picture_.map = std::move(map); }

  // After a failure the picture is unreliable, and every later frame is refused.
  tl::expected<void, std::string> apply(std::span<const std::uint8_t> bytes);
  // The same, for one that read_frame has given.
  tl::expected<void, std::string> apply(Frame frame);

  const Picture& picture() const { return picture_; }

 private:
  tl::expected<void, std::string> update(Frame frame);
  void forget_the_last_frame(const Frame& next);
  void take_setup(Setup setup);
  bool take_map_pieces(const Frame& frame);
  bool take_obstacles(std::vector<Obstacle> obstacles);
  bool take_game(Frame& frame);
  bool has_known_status_sets() const;
  bool unpack(const PackedBatches& packed);

  Picture picture_;
  std::optional<Map> arriving_map_;
  std::map<std::uint16_t, AgentColumns> agent_columns_;
  std::map<std::uint16_t, EffectColumns> effect_columns_;
  std::uint32_t next_sequence_ = 0;
  bool failed_ = false;
};

}  // namespace phalanx::frames
