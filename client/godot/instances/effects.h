#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "client/capi/include/phalanx.h"
#include "client/godot/instances/instance.h"

namespace phalanx::godot {

// Turns attached effects, bursts and popups into instances, with a layer for each effect style and
// then one for each popup style. Details::code tells an instance from its neighbours for as long as
// it lasts, and Details::value is a popup's number. An attached effect has no phase.
class Effects {
 public:
  // Of the bursts or popups that play in one layer. Beyond it the oldest go.
  static constexpr std::size_t kMaxPlaying = 2048;
  static constexpr float kPopupDurationS = 0.9F;

  Effects(std::span<const float> durations_s, std::size_t popup_styles, float tick_rate_hz);

  std::size_t layer_count() const { return playing_.size(); }
  // Starts a frame's bursts and popups, but for the popups beyond `popup_reach_m` of the camera.
  // Call it once for every frame, also for one that is never filled.
  void start(std::uint32_t tick, std::span<const phalanx_agent_batch> agents,
             std::span<const phalanx_effect_batch> effects, Point camera, float popup_reach_m);
  void count(std::span<const phalanx_effect_batch> batches, std::span<std::int32_t> counts) const;
  void fill(std::uint32_t tick, std::span<const phalanx_effect_batch> batches,
            std::span<Layer> layers);

 private:
  struct OneShot {
    Placement placement;
    std::uint32_t start_tick = 0;
    std::uint32_t serial = 0;
    float value = 0;
  };

  struct Playlist {
    float duration_ticks = 1;
    std::deque<OneShot> shots;
  };

  struct Attached {
    std::uint32_t epoch = 0, counter = 0;
    std::uint32_t serial = 0;  // 0 while the slot is empty
    Point at;
    Point motion_per_tick;
  };

  std::uint32_t next_serial();
  void play(std::size_t layer, const Placement& placement, std::uint32_t tick, float value);
  void fill_batch(const phalanx_effect_batch& batch, std::uint32_t elapsed_ticks,
                  std::span<Layer> layers);

  std::size_t effect_styles_;
  std::vector<Playlist> playing_;
  std::vector<std::vector<Attached>> attached_;  // by the batch's index
  std::uint32_t serial_ = 0;
  std::uint32_t last_tick_ = 0;
};

// The rows of an effect's layer that are to have a copy of its scene: all whose codes have one
// already, and then at most `free_copies` of the newest that have just begun.
std::vector<std::int32_t> rows_with_scenes(std::span<const Details> instances,
                                           std::span<const std::int32_t> playing_codes,
                                           std::size_t free_copies);

}  // namespace phalanx::godot
