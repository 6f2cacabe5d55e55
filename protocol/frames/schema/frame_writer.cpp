#include "protocol/frames/compression.h"
#include "protocol/frames/frame.h"
#include "protocol/frames/schema/catalogue_codec.h"
#include "protocol/frames/schema/game_codec.h"

namespace phalanx::frames {
namespace {

// Residuals are close to noise, so a higher level's longer search finds next to nothing.
constexpr int kCompressionLevel = 1;

auto write_table(Builder& builder, const TeamStyle& team) {
  return schema::CreateTeamStyle(builder, builder.CreateString(team.name), team.alliance,
                                 team.colour);
}

auto write_table(Builder& builder, const AgentStyle& style) {
  const auto name = builder.CreateString(style.name);
  const auto mesh = builder.CreateString(style.mesh);
  std::vector<Clip> all_clips(style.clips.begin(), style.clips.end());
  all_clips.insert(all_clips.end(), style.weapon_clips.begin(), style.weapon_clips.end());
  const auto clips = write_structs(builder, all_clips);
  const auto scale = to_wire(style.scale);
  const auto relative = to_wire(style.relative);
  const auto interpolation = to_wire(style.interpolation);
  return schema::CreateAgentStyle(builder, name, mesh, style.radius_cm, style.half_length_cm,
                                  style.height_cm, &scale, &relative, &interpolation, clips,
                                  style.corpse_ticks);
}

auto write_table(Builder& builder, const EffectStyle& style) {
  const auto relative = to_wire(style.relative);
  const auto parent_scale = to_wire(style.parent_scale);
  const auto interpolation = to_wire(style.interpolation);
  const auto weapon = style.weapon.empty() ? 0 : builder.CreateString(style.weapon);
  return schema::CreateEffectStyle(builder, builder.CreateString(style.name), style.colour,
                                   style.duration_s, &relative, &parent_scale, &interpolation,
                                   style.server_interpolated, weapon);
}

auto write_table(Builder& builder, const PopupStyle& style) {
  return schema::CreatePopupStyle(builder, builder.CreateString(style.name), style.colour,
                                  style.scale);
}

auto write_table(Builder& builder, const TerrainPatch& patch) {
  const auto footprint = to_wire(patch.footprint);
  return schema::CreateTerrainPatch(builder, builder.CreateString(patch.name), &footprint,
                                    patch.cost);
}

auto write_table(Builder& builder, const ShapeStyle& shape) {
  const auto name = builder.CreateString(shape.name);
  const auto style = builder.CreateString(shape.style);
  const auto outline = shape.outline_cm.empty() ? 0 : write_structs(builder, shape.outline_cm);
  return schema::CreateShapeStyle(builder, name, style, shape.colour, outline, shape.line_width_cm);
}

auto write_table(Builder& builder, const Ground& ground) {
  const auto name = builder.CreateString(ground.name);
  return schema::CreateGround(builder, name, builder.CreateString(ground.style), ground.colour,
                              ground.height_cm, ground.blocks_walkers);
}

auto write_table(Builder& builder, const MapPiece& piece) {
  return schema::CreateMapPiece(builder, builder.CreateVector(piece));
}

// Arrays are written in statements of their own, since the order of arguments is the compiler's.
auto write_table(Builder& builder, const Transforms& transforms) {
  const auto location = write_array<float>(builder, transforms.location);
  const auto location_double = write_array<double>(builder, transforms.location_double);
  const auto orientation = write_array<float>(builder, transforms.orientation);
  const auto scale = write_array<float>(builder, transforms.scale);
  const auto velocity = write_array<float>(builder, transforms.velocity);
  const auto angular_velocity = write_array<float>(builder, transforms.angular_velocity);
  const auto interpolation = write_array<float>(builder, transforms.interpolation);
  const auto relative_location = write_array<float>(builder, transforms.relative_location);
  const auto relative_rotation = write_array<float>(builder, transforms.relative_rotation);
  const auto relative_scale = write_array<float>(builder, transforms.relative_scale);
  return schema::CreateTransforms(builder, location, location_double, orientation, scale, velocity,
                                  angular_velocity, interpolation, relative_location,
                                  relative_rotation, relative_scale);
}

auto write_table(Builder& builder, const AgentBatch& batch) {
  const auto transforms = write_table(builder, batch.transforms);
  const auto token = write_array<std::int32_t>(builder, batch.token);
  const auto hidden = write_array<std::uint8_t>(builder, batch.hidden);
  const auto health_bar = write_array<float>(builder, batch.health_bar);
  const auto lod = write_array<std::uint8_t>(builder, batch.lod);
  const auto style = write_array<std::uint16_t>(builder, batch.style);
  const auto parameters = write_array<std::uint32_t>(builder, batch.dynamic_parameters);
  const auto animation_a = write_array<std::uint32_t>(builder, batch.animation_a);
  const auto animation_b = write_array<std::uint32_t>(builder, batch.animation_b);
  const auto popup_transforms = write_table(builder, batch.popup_transforms);
  const auto popup_values = write_array<float>(builder, batch.popup_values);
  return schema::CreateAgentBatch(builder, batch.index, batch.slot_count, transforms, token, hidden,
                                  health_bar, lod, style, parameters, animation_a, animation_b,
                                  static_cast<std::uint32_t>(batch.popup_values.size()),
                                  popup_transforms, popup_values);
}

auto write_table(Builder& builder, const EffectBatch& batch) {
  const auto transforms = write_table(builder, batch.transforms);
  const auto identity = write_array<std::uint32_t>(builder, batch.identity);
  const auto hidden = write_array<std::uint8_t>(builder, batch.hidden);
  const auto free = write_array<std::uint8_t>(builder, batch.free);
  const auto style = write_array<std::uint16_t>(builder, batch.style);
  const auto burst_transforms = write_table(builder, batch.burst_transforms);
  const auto burst_style = write_array<std::uint16_t>(builder, batch.burst_style);
  return schema::CreateEffectBatch(
      builder, batch.index, batch.slot_count, batch.own_world, transforms, identity, hidden, free,
      style, static_cast<std::uint32_t>(batch.burst_style.size()), burst_transforms, burst_style);
}

template <class Item>
auto write_tables(Builder& builder, const std::vector<Item>& items) {
  return write_each(builder, items, [&](const Item& item) { return write_table(builder, item); });
}

auto write_table(Builder& builder, const MapLayout& map) {
  const CellGrid& grid = map.grid;
  return schema::CreateMapLayout(builder, grid.origin_x_cm, grid.origin_y_cm, grid.cell_cm,
                                 grid.columns, grid.rows, map.height_columns, map.height_rows,
                                 map.lowest_cm, map.highest_cm, write_tables(builder, map.grounds));
}

auto write_table(Builder& builder, const Setup& setup) {
  const auto name = builder.CreateString(setup.name);
  const auto teams = write_tables(builder, setup.teams);
  const auto agent_styles = write_tables(builder, setup.agent_styles);
  const auto effect_styles = write_tables(builder, setup.effect_styles);
  const auto popup_styles = write_tables(builder, setup.popup_styles);
  const auto terrain = write_tables(builder, setup.terrain);
  const auto regiment_names = builder.CreateVectorOfStrings(setup.regiment_names);
  const auto terrain_styles = write_tables(builder, setup.terrain_styles);
  const auto obstacle_styles = write_tables(builder, setup.obstacle_styles);
  const auto map = setup.map ? write_table(builder, *setup.map) : 0;
  const auto catalogue = setup.catalogue ? write_catalogue(builder, *setup.catalogue) : 0;
  const auto field = to_wire(setup.field);
  const auto team = static_cast<std::int8_t>(setup.team ? *setup.team : -1);
  return schema::CreateSetup(builder, name, setup.tick_rate_hz, setup.grid_cell_cm, &field, team,
                             setup.fog, setup.delay_s, setup.flash_ticks, setup.ease_ticks, teams,
                             agent_styles, effect_styles, popup_styles, terrain, regiment_names,
                             terrain_styles, obstacle_styles, map, catalogue);
}

auto write_table(Builder& builder, const PackedBatches& packed) {
  const auto agents = write_structs(builder, packed.agents);
  const auto effects = write_structs(builder, packed.effects);
  const auto masks = builder.CreateVector(packed.columns.masks);
  const auto residuals = builder.CreateVector(packed.columns.residuals);
  const Steps& steps = packed.steps;
  return schema::CreatePackedBatches(
      builder, packed.keyframe, steps.position_cm, steps.velocity_cm_s, steps.angle_rad,
      steps.spin_rad_s, steps.health, packed.lead_q8, agents, effects, masks, residuals);
}

auto write_table(Builder& builder, const Overview& overview) {
  const auto count = builder.CreateVector(overview.count);
  const auto team = builder.CreateVector(overview.team);
  return schema::CreateOverview(builder, overview.origin_x_cm, overview.origin_y_cm,
                                overview.cell_cm, overview.columns, overview.rows, count, team);
}

auto write_table(Builder& builder, const Fog& fog) {
  const CellGrid& grid = fog.grid;
  return schema::CreateFog(builder, grid.origin_x_cm, grid.origin_y_cm, grid.cell_cm, grid.columns,
                           grid.rows, builder.CreateVector(fog.seen));
}

auto write_details(Builder& builder, const std::vector<Obstacle>& obstacles) {
  std::vector<schema::ObstacleDetail> details;
  details.reserve(obstacles.size());
  for (const Obstacle& obstacle : obstacles)
    details.emplace_back(obstacle.style, obstacle.ground_cm);
  return builder.CreateVectorOfStructs(details);
}

auto write_table(Builder& builder, const Hud& hud) {
  const auto teams = write_structs(builder, hud.teams);
  const auto regiments = write_structs(builder, hud.regiments);
  const auto orders = write_structs(builder, hud.orders);
  const auto events = write_structs(builder, hud.events);
  return schema::CreateHud(builder, teams, regiments, orders, events);
}

template <class Item>
auto write_table(Builder& builder, const std::optional<Item>& item) {
  return item ? write_table(builder, *item) : decltype(write_table(builder, Item{})){};
}

auto write_root(Builder& builder, const Frame& frame) {
  const FrameHeader& header = frame.header;
  const auto setup = write_table(builder, frame.setup);
  const auto agents = write_tables(builder, frame.agents);
  const auto effects = write_tables(builder, frame.effects);
  const auto removed_agents = write_array<std::uint16_t>(builder, frame.removed_agent_batches);
  const auto removed_effects = write_array<std::uint16_t>(builder, frame.removed_effect_batches);
  const auto overview = write_table(builder, frame.overview);
  const auto obstacles = frame.obstacles ? write_structs(builder, *frame.obstacles) : 0;
  const auto hud = write_table(builder, frame.hud);
  const auto details = frame.obstacles ? write_details(builder, *frame.obstacles) : 0;
  const auto fog = write_table(builder, frame.fog);
  const auto map_pieces = frame.map_pieces.empty() ? 0 : write_tables(builder, frame.map_pieces);
  const auto game = frame.game ? write_game(builder, *frame.game) : 0;
  const auto status_sets = write_array<std::uint64_t>(builder, frame.status_sets);
  const auto packed = write_table(builder, frame.packed);
  return schema::CreateFrame(builder, {}, kFrameVersion, header.sequence, header.tick,
                             header.time_since_tick_s, header.arrays.bits(), header.state_hash,
                             header.grid_hash, header.finished, setup, agents, effects, packed,
                             removed_agents, removed_effects, header.dropped_popups,
                             header.dropped_bursts, header.overview_only, overview, obstacles, hud,
                             details, fog, map_pieces, header.map_only, game, status_sets);
}

}  // namespace

struct FrameWriter::Buffers {
  Builder builder;
  Compressor compressor;

  void replace_by_compressed() {
    const auto bytes =
        compressor.compress({builder.GetBufferPointer(), builder.GetSize()}, kCompressionLevel);
    builder.Clear();
    builder.Finish(schema::CreateFrame(builder, builder.CreateVector(bytes.data(), bytes.size())));
  }
};

FrameWriter::FrameWriter() : buffers_(std::make_unique<Buffers>()) {}

FrameWriter::~FrameWriter() = default;

std::vector<std::uint8_t> FrameWriter::write(const Frame& frame) {
  Builder& builder = buffers_->builder;
  builder.Clear();
  builder.Finish(write_root(builder, frame));
  if (frame.packed) buffers_->replace_by_compressed();
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

}  // namespace phalanx::frames
