#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "protocol/frames/map.h"
#include "protocol/frames/presentation.h"
#include "protocol/frames/subscription.h"
#include "server/render/render_view.h"
#include "server/render/wall_time.h"
#include "sim/parallel/workers.h"
#include "sim/rules/scenario.h"

namespace phalanx::render {

enum class ViewerId : std::uint64_t {};

inline constexpr std::chrono::seconds kMaxSpectatorDelay{600};

struct StageOptions {
  Duration spectator_delay{};
  // Delayed views are kept further apart when all of them would need more than this.
  std::size_t delay_budget_bytes = std::size_t{512} << 20U;
  std::shared_ptr<sim::Workers> workers;  // not the world's; none: the calling thread alone
  // False spares compressing the map, when no viewer will subscribe to it.
  bool sends_map = true;
  // For a viewer with no network in between. Otherwise the state of play comes only with the HUD.
  bool game_in_every_frame = false;
};

// Turns the views that the tick publishes into each viewer's frames. It does no I/O and has no
// clock. `publish` may be called from any thread; one thread at a time calls the rest.
class Stage {
 public:
  Stage(sim::Scenario scenario, const frames::Presentation& presentation,
        StageOptions options = {});
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage();

  // Null if the scenario has none.
  std::shared_ptr<const frames::Map> map() const;

  // Takes a short lock, and holds a bounded amount however far the other thread falls behind.
  // A tick earlier than the last one is a seek.
  void publish(std::shared_ptr<const RenderView> view, Time now);

  // `team` is the one whose sight limits the stream; none for a spectator. Ids are the caller's.
  // The subscription is a valid one.
  void add_viewer(ViewerId viewer, std::optional<sim::TeamId> team,
                  const frames::Subscription& subscription);
  void subscribe(ViewerId viewer, const frames::Subscription& subscription);
  void remove_viewer(ViewerId viewer);

  // Takes in what was published. Call it soon after each publish, also while no viewer is ready.
  void advance(Time now);

  // The viewer's next frame, if its rate allows one and there is news. Call it only when its last
  // frame has gone, and send every frame it returns: each builds on the one before.
  std::optional<std::vector<std::uint8_t>> poll_frame(ViewerId viewer, Time now);
  // The same, but without advancing first. Viewers that are served in turn this way share one
  // view's fog and rows, however many ticks go by meanwhile.
  std::optional<std::vector<std::uint8_t>> poll_present_view(ViewerId viewer, Time now);
  // When poll_frame may next return one; none if that takes another publish or subscription.
  std::optional<Time> next_frame_time(ViewerId viewer, Time now) const;

  // Nothing more will be published. Rates and the delay end, so the next poll_frame gives each
  // viewer the last tick's frame unless it has it or still lacks the map, and then none.
  void finish();

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace phalanx::render
