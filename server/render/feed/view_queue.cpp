#include "server/render/feed/view_queue.h"

#include <algorithm>
#include <utility>

namespace phalanx::render {
namespace {

constexpr std::size_t kMaxOverdueViews = 8;
constexpr std::size_t kMaxInheritedEvents = 65'536;

}  // namespace

void ViewQueue::push(std::shared_ptr<const RenderView> view, Time now) {
  const std::lock_guard lock(mutex_);
  // The start is no secret, and gives a delayed spectator something to look at.
  const bool opening = !last_tick_ && view->tick == sim::Tick{0};
  const bool repeat = last_tick_ == view->tick;
  last_tick_ = view->tick;
  Publication next{.view = std::move(view), .due = opening ? now : now + delay_, .repeat = repeat};

  if (must_replace_last(*next.view, now)) {
    // Inherited events may double a delayed view's size, which its spacing allows for.
    const std::size_t max_events = delay_ > Duration::zero()
                                       ? next.view->size_bytes() / sizeof(sim::Event)
                                       : kMaxInheritedEvents;
    Publication& last = waiting_.back();
    next.earlier_events = std::exchange(last.earlier_events, {});
    last.for_each_event([&](const sim::Event& event) {
      if (next.earlier_events.size() < max_events) next.earlier_events.push_back(event);
    });
    waiting_.pop_back();
  }
  waiting_.push_back(std::move(next));
}

bool ViewQueue::must_replace_last(const RenderView& view, Time now) const {
  const std::size_t count = waiting_.size();
  if (count >= kMaxOverdueViews && waiting_[kMaxOverdueViews - 1].due <= now) return true;
  if (count < 2) return false;
  const double share = 2 * static_cast<double>(view.size_bytes()) /
                       static_cast<double>(std::max<std::size_t>(budget_bytes_, 1));
  const Duration spacing = duration_of(seconds_of(delay_) * std::min(share, 1.0));
  return waiting_[count - 1].due - waiting_[count - 2].due < spacing;
}

std::optional<Publication> ViewQueue::pop_due(Time now) {
  const std::lock_guard lock(mutex_);
  if (waiting_.empty()) return std::nullopt;
  // Without a delay, a view counts even if the tick's thread read the clock after the caller did.
  if (delay_ > Duration::zero() && waiting_.front().due > now) return std::nullopt;
  Publication first = std::move(waiting_.front());
  waiting_.pop_front();
  return first;
}

std::optional<Time> ViewQueue::next_due() const {
  const std::lock_guard lock(mutex_);
  if (waiting_.empty()) return std::nullopt;
  return waiting_.front().due;
}

}  // namespace phalanx::render
