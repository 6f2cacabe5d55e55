#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "server/render/audience/rows.h"
#include "server/render/audience/status_palette.h"
#include "server/render/feed/view_queue.h"
#include "server/render/styles/style_book.h"

namespace phalanx::render {

// Builds agents' rows. Spin, hit flash and the easing of health bars are not in the world, so it
// works them out from the rows that it built last and the hits since.
class AgentHistory {
 public:
  explicit AgentHistory(const StyleBook& book) : book_(book) {}

  void note_hit(sim::Uid unit, sim::Tick tick);

  // `units` and `corpses` are the view's rows to include. The result holds until the next call.
  const AgentRows& build(const RenderView& view, std::span<const std::uint32_t> units,
                         std::span<const std::uint32_t> corpses);
  // What those rows' status words index.
  const frames::StatusSets& status_sets() const { return palette_.sets(); }

 private:
  struct Hit {
    std::int32_t uid = 0;
    std::int32_t tick = 0;
  };

  void copy_bodies(const RenderView& view, std::span<const std::uint32_t> units,
                   std::span<const std::uint32_t> corpses);
  void continue_from_last(std::int32_t elapsed_ticks);
  void apply_hits();

  const StyleBook& book_;
  AgentRows rows_;
  AgentRows last_rows_;
  sim::Tick tick_{};
  std::vector<Hit> hits_;
  StatusPalette palette_;
  std::vector<std::int32_t> last_health_;  // by row
};

}  // namespace phalanx::render
