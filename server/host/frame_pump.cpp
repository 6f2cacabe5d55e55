#include "server/host/frame_pump.h"

#include <algorithm>

namespace phalanx::host {
namespace {

render::ViewerId viewer_id(ClientId client) { return render::ViewerId{sim::raw(client)}; }

}  // namespace

FramePump::FramePump(render::Stage& stage, Network& network,
                     std::function<void(ClientId)> on_last_frame_gone)
    : stage_(stage),
      network_(network),
      on_last_frame_gone_(std::move(on_last_frame_gone)),
      thread_([this] { run(); }) {}

FramePump::~FramePump() {
  mailbox_.post([this] { is_stopped_ = true; });
  thread_.join();
}

void FramePump::run() {
  while (!is_stopped_) {
    stage_.advance(Clock::now());
    Clock::time_point deadline = Clock::now() + std::chrono::seconds(1);
    for (auto& [client, viewer] : viewers_) {
      deadline = std::min(deadline, serve(client, viewer).value_or(deadline));
    }
    mailbox_.serve_by(deadline);
  }
}

std::optional<Clock::time_point> FramePump::serve(ClientId client, Viewer& viewer) {
  const bool is_window_full = viewer.window > 0 && viewer.unacknowledged >= viewer.window;
  if (viewer.has_frame_in_outbox || viewer.has_last_frame || (is_window_full && !is_ending_)) {
    return std::nullopt;
  }
  if (auto frame = stage_.poll_frame(viewer_id(client), Clock::now())) {
    network_.send_frame(client, match::make_packet(wire::FrameData{std::move(*frame)}));
    viewer.has_frame_in_outbox = true;
    if (viewer.window > 0) ++viewer.unacknowledged;
    return std::nullopt;
  }
  if (!is_ending_) return stage_.next_frame_time(viewer_id(client), Clock::now());
  viewer.has_last_frame = true;
  on_last_frame_gone_(client);
  return std::nullopt;
}

void FramePump::publish(std::shared_ptr<const render::RenderView> view) {
  stage_.publish(std::move(view), Clock::now());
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
    if (viewers_.try_emplace(request.client, Viewer{request.frame_window}).second) {
      stage_.add_viewer(viewer_id(request.client), request.team, request.subscription);
    } else {
      stage_.subscribe(viewer_id(request.client), request.subscription);
    }
  });
}

void FramePump::frame_gone(ClientId client) {
  update(client, [](Viewer& viewer) { viewer.has_frame_in_outbox = false; });
}

void FramePump::frame_acknowledged(ClientId client) {
  update(client,
         [](Viewer& viewer) { viewer.unacknowledged = std::max(0, viewer.unacknowledged - 1); });
}

void FramePump::remove(ClientId client) {
  mailbox_.post([this, client] {
    if (viewers_.erase(client) > 0) stage_.remove_viewer(viewer_id(client));
  });
}

void FramePump::update(ClientId client, void (*change)(Viewer&)) {
  mailbox_.post([this, client, change] {
    if (const auto found = viewers_.find(client); found != viewers_.end()) change(found->second);
  });
}

}  // namespace phalanx::host
