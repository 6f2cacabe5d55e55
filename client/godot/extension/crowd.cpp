// PhalanxCrowd: fills the layers of a view from frames, and picks among the units that it shows.
#include <algorithm>
#include <optional>
#include <stdexcept>
#include <vector>

#include "client/godot/extension/native_class.h"
#include "client/godot/instances/effects.h"
#include "client/godot/instances/units.h"

namespace phalanx::godot {
namespace {

phalanx_frame* frame_of(std::int64_t handle) {
  return reinterpret_cast<phalanx_frame*>(handle);  // NOLINT(performance-no-int-to-ptr)
}

constexpr std::uint32_t kArraysDrawn =
    PHALANX_ARRAY_IDENTITY | PHALANX_ARRAY_HIDDEN | PHALANX_ARRAY_LOCATION |
    PHALANX_ARRAY_ORIENTATION | PHALANX_ARRAY_SCALE | PHALANX_ARRAY_INTERPOLATION |
    PHALANX_ARRAY_HEALTH_BAR | PHALANX_ARRAY_LOD | PHALANX_ARRAY_STYLE |
    PHALANX_ARRAY_DYNAMIC_PARAMETERS | PHALANX_ARRAY_ANIMATION_A | PHALANX_ARRAY_ANIMATION_B |
    PHALANX_ARRAY_POPUPS | PHALANX_ARRAY_ATTACHED_EFFECTS | PHALANX_ARRAY_BURSTS;

struct Batches {
  explicit Batches(std::int64_t handle) {
    phalanx_frame* frame = frame_of(handle);
    const auto info = fetch<phalanx_frame_info>(phalanx_frame_get_info, frame);
    if ((info.arrays & ~std::uint32_t{PHALANX_ARRAY_HUD}) != kArraysDrawn) {
      throw std::runtime_error("the frame has other arrays than those subscribed");
    }
    tick = info.tick;
    for (std::uint32_t i = 0; i < info.agent_batch_count; ++i) {
      agents.push_back(fetch<phalanx_agent_batch>(phalanx_frame_get_agents, frame, i));
    }
    for (std::uint32_t i = 0; i < info.effect_batch_count; ++i) {
      effects.push_back(fetch<phalanx_effect_batch>(phalanx_frame_get_effects, frame, i));
    }
  }

  std::uint32_t tick = 0;
  std::vector<phalanx_agent_batch> agents;
  std::vector<phalanx_effect_batch> effects;
};

Variant unit_to_variant(const std::optional<ShownUnit>& unit) {
  Variant members = Variant::dictionary();
  if (!unit) return members;
  members.set("uid", to_variant(unit->uid));
  members.set("team", to_variant(unit->team));
  members.set("type", to_variant(unit->type));
  members.set("health_ratio", to_variant(unit->health_ratio));
  members.set("at", Variant::packed(recast<const float>(std::span(&unit->at, 1))));
  return members;
}

Point point_in(const Variant& vector) {
  const auto axis = [&](const char* name) {
    return static_cast<float>(vector.get(Variant(name)).as_real());
  };
  return {axis("x"), axis("y"), axis("z")};
}

// Its layers are those of Units, and then those of Effects. Every frame must be of one match.
class Crowd {
 public:
  std::uint32_t arrays() { return kArraysDrawn; }

  void set_up(std::int64_t frame) {
    const auto setup = fetch<phalanx_setup>(phalanx_frame_get_setup, frame_of(frame));
    std::vector<UnitShape> shapes;
    for (const auto& style : std::span(setup.agent_styles, setup.agent_style_count)) {
      shapes.push_back({(style.radius_cm + style.half_length_cm) * kMetresPerCm,
                        style.height_cm * kMetresPerCm});
    }
    std::vector<float> durations_s;
    for (const auto& style : std::span(setup.effect_styles, setup.effect_style_count)) {
      durations_s.push_back(style.duration_s);
    }
    const auto tick_rate_hz = static_cast<float>(setup.tick_rate_hz);
    units_ = Units(std::move(shapes), tick_rate_hz);
    effects_ = Effects(durations_s, setup.popup_style_count, tick_rate_hz);
  }

  void start_one_shots(std::int64_t frame, const Variant& camera, float popup_reach_m) {
    const Batches batches(frame);
    effects_.start(batches.tick, batches.agents, batches.effects, point_in(camera), popup_reach_m);
  }

  // The most instances that each layer may get.
  Variant count(std::int64_t frame, std::uint8_t bar_lods) {
    const Batches batches(frame);
    std::vector<std::int32_t> counts(layer_count());
    units_.set_bar_lods(bar_lods);
    units_.count(batches.agents, counts);
    effects_.count(batches.effects, std::span(counts).subspan(units_.layer_count()));
    return Variant::packed<std::int32_t>(counts);
  }

  // Writes into each layer's PackedFloat32Array and Image, which are null for one that is not
  // drawn, and returns the layers' counts.
  Variant fill(std::int64_t frame, const Variant& buffers, const Variant& images) {
    const Batches batches(frame);
    std::vector<Layer> layers(layer_count());
    for (std::size_t i = 0; i < layers.size(); ++i) {
      const Variant buffer = buffers.get(to_variant(i));
      if (buffer.is_nil()) continue;
      layers[i] = {recast<Placement>(buffer.as_packed<float>()),
                   recast<Details>(images.get(to_variant(i)).as_pixels())};
    }
    units_.fill(batches.tick, batches.agents, layers);
    effects_.fill(batches.tick, batches.effects, std::span(layers).subspan(units_.layer_count()));

    std::vector<std::int32_t> counts;
    counts.reserve(layers.size());
    for (const Layer& layer : layers) counts.push_back(static_cast<std::int32_t>(layer.count));
    return Variant::packed<std::int32_t>(counts);
  }

  Variant scene_rows(const Variant& image, std::size_t count, const Variant& playing_codes,
                     std::size_t free_copies) {
    const std::span<const Details> room = recast<const Details>(image.as_pixels());
    return Variant::packed<std::int32_t>(rows_with_scenes(room.first(std::min(count, room.size())),
                                                          playing_codes.as_packed<std::int32_t>(),
                                                          free_copies));
  }

  void select(const Variant& uids) { units_.select(uids.as_packed<std::int32_t>()); }

  Variant find(std::int32_t uid) { return unit_to_variant(units_.find(uid)); }

  Variant first_on_ray(const Variant& origin, const Variant& direction) {
    return unit_to_variant(units_.first_on_ray(point_in(origin), point_in(direction)));
  }

  Variant inside(const Variant& planes, std::int32_t team) {
    std::vector<Plane> sides;
    for (const Variant& plane : planes.items()) {
      sides.push_back({point_in(plane), static_cast<float>(plane.get(Variant("d")).as_real())});
    }
    return Variant::packed<std::int32_t>(units_.inside(sides, team));
  }

 private:
  std::size_t layer_count() const { return units_.layer_count() + effects_.layer_count(); }

  Units units_{{}, 1};
  Effects effects_{{}, 0, 1};
};

}  // namespace

NativeClass crowd_class() {
  return native_class<Crowd>(
      "PhalanxCrowd",
      {method("arrays", &Crowd::arrays), method("set_up", &Crowd::set_up),
       method("start_one_shots", &Crowd::start_one_shots), method("count", &Crowd::count),
       method("fill", &Crowd::fill), method("scene_rows", &Crowd::scene_rows),
       method("select", &Crowd::select), method("find", &Crowd::find),
       method("first_on_ray", &Crowd::first_on_ray), method("inside", &Crowd::inside)});
}

}  // namespace phalanx::godot
