#include "server/host/tick_loop.h"

#include <algorithm>

#include "protocol/token/token.h"

namespace phalanx::host {
namespace {

constexpr auto kObservationPeriod = std::chrono::milliseconds(100);
constexpr auto kIdlePeriod = std::chrono::milliseconds(50);
// For clients to read their last messages and hang up.
constexpr auto kHangUpPatience = std::chrono::seconds(1);
// A frame that has gone may still fill the system's buffers, and closing too soon would lose it.
constexpr auto kLastFramePatience = std::chrono::seconds(5);
constexpr auto kHangUpAfterSignal = std::chrono::milliseconds(3000);

bool has_a_player(const wire::MatchStatus& status) {
  return std::ranges::any_of(status.seats, [](const wire::SeatStatus& seat) {
    using enum wire::SeatState;
    return seat.state == kLoading || seat.state == kUnready || seat.state == kReady ||
           seat.state == kAway;
  });
}

}  // namespace

TickLoop::TickLoop(match::Session& session, MatchLabel label, const Services& services,
                   bool keeps_every_view)
    : session_(session),
      label_(std::move(label)),
      services_(services),
      keeps_every_view_(keeps_every_view),
      cpu_time_of_loading_(services.meter.cpu_time()),
      frames_(services.stage, services.network, services.monitor, [this](ClientId client) {
        inbox_.post([this, client] {
          has_last_frame_.insert(client);
          session_.last_frame_gone(client, now());
        });
      }) {
  jobs_.post(give_way_to_the_tick);
  services_.monitor.start_match();
  update_monitor();
  services_.stop_signal.set_listener(
      [this] { inbox_.post([this] { stop("the daemon is shutting down"); }); });
  services_.network.welcome(*this);
}

TickLoop::~TickLoop() {
  services_.stop_signal.set_listener(nullptr);
  if (is_handed_over_) return;
  const auto signalled_at = services_.stop_signal.came_at();
  services_.network.stop(signalled_at ? *signalled_at + kHangUpAfterSignal - Clock::now()
                                      : kLastFramePatience);
}

void TickLoop::run(const std::function<void()>& between_ticks) {
  services_.recorder.log_hashes(session_.world().tick(), session_.hashes());
  if (keeps_every_view_) publish_view();
  while (!session_.is_finished()) {
    run_once(clock_.real_time_of(session_.next_deadline()));
    between_ticks();
  }
  next_observation_ = {};
  update_monitor();
}

void TickLoop::idle() { run_once(Clock::now() + kIdlePeriod); }

void TickLoop::hand_over() {
  services_.network.part_with_clients();
  is_handed_over_ = true;
  inbox_.serve_by({});  // admin calls may await their answers
}

// With no player there is nobody to wait for, and the match keeps to the clock.
wire::Instant TickLoop::now() {
  const wire::Duration stall = clock_.observe(Clock::now(), cpu_time_of_this_thread());
  if (stall > wire::Duration::zero() && !session_.ending() && has_a_player(session_.status())) {
    clock_.leave_out(stall);
    services_.log.warn("the daemon did not run for " + config::format_seconds(stall) +
                       " s; the match goes on from where it was");
  }
  return clock_.now();
}

void TickLoop::run_once(Clock::time_point deadline) {
  inbox_.serve_by(deadline);
  session_.advance(now());
  carry_out_effects();
  tick_if_due();
  update_monitor();
}

void TickLoop::tick_if_due() {
  TickMeter& meter = services_.meter;
  const auto start = Clock::now();
  if (!session_.begin_tick(now())) return;
  meter.start_tick(start);
  carry_out_effects();
  meter.end_phase(TickTimes::kSealing);
  session_.finish_tick(now());
  meter.end_phase(TickTimes::kHashes);
  carry_out_effects();
  meter.end_phase(TickTimes::kPublishing);
  session_.tick_published(now());
  services_.monitor.count_tick(meter.times());
  if (session_.ending()) inbox_.wake();
}

void TickLoop::update_monitor() {
  const auto real_time = Clock::now();
  services_.health.note_loop_pass(real_time, !session_.ending());
  if (real_time < next_observation_) return;
  next_observation_ = real_time + kObservationPeriod;
  services_.monitor.observe({.status = session_.status(),
                             .units = session_.world().state().units.size(),
                             .disk_backlog_bytes = services_.recorder.backlog_bytes(),
                             .tick_cpu_time = services_.meter.cpu_time() - cpu_time_of_loading_});
}

void TickLoop::submit(AdminCall call, Respond respond) {
  inbox_.post([this, call = std::move(call), respond = std::move(respond)] {
    respond(call(session_, label_, now()));
  });
}

void TickLoop::publish_view() {
  if (std::exchange(is_view_published_, true)) return;
  frames_.publish(render::capture_view(session_.world(), session_.hashes()));
}

void TickLoop::on_open(ClientId client, std::string origin) {
  inbox_.post(
      [this, client, origin = std::move(origin)] { session_.connect(client, origin, now()); });
}

void TickLoop::on_message(ClientId client, wire::Message message) {
  std::optional<std::string> subject;
  if (const auto* hello = std::get_if<wire::Hello>(&message)) {
    subject = services_.access_policy.subject_of(*hello, token::unix_time_s());
  }
  inbox_.post([this, client, message = std::move(message), subject = std::move(subject)] {
    session_.receive(client, message, now());
    if (subject) note_subject(client, *subject);
  });
}

void TickLoop::note_subject(ClientId client, const std::string& subject) {
  if (subject.empty() && label_.subjects.empty()) return;
  const wire::MatchStatus status = session_.status();
  for (const wire::ClientStatus& joined : status.clients) {
    if (joined.id != sim::raw(client)) continue;
    for (const std::uint8_t seat : joined.seats)
      label_.subjects[status.seats.at(seat).name] = subject;
  }
}

// By the time that this comes out of the inbox, so has all that the client sent before it.
void TickLoop::on_reading_paused(ClientId client) {
  inbox_.post([this, client] { services_.network.resume_reading(client); });
}

void TickLoop::on_frame_gone(ClientId client) {
  services_.monitor.count_frame();
  frames_.frame_gone(client);
}

void TickLoop::on_failure(ClientId client, wire::Goodbye cause) {
  inbox_.post(
      [this, client, cause = std::move(cause)] { session_.disconnect(client, cause, now()); });
}

void TickLoop::carry_out_effects() {
  for (match::Effect& effect : session_.take_effects()) {
    std::visit([this](auto& one) { carry_out(one); }, effect);
  }
}

void TickLoop::carry_out(match::Send& effect) {
  services_.network.send(effect.client, std::move(effect.packet));
}

void TickLoop::carry_out(const match::Close& effect) {
  if (viewers_.erase(effect.client) > 0) frames_.remove(effect.client);
  services_.network.close(effect.client, has_last_frame_.contains(effect.client)
                                             ? kLastFramePatience
                                             : kHangUpPatience);
  services_.monitor.count_disconnect(effect.reason);
}

void TickLoop::carry_out(match::RunJob& effect) {
  jobs_.post([this, job = std::move(effect.job)] {
    job();
    inbox_.wake();
  });
}

void TickLoop::carry_out(const match::Log& effect) {
  if (effect.is_warning) return services_.log.warn(effect.text);
  services_.log.info(effect.text);
}

void TickLoop::carry_out(const match::TickDone& effect) {
  services_.recorder.record(effect, session_.world());
  is_view_published_ = false;
  if (!effect.is_shown) {
    services_.monitor.count_dropped_frames(FrameDrop::kOverload, viewers_.size());
  } else if (keeps_every_view_ || !viewers_.empty()) {
    publish_view();
  }
}

void TickLoop::carry_out(match::DesyncFound& effect) {
  services_.reporter.desync(std::move(effect));
}

void TickLoop::carry_out(const match::StreamFrames& effect) {
  publish_view();
  viewers_.insert(effect.client);
  frames_.stream(effect);
}

void TickLoop::carry_out(const match::FrameAcknowledged& effect) {
  frames_.frame_acknowledged(effect.client);
}

void TickLoop::carry_out(const match::SendLastFrames& /*effect*/) {
  publish_view();
  frames_.send_last_frames();
}

}  // namespace phalanx::host
