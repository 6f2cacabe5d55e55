#include "server/host/frame_pump.h"

#include <algorithm>
#include <cassert>

#include "server/host/work_queue.h"

namespace phalanx::host {
namespace {

// With no frame due and no call to wake it.
constexpr auto kLongestPumpSleep = std::chrono::seconds(1);

render::ViewerId viewer_id(ClientId client) { return render::ViewerId{sim::raw(client)}; }

}  // namespace

FramePump::FramePump(render::Stage& stage, Network& network, Monitor& monitor,
                     std::function<void(ClientId)> on_last_frame_gone)
    : stage_(stage),
      network_(network),
      monitor_(monitor),
      on_last_frame_gone_(std::move(on_last_frame_gone)),
      thread_([this] { run(); }) {}

FramePump::~FramePump() {
  mailbox_.post([this] { is_stopped_ = true; });
  thread_.join();
}

void FramePump::run() {
  give_way_to_the_tick();
  while (!is_stopped_) {
    const bool has_new_view = has_new_view_.exchange(false);
    stage_.advance(Clock::now());
    Clock::time_point deadline = Clock::now() + kLongestPumpSleep;
    for (auto& [client, subscriber] : subscribers_) {
      deadline = std::min(deadline, serve(client, subscriber).value_or(deadline));
      if (has_new_view) count_dropped_frame(client, subscriber);
    }
    mailbox_.serve_by(deadline);
  }
}

std::optional<Clock::time_point> FramePump::serve(ClientId client, Subscriber& subscriber) {
  if (!can_take_frame(subscriber)) return std::nullopt;
  subscriber.overdue_since.reset();
  if (auto frame = stage_.poll_present_view(viewer_id(client), Clock::now())) {
    network_.send_frame(client, match::make_packet(wire::FrameData{std::move(*frame)}));
    subscriber.has_frame_in_outbox = true;
    subscriber.window.sent(Clock::now());
    return std::nullopt;
  }
  if (!is_ending_) return stage_.next_frame_time(viewer_id(client), Clock::now());
  subscriber.has_last_frame = true;
  on_last_frame_gone_(client);
  return std::nullopt;
}

bool FramePump::can_take_frame(const Subscriber& subscriber) const {
  if (subscriber.has_frame_in_outbox || subscriber.has_last_frame) return false;
  return is_ending_ || subscriber.window.is_open(Clock::now());
}

// A frame is dropped when the next falls due while it still waits.
void FramePump::count_dropped_frame(ClientId client, Subscriber& subscriber) {
  const auto now = Clock::now();
  if (can_take_frame(subscriber) || stage_.next_frame_time(viewer_id(client), now) != now) return;
  if (!subscriber.overdue_since) {
    subscriber.overdue_since = now;
  } else if (now - *subscriber.overdue_since >= subscriber.frame_period) {
    *subscriber.overdue_since += subscriber.frame_period;
    monitor_.count_dropped_frames(FrameDrop::kSlowViewer, 1);
  }
}

void FramePump::publish(std::shared_ptr<const render::RenderView> view) {
  stage_.publish(std::move(view), Clock::now());
  has_new_view_ = true;
  mailbox_.wake();
}

void FramePump::send_last_frames() {
  mailbox_.post([this] {
    stage_.finish();
    is_ending_ = true;
  });
}

void FramePump::stream(const match::StreamFrames& request) {
  mailbox_.post([this, request] {
    const auto [entry, is_new] = subscribers_.try_emplace(
        request.client, Subscriber{render::FrameWindow(request.frame_window)});
    entry->second.frame_period = std::chrono::duration_cast<Clock::duration>(
        std::chrono::duration<float>(1 / request.subscription.rate_hz));
    if (is_new) {
      stage_.add_viewer(viewer_id(request.client), request.team, request.subscription);
    } else {
      stage_.subscribe(viewer_id(request.client), request.subscription);
    }
  });
}

void FramePump::frame_gone(ClientId client) {
  update(client, [](Subscriber& subscriber) {
    assert(subscriber.has_frame_in_outbox);
    subscriber.has_frame_in_outbox = false;
  });
}

void FramePump::frame_acknowledged(ClientId client) {
  update(client, [](Subscriber& subscriber) { subscriber.window.acknowledged(Clock::now()); });
}

void FramePump::remove(ClientId client) {
  mailbox_.post([this, client] {
    if (subscribers_.erase(client) > 0) stage_.remove_viewer(viewer_id(client));
  });
}

void FramePump::update(ClientId client, void (*change)(Subscriber&)) {
  mailbox_.post([this, client, change] {
    if (const auto found = subscribers_.find(client); found != subscribers_.end())
      change(found->second);
  });
}

}  // namespace phalanx::host
