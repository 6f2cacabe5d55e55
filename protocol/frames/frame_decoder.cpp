#include "protocol/frames/frame_decoder.h"

#include <algorithm>
#include <utility>

#include "protocol/frames/expand.h"
#include "protocol/frames/game_checks.h"

namespace phalanx::frames {
namespace {

bool styles_below(const std::vector<std::uint16_t>& styles, std::size_t count) {
  return std::all_of(styles.begin(), styles.end(), [&](auto style) { return style < count; });
}

bool plain_batch_fits(const AgentBatch& batch, const Setup& setup) {
  return batch.slot_count <= kAgentBatchSlots &&
         styles_below(batch.style, setup.agent_styles.size());
}

bool plain_batch_fits(const EffectBatch& batch, const Setup& setup) {
  return batch.slot_count <= kEffectBatchSlots &&
         styles_below(batch.style, setup.effect_styles.size()) &&
         styles_below(batch.burst_style, setup.effect_styles.size());
}

template <class Batch>
bool take_plain_batches(std::vector<Batch>& batches, const Setup& setup,
                        std::map<std::uint16_t, Batch>& open) {
  for (Batch& batch : batches) {
    if (batch.index >= kMaxBatches || !plain_batch_fits(batch, setup)) return false;
    Batch& kept = open[batch.index];
    kept = std::move(batch);
  }
  return true;
}

template <class Columns, class Batch>
bool unpack_batches(const std::vector<PackedBatch>& listed, std::size_t max_slots,
                    const Expansion& expansion, std::int32_t lead_q8, ColumnCursor& cursor,
                    std::map<std::uint16_t, Columns>& baselines,
                    std::map<std::uint16_t, Batch>& open) {
  if (listed.size() > kMaxBatches) return false;
  std::size_t one_shots = 0;
  for (const PackedBatch& entry : listed) {
    one_shots += entry.one_shot_count;
    if (entry.index >= kMaxBatches || entry.slot_count > max_slots || one_shots > kMaxOneShots) {
      return false;
    }
    Columns& columns = baselines[entry.index];
    columns.index = entry.index;
    columns.epoch = entry.epoch;
    columns.own_world = entry.own_world;
    columns.slots.resize(entry.slot_count);
    columns.one_shots.resize(entry.one_shot_count);
    if (!decode_columns(cursor, lead_q8, columns) || !fits_setup(columns, expansion.setup)) {
      return false;
    }
    expand(columns, expansion, open[entry.index]);
  }
  return true;
}

}  // namespace

tl::expected<void, std::string> FrameDecoder::apply(std::span<const std::uint8_t> bytes) {
  auto frame = read_frame(bytes);
  if (frame) return apply(std::move(*frame));
  failed_ = true;
  return tl::unexpected(frame.error());
}

tl::expected<void, std::string> FrameDecoder::apply(Frame frame) {
  if (failed_) return tl::unexpected<std::string>("an earlier frame of this stream was refused");
  auto result = update(std::move(frame));
  failed_ = !result;
  return result;
}

tl::expected<void, std::string> FrameDecoder::update(Frame frame) {
  if (frame.header.sequence != next_sequence_) {
    return tl::unexpected("frame " + std::to_string(frame.header.sequence) + " came in place of " +
                          std::to_string(next_sequence_));
  }
  if (frame.setup.has_value() != (next_sequence_ == 0)) {
    return tl::unexpected<std::string>("the first frame, and no other, must carry the setup");
  }
  ++next_sequence_;
  forget_the_last_frame(frame);

  picture_.header = frame.header;
  if (frame.setup) take_setup(std::move(*frame.setup));
  if (!take_map_pieces(frame)) return tl::unexpected<std::string>("the map is damaged");
  if (frame.obstacles && !take_obstacles(std::move(*frame.obstacles))) {
    return tl::unexpected<std::string>("an obstacle has a style that the setup lacks");
  }
  if (!take_game(frame)) {
    return tl::unexpected<std::string>("the catalogue or the game names what there is not");
  }
  if (frame.fog) picture_.fog = std::move(*frame.fog);
  if (frame.overview) picture_.overview = std::move(*frame.overview);
  if (frame.hud) picture_.hud = std::move(*frame.hud);

  const bool sound = frame.packed
                         ? unpack(*frame.packed)
                         : take_plain_batches(frame.agents, picture_.setup, picture_.agents) &&
                               take_plain_batches(frame.effects, picture_.setup, picture_.effects);
  if (!sound || !has_known_status_sets())
    return tl::unexpected<std::string>("a frame's batches break the format's limits");
  return {};
}

void FrameDecoder::forget_the_last_frame(const Frame& next) {
  for (const std::uint16_t index : next.removed_agent_batches) {
    picture_.agents.erase(index);
    agent_columns_.erase(index);
  }
  for (const std::uint16_t index : next.removed_effect_batches) {
    picture_.effects.erase(index);
    effect_columns_.erase(index);
  }
  for (auto& [index, batch] : picture_.agents) {
    batch.popup_transforms = {};
    batch.popup_values.clear();
  }
  for (auto& [index, batch] : picture_.effects) {
    batch.burst_transforms = {};
    batch.burst_style.clear();
  }
  picture_.hud.events.clear();
  picture_.game.fallen.clear();
  picture_.game.events.clear();
}

void FrameDecoder::take_setup(Setup setup) {
  if (setup.map) arriving_map_ = Map{*setup.map};
  picture_.setup = std::move(setup);
}

bool FrameDecoder::take_map_pieces(const Frame& frame) {
  for (const MapPiece& piece : frame.map_pieces) {
    if (!arriving_map_ || !add_piece(*arriving_map_, piece)) return false;
  }
  if (arriving_map_ && has_all_pieces(*arriving_map_)) {
    picture_.map = std::make_shared<const Map>(std::move(*arriving_map_));
    arriving_map_.reset();
  }
  return frame.header.map_only == arriving_map_.has_value();
}

// From an older daemon there are no styles, and every obstacle has style 0.
bool FrameDecoder::take_obstacles(std::vector<Obstacle> obstacles) {
  const std::size_t styles = std::max<std::size_t>(picture_.setup.obstacle_styles.size(), 1);
  picture_.obstacles = std::move(obstacles);
  return std::ranges::all_of(picture_.obstacles,
                             [&](const Obstacle& obstacle) { return obstacle.style < styles; });
}

bool FrameDecoder::take_game(Frame& frame) {
  if (frame.setup && !has_sound_catalogue(picture_.setup)) return false;
  // The list never shrinks, so a batch that stays as it was still indexes it.
  StatusSets& sets = picture_.status_sets;
  sets.resize(std::max(sets.size(), frame.status_sets.size()));
  std::ranges::copy(frame.status_sets, sets.begin());
  if (!frame.game) return true;
  picture_.game = std::move(*frame.game);
  return fits_setup(picture_.game, picture_.setup);
}

bool FrameDecoder::has_known_status_sets() const {
  if (!picture_.setup.catalogue) return true;
  std::uint32_t highest = 0;
  for (const auto& [index, batch] : picture_.agents) {
    for (const DynamicParameters& agent : batch.dynamic_parameters) {
      highest = std::max(highest, agent.status);
    }
  }
  return status_set_of(highest) < picture_.status_sets.size();
}

bool FrameDecoder::unpack(const PackedBatches& packed) {
  if (packed.keyframe) {
    agent_columns_.clear();
    effect_columns_.clear();
  }
  const Expansion expansion{picture_.setup, packed.steps, picture_.header.arrays,
                            picture_.header.tick, picture_.map.get()};
  ColumnCursor cursor{packed.columns.masks, packed.columns.residuals};
  return unpack_batches(packed.agents, kAgentBatchSlots, expansion, packed.lead_q8, cursor,
                        agent_columns_, picture_.agents) &&
         unpack_batches(packed.effects, kEffectBatchSlots, expansion, packed.lead_q8, cursor,
                        effect_columns_, picture_.effects) &&
         cursor.masks.empty() && cursor.residuals.empty();
}

}  // namespace phalanx::frames
