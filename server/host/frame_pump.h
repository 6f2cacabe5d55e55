#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <thread>

#include "server/host/mailbox.h"
#include "server/host/monitoring/monitor.h"
#include "server/host/network/network.h"
#include "server/match/effects.h"
#include "server/render/frame_window.h"
#include "server/render/stage.h"

namespace phalanx::host {

// The thread that encodes frames. A viewer's next one is made only when its last has gone, so a
// slow viewer just gets fewer. All viewers share the thread's time. Any thread may call.
class FramePump {
 public:
  // `on_last_frame_gone` is called on the pump's thread.
  FramePump(render::Stage& stage, Network& network, Monitor& monitor,
            std::function<void(ClientId)> on_last_frame_gone);
  FramePump(const FramePump&) = delete;
  FramePump& operator=(const FramePump&) = delete;
  ~FramePump();

  void publish(std::shared_ptr<const render::RenderView> view);
  // The view published last is the match's last.
  void send_last_frames();

  void stream(const match::StreamFrames& request);
  void frame_gone(ClientId client);
  void frame_acknowledged(ClientId client);
  void remove(ClientId client);

 private:
  struct Subscriber {
    render::FrameWindow window;
    Clock::duration frame_period{};
    std::optional<Clock::time_point> overdue_since;  // of the frame that it cannot take yet
    bool has_frame_in_outbox = false;
    bool has_last_frame = false;
  };

  void run();
  // Gives the time at which the viewer needs another look, if nothing happens before.
  std::optional<Clock::time_point> serve(ClientId client, Subscriber& subscriber);
  bool can_take_frame(const Subscriber& subscriber) const;
  void count_dropped_frame(ClientId client, Subscriber& subscriber);
  void update(ClientId client, void (*change)(Subscriber&));

  render::Stage& stage_;
  Network& network_;
  Monitor& monitor_;
  std::function<void(ClientId)> on_last_frame_gone_;

  Mailbox mailbox_;
  std::map<ClientId, Subscriber> subscribers_;
  std::atomic<bool> has_new_view_ = false;
  bool is_ending_ = false;
  bool is_stopped_ = false;
  std::thread thread_;
};

}  // namespace phalanx::host
