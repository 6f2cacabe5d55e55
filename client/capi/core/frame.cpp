#include "client/capi/core/frame.h"

#include <iterator>
#include <optional>

#include "client/capi/core/boundary.h"
#include "client/capi/core/frame_lists.h"
#include "client/capi/core/game_lists.h"

namespace phalanx::capi {
namespace {

static_assert(frames::ArraySet{frames::Array::kHud}.bits() == PHALANX_ARRAY_HUD);

// The decoder's own memory, seen as kPerSlot numbers a slot.
template <class Number, std::size_t kPerSlot = 1, class Item>
const Number* numbers_of(const std::vector<Item>& items) {
  static_assert(sizeof(Item) == kPerSlot * sizeof(Number));
  return items.empty() ? nullptr : reinterpret_cast<const Number*>(items.data());
}

phalanx_transforms view_of(const frames::Transforms& transforms) {
  return {.location = numbers_of<float, 3>(transforms.location),
          .location_double = numbers_of<double, 3>(transforms.location_double),
          .orientation = numbers_of<float, 4>(transforms.orientation),
          .scale = numbers_of<float, 3>(transforms.scale),
          .velocity = numbers_of<float, 3>(transforms.velocity),
          .angular_velocity = numbers_of<float, 3>(transforms.angular_velocity),
          .interpolation = numbers_of<float, 4>(transforms.interpolation),
          .relative_location = numbers_of<float, 3>(transforms.relative_location),
          .relative_rotation = numbers_of<float, 4>(transforms.relative_rotation),
          .relative_scale = numbers_of<float, 3>(transforms.relative_scale)};
}

template <class Batch>
const Batch& batch_at(const std::map<std::uint16_t, Batch>& batches, std::uint32_t number) {
  return std::next(batches.begin(), checked_index(number, batches.size(), "batch"))->second;
}

void describe_map(const frames::Map& map, phalanx_landscape& out) {
  const frames::MapLayout& layout = map.layout;
  out.map_columns = layout.grid.columns;
  out.map_rows = layout.grid.rows;
  out.map_origin_x_cm = layout.grid.origin_x_cm;
  out.map_origin_y_cm = layout.grid.origin_y_cm;
  out.tile_cm = layout.grid.cell_cm;
  out.tiles = numbers_of<std::uint8_t>(map.tiles);
  out.height_columns = layout.height_columns;
  out.height_rows = layout.height_rows;
  out.lowest_cm = layout.lowest_cm;
  out.highest_cm = layout.highest_cm;
  out.height_levels = numbers_of<std::uint16_t>(map.levels);
}

class OpenFrame final : public Object {
 public:
  using Handle = phalanx_frame;
  static constexpr const char* kKind = "frame";

  explicit OpenFrame(std::shared_ptr<const frames::Picture> picture)
      : picture_(std::move(picture)) {}

  void describe(phalanx_frame_info& info) {
    const frames::FrameHeader& header = picture_->header;
    info.sequence = header.sequence;
    info.tick = header.tick;
    info.time_since_tick_s = header.time_since_tick_s;
    info.state_hash = header.state_hash;
    info.grid_hash = header.grid_hash;
    info.arrays = header.arrays.bits();
    info.is_overview_only = header.overview_only;
    info.dropped_popups = header.dropped_popups;
    info.dropped_bursts = header.dropped_bursts;
    info.agent_batch_count = count_of(picture_->agents);
    info.effect_batch_count = count_of(picture_->effects);

    if (!reports_) reports_.emplace(*picture_);
    point_at(reports_->obstacles, info.obstacles, info.obstacle_count);
    point_at(reports_->teams, info.hud_teams, info.hud_team_count);
    point_at(reports_->regiments, info.hud_regiments, info.hud_regiment_count);
    point_at(reports_->orders, info.hud_orders, info.hud_order_count);
    point_at(reports_->events, info.hud_events, info.hud_event_count);

    const frames::Overview& overview = picture_->overview;
    info.overview_columns = overview.columns;
    info.overview_rows = overview.rows;
    info.overview_origin_x_cm = overview.origin_x_cm;
    info.overview_origin_y_cm = overview.origin_y_cm;
    info.overview_cell_cm = overview.cell_cm;
    info.overview_count = numbers_of<std::uint8_t>(overview.count);
    info.overview_team = numbers_of<std::uint8_t>(overview.team);
  }

