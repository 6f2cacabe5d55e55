#pragma once

#include <set>

#include "server/host/frame_pump.h"
#include "server/host/network/network.h"
#include "server/host/outputs/recorder.h"
#include "server/host/play_clock.h"
#include "server/host/routing/router.h"
#include "server/host/stop_signal.h"
#include "server/match/session.h"

namespace phalanx::host {

// Runs a session on the calling thread: brings it messages and the time, and hands its effects to
// the other threads. It waits for none of them.
class TickLoop final : public AdminQueue, private ClientObserver {
 public:
  struct Services {
    Network& network;
    render::Stage& stage;
    Recorder& recorder;
    Reporter& reporter;
    Monitor& monitor;
    TickMeter& meter;
    Health& health;
    StopSignal& stop_signal;
    const AccessPolicy& access_policy;
    const Logger& log;
  };

  // Takes clients from now on. Delayed spectators need views from before they came:
  // `keeps_every_view`.
  TickLoop(match::Session& session, MatchLabel label, const Services& services,
           bool keeps_every_view);
  TickLoop(const TickLoop&) = delete;
  TickLoop& operator=(const TickLoop&) = delete;
  // Stops the network, unless it was handed over.
  ~TickLoop() override;

  // Until the session is finished. `between_ticks` is called several times a second.
  void run(const std::function<void()>& between_ticks);
  void stop(std::string why) { session_.stop(now(), std::move(why)); }
  // After that: answers latecomers and the admin API for a moment.
  void idle();
  // Last of all, to leave the network running for another match. The router must be closed.
  void hand_over();
  const MatchLabel& label() const { return label_; }

  void submit(AdminCall call, Respond respond) override;

 private:
  void on_open(ClientId client, std::string origin) override;
  void on_message(ClientId client, wire::Message message) override;
  void on_reading_paused(ClientId client) override;
  void on_frame_gone(ClientId client) override;
  void on_failure(ClientId client, wire::Goodbye cause) override;

  // The session's time.
  wire::Instant now();
  void note_subject(ClientId client, const std::string& subject);
  void run_once(Clock::time_point deadline);
  void tick_if_due();
  void update_monitor();
  void publish_view();

  void carry_out_effects();
  void carry_out(match::Send& effect);
  void carry_out(const match::Close& effect);
  void carry_out(match::RunJob& effect);
  void carry_out(const match::Log& effect);
  void carry_out(const match::TickDone& effect);
  void carry_out(match::DesyncFound& effect);
  void carry_out(const match::StreamFrames& effect);
  void carry_out(const match::FrameAcknowledged& effect);
  void carry_out(const match::SendLastFrames& effect);

  match::Session& session_;
  MatchLabel label_;
  Services services_;
  bool keeps_every_view_;
  bool is_view_published_ = false;
  bool is_handed_over_ = false;
  std::set<ClientId> viewers_;
  std::set<ClientId> has_last_frame_;
  std::chrono::nanoseconds cpu_time_of_loading_;
  Clock::time_point next_observation_;
  PlayClock clock_{Clock::now(), cpu_time_of_this_thread()};

  Mailbox inbox_;
  WorkQueue jobs_;
  FramePump frames_;
};

}  // namespace phalanx::host
