#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "server/render/feed/view_contents.h"
#include "server/render/wall_time.h"

namespace phalanx::render {

struct Publication {
  std::shared_ptr<const RenderView> view;
  Time due;
  std::vector<sim::Event> earlier_events;  // of the views that this one replaced
  bool repeat = false;                     // the view's own events have been told before

  template <class Visit>
  void for_each_event(const Visit& visit) const {
    for (const sim::Event& event : earlier_events) visit(event);
    if (repeat) return;
    for (const sim::Event& event : view->events) visit(event);
  }
};

// Carries views from the tick's thread, after a delay. When it would grow too large, a new view
// replaces the one before and inherits its events. Any thread may call it.
class ViewQueue {
 public:
  ViewQueue(Duration delay, std::size_t budget_bytes)
      : delay_(delay), budget_bytes_(budget_bytes) {}

  void push(std::shared_ptr<const RenderView> view, Time now);
  std::optional<Publication> pop_due(Time now);
  std::optional<Time> next_due() const;

 private:
  bool must_replace_last(const RenderView& view, Time now) const;

  const Duration delay_;
  const std::size_t budget_bytes_;

  mutable std::mutex mutex_;
  std::deque<Publication> waiting_;
  std::optional<sim::Tick> last_tick_;
};

}  // namespace phalanx::render
