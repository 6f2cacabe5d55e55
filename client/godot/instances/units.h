#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "client/capi/include/phalanx.h"
#include "client/godot/instances/instance.h"

namespace phalanx::godot {

struct UnitShape {
  float radius_m = 0;  // of a circle round the whole body
  float height_m = 0;
};

// The inside is where dot(normal, point) <= distance, as for the planes of Godot's frustums.
struct Plane {
  Point normal;
  float distance = 0;
};

struct ShownUnit {
  std::int32_t uid = 0, team = 0, type = 0;
  Point at;
  float health_ratio = 0;
};

// Turns agent batches into instances, once for each frame of the battle. Each instance has its
// motion since the last frame, from which the shader draws every moment in between.
class Units {
 public:
  // The layers are these two, and then kLods for each type. A higher LOD counts as the last.
  static constexpr std::size_t kBarLayer = 0, kRingLayer = 1, kFirstTypeLayer = 2, kLods = 4;

  // In the order in which a model's clips are baked.
  enum class Clip : std::uint8_t { kIdle, kMove, kWindup, kRecover, kDeath, kHit };
  // Details::code has the clip in its lowest bits. Details::value is the fade of a corpse.
  static constexpr std::uint32_t kLoopsBit = 8, kSelectedBit = 16, kTeamShift = 8, kFlashShift = 16;

  Units(std::vector<UnitShape> shapes, float tick_rate_hz);

  std::size_t layer_count() const { return kFirstTypeLayer + shapes_.size() * kLods; }
  // Adds the most instances that fill may give each layer.
  void count(std::span<const phalanx_agent_batch> batches, std::span<std::int32_t> counts) const;
  void fill(std::uint32_t tick, std::span<const phalanx_agent_batch> batches,
            std::span<Layer> layers);

  void select(std::span<const std::int32_t> uids);
  // Hurt units have a health bar at the LODs below this.
  void set_bar_lods(std::uint8_t lods) { bar_lods_ = lods; }

  // These know the living units of the last fill. `team` may be PHALANX_NO_TEAM, for any.
  std::optional<ShownUnit> find(std::int32_t uid) const;
  std::optional<ShownUnit> first_on_ray(Point origin, Point direction) const;
  std::vector<std::int32_t> inside(std::span<const Plane> planes, std::int32_t team) const;

 private:
  struct Slot {
    std::int32_t token = 0;
    Point at;
    float yaw_sine = 0, yaw_cosine = 1;  // of half the angle
    Point motion_per_tick;
    float turn_rad_per_tick = 0;
    float clip_start_tick = 0;
    float health_ratio = 0;
    std::uint16_t type = 0;
    std::uint8_t team = 0;
    Clip clip = Clip::kIdle;
    bool is_selected = false;

    bool is_alive() const { return token != 0 && clip != Clip::kDeath; }
    ShownUnit shown() const;
  };

  struct Moment {
    float tick = 0;
    float per_elapsed_tick = 0;  // 0 if time has jumped
    bool is_repeated = false;
  };

  std::size_t layer_of(const phalanx_agent_batch& batch, std::size_t row) const;
  bool has_bar(const phalanx_agent_batch& batch, std::size_t row) const;
  bool is_selected(std::int32_t token) const;
  static void follow(const phalanx_agent_batch& batch, std::size_t row, Moment moment, bool is_new,
                     Slot& slot);
  Details animate(const phalanx_agent_batch& batch, std::size_t row, Moment moment, bool is_new,
                  Slot& slot) const;
  void fill_batch(const phalanx_agent_batch& batch, Moment moment, std::span<Layer> layers);

  std::vector<UnitShape> shapes_;
  float tick_rate_hz_;
  std::uint8_t bar_lods_ = 1;
  std::vector<std::int32_t> selected_;    // sorted
  std::vector<std::vector<Slot>> slots_;  // by the batch's index
  std::optional<std::uint32_t> last_tick_;
};

}  // namespace phalanx::godot
