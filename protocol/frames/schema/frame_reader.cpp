#include <algorithm>

#include "protocol/frames/array_shapes.h"
#include "protocol/frames/compression.h"
#include "protocol/frames/frame.h"
#include "protocol/frames/schema/catalogue_codec.h"
#include "protocol/frames/schema/game_codec.h"
#include "protocol/frames/schema/verified.h"

namespace phalanx::frames {
namespace {

using Failure = tl::unexpected<std::string>;

class TableReader : public BoundedReader {
 public:
  using BoundedReader::BoundedReader;

  Frame read(const schema::Frame& wire) {
    Frame frame{.header = read_header(wire)};
    arrays_ = frame.header.arrays;
    if (wire.setup() != nullptr) frame.setup = read(*wire.setup());
    frame.agents = read_tables<AgentBatch>(wire.agents());
    frame.effects = read_tables<EffectBatch>(wire.effects());
    if (wire.packed() != nullptr) frame.packed = read(*wire.packed());
    read_array(wire.removed_agent_batches(), frame.removed_agent_batches);
    read_array(wire.removed_effect_batches(), frame.removed_effect_batches);
    if (wire.overview() != nullptr) frame.overview = read(*wire.overview());
    if (wire.obstacles() != nullptr) frame.obstacles = read_obstacles(wire);
    if (wire.hud() != nullptr) frame.hud = read(*wire.hud());
    if (wire.fog() != nullptr) frame.fog = read(*wire.fog());
    frame.map_pieces = read_tables<MapPiece>(wire.map_pieces());
    if (wire.game() != nullptr) frame.game = read_game(*this, *wire.game());
    read_array(wire.status_sets(), frame.status_sets);
    return frame;
  }

 private:
  template <class Item, class Wire>
  std::vector<Item> read_tables(const flatbuffers::Vector<flatbuffers::Offset<Wire>>* list) {
    return read_each(list, [this](const Wire& wire) { return this->read(wire); });
  }

  template <class Batch>
  void check_lengths(Batch& batch, std::size_t one_shots) {
    for_each_array(batch, arrays_, one_shots,
                   [&](const auto& array, std::size_t length) { require(array.size() == length); });
  }

  static FrameHeader read_header(const schema::Frame& wire) {
    return {.sequence = wire.sequence(),
            .tick = wire.tick(),
            .time_since_tick_s = wire.time_since_tick_s(),
            .arrays = ArraySet::from_bits(wire.arrays()),
            .state_hash = wire.state_hash(),
            .grid_hash = wire.grid_hash(),
            .finished = wire.finished(),
            .dropped_popups = wire.dropped_popups(),
            .dropped_bursts = wire.dropped_bursts(),
            .overview_only = wire.overview_only(),
            .map_only = wire.map_only()};
  }

  std::string read(const flatbuffers::String& text) { return read_text(&text); }

  TeamStyle read(const schema::TeamStyle& wire) {
    return {read_text(wire.name()), wire.alliance(), wire.colour()};
  }

  AgentStyle read(const schema::AgentStyle& wire) {
    AgentStyle style{.name = read_text(wire.name()),
                     .mesh = read_text(wire.mesh()),
                     .radius_cm = wire.radius_cm(),
                     .half_length_cm = wire.half_length_cm(),
                     .height_cm = wire.height_cm(),
                     .scale = read_struct(wire.scale()),
                     .relative = read_struct(wire.relative()),
                     .interpolation = read_struct(wire.interpolation()),
                     .corpse_ticks = wire.corpse_ticks()};
    const auto clips = read_structs<Clip>(wire.clips());
    if (require(clips.size() >= style.clips.size())) {
      std::copy_n(clips.begin(), style.clips.size(), style.clips.begin());
      style.weapon_clips.assign(clips.begin() + kCommonClips, clips.end());
    }
    return style;
  }

  EffectStyle read(const schema::EffectStyle& wire) {
    return {.name = read_text(wire.name()),
            .colour = wire.colour(),
            .duration_s = wire.duration_s(),
            .relative = read_struct(wire.relative()),
            .parent_scale = read_struct(wire.parent_scale()),
            .interpolation = read_struct(wire.interpolation()),
            .server_interpolated = wire.server_interpolated(),
            .weapon = read_text(wire.weapon())};
  }

  PopupStyle read(const schema::PopupStyle& wire) {
    return {read_text(wire.name()), wire.colour(), wire.scale()};
  }

  TerrainPatch read(const schema::TerrainPatch& wire) {
    return {read_text(wire.name()), read_struct(wire.footprint()), wire.cost()};
  }