  void describe(phalanx_setup& out) {
    const frames::Setup& setup = picture_->setup;
    out.tick_rate_hz = setup.tick_rate_hz;
    out.name = setup.name.c_str();
    out.field = {setup.field.min_x, setup.field.min_y, setup.field.max_x, setup.field.max_y};
    out.team = setup.team ? *setup.team : PHALANX_NO_TEAM;
    out.has_fog = setup.fog;
    out.delay_s = setup.delay_s;
    out.grid_cell_cm = setup.grid_cell_cm;

    if (!setup_) setup_.emplace(setup);
    point_at(setup_->teams, out.teams, out.team_count);
    point_at(setup_->agent_styles, out.agent_styles, out.agent_style_count);
    point_at(setup_->effect_styles, out.effect_styles, out.effect_style_count);
    point_at(setup_->popup_styles, out.popup_styles, out.popup_style_count);
    point_at(setup_->terrain, out.terrain, out.terrain_count);
    point_at(setup_->regiment_names, out.regiment_names, out.regiment_name_count);
  }

  void describe(phalanx_landscape& out) {
    if (!landscape_) landscape_.emplace(*picture_);
    point_at(landscape_->obstacle_styles, out.obstacle_styles, out.obstacle_style_count);
    point_at(landscape_->terrain_styles, out.terrain_styles, out.terrain_style_count);
    point_at(landscape_->grounds, out.grounds, out.ground_count);
    if (picture_->map) describe_map(*picture_->map, out);

    const frames::Fog& fog = picture_->fog;
    out.fog_columns = fog.grid.columns;
    out.fog_rows = fog.grid.rows;
    out.fog_origin_x_cm = fog.grid.origin_x_cm;
    out.fog_origin_y_cm = fog.grid.origin_y_cm;
    out.fog_cell_cm = fog.grid.cell_cm;
    out.fog_seen = numbers_of<std::uint8_t>(fog.seen);
  }

  void describe(phalanx_catalogue& out) {
    if (!catalogue_) catalogue_ = c_catalogue_of(picture_->setup, store_);
    out = *catalogue_;
  }

  void describe(phalanx_game& out) {
    if (!game_) game_ = c_game_of(*picture_, store_);
    out = *game_;
  }

  void measure_heights(const double* places_cm, std::size_t count, double* heights_cm) const {
    if (count > 0 && places_cm == nullptr) fail_on_null("places_cm");
    if (count > 0 && heights_cm == nullptr) fail_on_null("heights_cm");
    for (std::size_t i = 0; i < count; ++i) {
      heights_cm[i] = ground_cm_at(picture_->map.get(), places_cm[2 * i], places_cm[2 * i + 1]);
    }
  }

  void describe(std::uint32_t number, phalanx_agent_batch& out) const {
    const frames::AgentBatch& batch = batch_at(picture_->agents, number);
    out.index = batch.index;
    out.slot_count = batch.slot_count;
    out.popup_count = count_of(batch.popup_values);
    out.transforms = view_of(batch.transforms);
    out.token = numbers_of<std::int32_t>(batch.token);
    out.hidden = numbers_of<std::uint8_t>(batch.hidden);
    out.health_bar = numbers_of<float, 3>(batch.health_bar);
    out.lod = numbers_of<std::uint8_t>(batch.lod);
    out.style = numbers_of<std::uint16_t>(batch.style);
    out.dynamic_parameters = numbers_of<std::uint32_t, 4>(batch.dynamic_parameters);
    out.animation_a = numbers_of<std::uint32_t, 4>(batch.animation_a);
    out.animation_b = numbers_of<std::uint32_t, 4>(batch.animation_b);
    out.popup_transforms = view_of(batch.popup_transforms);
    out.popup_values = numbers_of<float, 4>(batch.popup_values);
  }

