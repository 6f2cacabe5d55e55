#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>

#include "server/render/wall_time.h"

namespace phalanx::render {

// Holds a viewer's next frame back while earlier ones are unacknowledged, so that frames wait here,
// where a newer one can take their place, and not in a socket's buffer.
class FrameWindow {
 public:
  // A frame that has been out this much longer than the quickest ever was is stuck in a queue.
  static constexpr Duration kMaxQueueing = std::chrono::milliseconds(120);

  explicit FrameWindow(std::size_t max_frames) : max_frames_(max_frames) {}

  // Once it has closed, only an acknowledgement opens it.
  bool is_open(Time now) const {
    if (sent_at_.empty()) return true;
    return sent_at_.size() < max_frames_ && now - sent_at_.front() - kMaxQueueing < quickest_;
  }

  void sent(Time now) { sent_at_.push_back(now); }

  void acknowledged(Time now) {
    if (sent_at_.empty()) return;
    quickest_ = std::min(quickest_, now - sent_at_.front());
    sent_at_.pop_front();
  }

 private:
  std::size_t max_frames_;
  std::deque<Time> sent_at_;
  Duration quickest_ = Duration::max();
};

}  // namespace phalanx::render