  ShapeStyle read(const schema::ShapeStyle& wire) {
    return {read_text(wire.name()), read_text(wire.style()), wire.colour(),
            read_structs<Point>(wire.outline_cm()), wire.line_width_cm()};
  }

  Ground read(const schema::Ground& wire) {
    return {read_text(wire.name()), read_text(wire.style()), wire.colour(), wire.height_cm(),
            wire.blocks_walkers()};
  }

  MapLayout read(const schema::MapLayout& wire) {
    MapLayout map{.grid = {wire.origin_x_cm(), wire.origin_y_cm(), wire.tile_cm(), wire.columns(),
                           wire.rows()},
                  .height_columns = wire.height_columns(),
                  .height_rows = wire.height_rows(),
                  .lowest_cm = wire.lowest_cm(),
                  .highest_cm = wire.highest_cm(),
                  .grounds = read_tables<Ground>(wire.grounds())};
    require(map.grid.cell_count() > 0 && map.grid.cell_cm > 0);
    require(std::max(map.grid.columns, map.grid.rows) <= kMaxMapSideTiles);
    require(std::max(map.height_columns, map.height_rows) <= kMaxHeightsSide);
    return map;
  }

  MapPiece read(const schema::MapPiece& wire) {
    MapPiece piece;
    read_array(wire.compressed(), piece);
    return piece;
  }

  Setup read(const schema::Setup& wire) {
    Setup setup{.name = read_text(wire.name()),
                .tick_rate_hz = wire.tick_rate_hz(),
                .grid_cell_cm = wire.grid_cell_cm(),
                .field = read_struct(wire.field()),
                .fog = wire.fog(),
                .delay_s = wire.delay_s(),
                .flash_ticks = wire.flash_ticks(),
                .ease_ticks = wire.ease_ticks(),
                .teams = read_tables<TeamStyle>(wire.teams()),
                .agent_styles = read_tables<AgentStyle>(wire.agent_styles()),
                .effect_styles = read_tables<EffectStyle>(wire.effect_styles()),
                .popup_styles = read_tables<PopupStyle>(wire.popup_styles()),
                .terrain = read_tables<TerrainPatch>(wire.terrain()),
                .regiment_names = read_tables<std::string>(wire.regiment_names()),
                .terrain_styles = read_tables<ShapeStyle>(wire.terrain_styles()),
                .obstacle_styles = read_tables<ShapeStyle>(wire.obstacle_styles())};
    if (wire.map() != nullptr) setup.map = read(*wire.map());
    if (wire.catalogue() != nullptr) setup.catalogue = read_catalogue(*this, *wire.catalogue());
    // An older daemon sends no styles.
    require(setup.terrain_styles.empty() || setup.terrain_styles.size() == setup.terrain.size());
    if (wire.team() >= 0) setup.team = static_cast<std::uint8_t>(wire.team());
    require(setup.tick_rate_hz > 0 && setup.flash_ticks > 0 && setup.ease_ticks > 0);
    require(!setup.team || *setup.team < setup.teams.size());
    return setup;
  }

  Transforms read_transforms(const schema::Transforms* wire) {
    Transforms transforms;
    if (wire == nullptr) return transforms;
    read_array(wire->location(), transforms.location);
    read_array(wire->location_double(), transforms.location_double);
    read_array(wire->orientation(), transforms.orientation);
    read_array(wire->scale(), transforms.scale);
    read_array(wire->velocity(), transforms.velocity);
    read_array(wire->angular_velocity(), transforms.angular_velocity);
    read_array(wire->interpolation(), transforms.interpolation);
    read_array(wire->relative_location(), transforms.relative_location);
    read_array(wire->relative_rotation(), transforms.relative_rotation);
    read_array(wire->relative_scale(), transforms.relative_scale);
    return transforms;
  }

  AgentBatch read(const schema::AgentBatch& wire) {
    AgentBatch batch{.index = wire.index(),
                     .slot_count = wire.slot_count(),
                     .transforms = read_transforms(wire.transforms()),
                     .popup_transforms = read_transforms(wire.popup_transforms())};
    read_array(wire.token(), batch.token);
    read_array(wire.hidden(), batch.hidden);
    read_array(wire.health_bar(), batch.health_bar);
    read_array(wire.lod(), batch.lod);
    read_array(wire.style(), batch.style);
    read_array(wire.dynamic_parameters(), batch.dynamic_parameters);
    read_array(wire.animation_a(), batch.animation_a);
    read_array(wire.animation_b(), batch.animation_b);
    read_array(wire.popup_values(), batch.popup_values);
    check_lengths(batch, wire.popup_count());
    return batch;
  }