  void describe(std::uint32_t number, phalanx_effect_batch& out) const {
    const frames::EffectBatch& batch = batch_at(picture_->effects, number);
    out.index = batch.index;
    out.slot_count = batch.slot_count;
    out.burst_count = count_of(batch.burst_style);
    out.own_world = batch.own_world;
    out.transforms = view_of(batch.transforms);
    out.identity = numbers_of<std::uint32_t, 2>(batch.identity);
    out.hidden = numbers_of<std::uint8_t>(batch.hidden);
    out.is_free = numbers_of<std::uint8_t>(batch.free);
    out.style = numbers_of<std::uint16_t>(batch.style);
    out.burst_transforms = view_of(batch.burst_transforms);
    out.burst_style = numbers_of<std::uint16_t>(batch.burst_style);
  }

 private:
  template <class Item>
  static void point_at(const std::vector<Item>& list, const Item*& items, std::uint32_t& count) {
    items = list.data();
    count = count_of(list);
  }

  std::shared_ptr<const frames::Picture> picture_;
  std::optional<ReportLists> reports_;
  std::optional<SetupLists> setup_;
  std::optional<LandscapeLists> landscape_;
  ListStore store_;
  std::optional<phalanx_catalogue> catalogue_;
  std::optional<phalanx_game> game_;
};

}  // namespace

phalanx_frame* open_frame(std::shared_ptr<const frames::Picture> picture) {
  return open_handle<OpenFrame>(std::move(picture));
}

// C linkage ignores the namespace.
extern "C" {

PHALANX_API phalanx_error phalanx_frame_get_info(phalanx_frame* frame, phalanx_frame_info* info) {
  return guarded([&] { Use<OpenFrame>(frame)->describe(struct_to_fill(info, "info")); });
}

PHALANX_API phalanx_error phalanx_frame_get_setup(phalanx_frame* frame, phalanx_setup* setup) {
  return guarded([&] { Use<OpenFrame>(frame)->describe(struct_to_fill(setup, "setup")); });
}

PHALANX_API phalanx_error phalanx_frame_get_landscape(phalanx_frame* frame,
                                                      phalanx_landscape* landscape) {
  return guarded([&] { Use<OpenFrame>(frame)->describe(struct_to_fill(landscape, "landscape")); });
}

PHALANX_API phalanx_error phalanx_frame_get_catalogue(phalanx_frame* frame,
                                                      phalanx_catalogue* catalogue) {
  return guarded([&] { Use<OpenFrame>(frame)->describe(struct_to_fill(catalogue, "catalogue")); });
}

PHALANX_API phalanx_error phalanx_frame_get_game(phalanx_frame* frame, phalanx_game* game) {
  return guarded([&] { Use<OpenFrame>(frame)->describe(struct_to_fill(game, "game")); });
}

PHALANX_API phalanx_error phalanx_frame_get_heights(phalanx_frame* frame, const double* places_cm,
                                                    uint32_t count, double* heights_cm) {
  return guarded([&] { Use<OpenFrame>(frame)->measure_heights(places_cm, count, heights_cm); });
}

PHALANX_API phalanx_error phalanx_frame_get_agents(phalanx_frame* frame, uint32_t number,
                                                   phalanx_agent_batch* batch) {
  return guarded([&] { Use<OpenFrame>(frame)->describe(number, struct_to_fill(batch, "batch")); });
}

PHALANX_API phalanx_error phalanx_frame_get_effects(phalanx_frame* frame, uint32_t number,
                                                    phalanx_effect_batch* batch) {
  return guarded([&] { Use<OpenFrame>(frame)->describe(number, struct_to_fill(batch, "batch")); });
}

PHALANX_API phalanx_error phalanx_frame_close(phalanx_frame* frame) {
  return guarded([&] { close_handle<OpenFrame>(frame); });
}

}  // extern "C"
}  // namespace phalanx::capi