  EffectBatch read(const schema::EffectBatch& wire) {
    EffectBatch batch{.index = wire.index(),
                      .slot_count = wire.slot_count(),
                      .own_world = wire.own_world(),
                      .transforms = read_transforms(wire.transforms()),
                      .burst_transforms = read_transforms(wire.burst_transforms())};
    read_array(wire.identity(), batch.identity);
    read_array(wire.hidden(), batch.hidden);
    read_array(wire.free(), batch.free);
    read_array(wire.style(), batch.style);
    read_array(wire.burst_style(), batch.burst_style);
    check_lengths(batch, wire.burst_count());
    return batch;
  }

  PackedBatches read(const schema::PackedBatches& wire) {
    PackedBatches packed{
        .keyframe = wire.keyframe(),
        .steps = {wire.position_step_cm(), wire.velocity_step_cm_s(), wire.angle_step_rad(),
                  wire.spin_step_rad_s(), wire.health_step()},
        .lead_q8 = wire.lead_q8(),
        .agents = read_structs<PackedBatch>(wire.agents()),
        .effects = read_structs<PackedBatch>(wire.effects())};
    read_array(wire.masks(), packed.columns.masks);
    read_array(wire.residuals(), packed.columns.residuals);
    return packed;
  }

  Overview read(const schema::Overview& wire) {
    Overview overview{wire.origin_x_cm(), wire.origin_y_cm(), wire.cell_cm(), wire.columns(),
                      wire.rows()};
    read_array(wire.count(), overview.count);
    read_array(wire.team(), overview.team);
    const std::size_t cells = std::size_t{overview.columns} * overview.rows;
    require(overview.count.size() == cells && overview.team.size() == cells);
    return overview;
  }

  std::vector<Obstacle> read_obstacles(const schema::Frame& wire) {
    std::vector<Obstacle> obstacles = read_structs<Obstacle>(wire.obstacles());
    const auto* details = wire.obstacle_details();
    if (details == nullptr || !require(details->size() == obstacles.size())) return obstacles;
    for (flatbuffers::uoffset_t i = 0; i < details->size(); ++i) {
      obstacles[i].style = details->Get(i)->style();
      obstacles[i].ground_cm = details->Get(i)->ground_cm();
    }
    return obstacles;
  }

  Fog read(const schema::Fog& wire) {
    Fog fog{{wire.origin_x_cm(), wire.origin_y_cm(), wire.cell_cm(), wire.columns(), wire.rows()}};
    read_array(wire.seen(), fog.seen);
    require(fog.seen.size() == fog.grid.cell_count());
    return fog;
  }

  Hud read(const schema::Hud& wire) {
    return {read_structs<HudTeam>(wire.teams()), read_structs<HudRegiment>(wire.regiments()),
            read_structs<HudOrder>(wire.orders()), read_structs<HudEvent>(wire.events())};
  }

  ArraySet arrays_;
};

tl::expected<std::vector<std::uint8_t>, std::string> decompress_frame(
    const flatbuffers::Vector<std::uint8_t>& compressed) {
  auto bytes = decompress({compressed.data(), compressed.size()}, kMaxUnpackedBytes);
  if (bytes) return std::move(*bytes);
  return Failure(bytes.error() == DecompressionError::kDamaged
                     ? "a packed frame does not decompress"
                     : "a packed frame must state its size, which may be up to 128 MiB");
}

tl::expected<Frame, std::string> read_root(const schema::Frame* wire, std::size_t buffer_bytes) {
  if (wire == nullptr) return Failure("a frame is damaged");
  if (wire->version() != kFrameVersion) {
    return Failure("a frame is of version " + std::to_string(wire->version()) +
                   ", and this client reads version " + std::to_string(kFrameVersion));
  }
  TableReader reader(buffer_bytes);
  Frame frame = reader.read(*wire);
  if (!reader.sound()) return Failure("a frame lacks a field or has an array of the wrong length");
  return frame;
}

}  // namespace

tl::expected<Frame, std::string> read_frame(std::span<const std::uint8_t> bytes) {
  std::vector<std::uint8_t> spare;
  const auto* outer = verified_root<schema::Frame>(bytes, spare);
  if (outer == nullptr || outer->compressed() == nullptr) return read_root(outer, bytes.size());
  return decompress_frame(*outer->compressed()).and_then([&](const auto& inner) {
    return read_root(verified_root<schema::Frame>(inner, spare), inner.size());
  });
}

}  // namespace phalanx::frames
