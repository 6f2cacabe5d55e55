#include "server/host/playback_session.h"

#include <algorithm>
#include <cassert>

#include "protocol/desync/news.h"
#include "protocol/desync/reports.h"
#include "server/match/orders/order_book.h"

namespace phalanx::host {

PlaybackSession::PlaybackSession(replay::Playback playback, std::uint32_t wait_for,
                                 std::optional<sim::Tick> last_tick, const match::Limits& limits)
    : Session(playback.world().scenario(), limits, wait_for,
              {.pauses_per_seat = 0, .abandon_timeout = {}}),
      playback_(std::move(playback)),
      last_tick_(last_tick) {}

sim::Tick PlaybackSession::final_tick() const {
  const sim::Tick recorded = playback_.reader().last_tick();
  return std::min(recorded, last_tick_.value_or(recorded));
}

void PlaybackSession::advance_play(wire::Instant now) {
  if (!has_started() || ending()) return;
  if (!clock_) clock_.emplace(now, world().scenario().tick_rate_hz, speed_percent_);
  if (last_tick_ && world().tick() >= final_tick()) end(wire::EndCause::kTickLimit, now);
}

std::optional<wire::Instant> PlaybackSession::next_tick_time() const {
  if (ending()) return std::nullopt;
  if (seek_to_) return wire::Instant{};
  if (!clock_ || is_paused_ || world().tick() >= final_tick()) return std::nullopt;
  return clock_->next_due();
}

bool PlaybackSession::begin_tick(wire::Instant now) {
  const auto due = next_tick_time();
  if (!due || now < *due) return false;
  if (clock_) clock_->start_tick(now);
  return true;
}

void PlaybackSession::finish_tick(wire::Instant now) {
  assert(seek_to_ || world().tick() < final_tick());
  replay::Result<> moved;
  if (const auto tick = std::exchange(seek_to_, std::nullopt)) {
    moved = playback_.seek(*tick);
    clock_.reset();
  } else {
    moved = playback_.step().map([](bool /*has_stepped*/) {});
  }
  if (!moved) {
    failure_ = moved.error();
    return end(wire::EndCause::kStopped, now);
  }
  if (world().hashes() != hashes()) {
    effects().emplace_back(
        match::Log{"this build gets other hashes than the recorded ones at tick " +
                       std::to_string(raw(world().tick())),
                   /*is_warning=*/true});
    return end(wire::EndCause::kDesync, now);
  }
  effects().emplace_back(
      match::TickDone{std::make_shared<const sim::TickInput>(playback_.input()), hashes()});
}

void PlaybackSession::welcome(match::Client& client, wire::Instant /*now*/) {
  if (!client.is_thin()) {
    const char* why = "the daemon is playing a recording, which only thin clients can watch";
    return roster().drop(client.id, {wire::GoodbyeReason::kNotPermitted, why});
  }
  wire::Welcome welcome = basic_welcome(client);
  for (const sim::TeamId team : client.seats) {
    welcome.seats.push_back({static_cast<std::uint8_t>(team)});
  }
  roster().send(client.id, welcome);
}

bool PlaybackSession::handle(match::Client& client, const wire::Message& message,
                             wire::Instant /*now*/) {
  if (const auto* request = std::get_if<wire::PlaybackControl>(&message)) {
    control(*request);
  } else if (const auto* order = std::get_if<wire::SubmitOrder>(&message)) {
    roster().send(client.id,
                  match::refuse(*order, wire::OrderRefusal::kMatchOver, "this is a recording"));
  } else if (const auto* wish = std::get_if<wire::SetPaused>(&message)) {
    control({wish->paused ? wire::PlaybackAction::kPause : wire::PlaybackAction::kPlay});
    roster().send(client.id, wire::PauseResult{wish->paused});
  } else {
    return std::holds_alternative<wire::CloseOrders>(message);
  }
  return true;
}

tl::expected<void, std::string> PlaybackSession::pause(wire::Instant /*now*/) {
  control({wire::PlaybackAction::kPause});
  return {};
}

tl::expected<void, std::string> PlaybackSession::resume(wire::Instant /*now*/) {
  control({wire::PlaybackAction::kPlay});
  return {};
}

void PlaybackSession::control(const wire::PlaybackControl& request) {
  announce_status();
  clock_.reset();
  switch (request.action) {
    case wire::PlaybackAction::kPause:
    case wire::PlaybackAction::kPlay:
      is_paused_ = request.action == wire::PlaybackAction::kPause;
      break;
    case wire::PlaybackAction::kSetSpeedPercent:
      speed_percent_ = std::clamp(request.value, kMinSpeedPercent, kMaxSpeedPercent);
      break;
    case wire::PlaybackAction::kSeekTick:
      seek_to_ = std::min(desync::tick_from_wire(request.value), final_tick());
      break;
  }
}

wire::MatchEnd PlaybackSession::recorded_end() const {
  wire::MatchEnd end = result_now(world().outcome().finished() ? desync::end_cause_of(world())
                                                               : wire::EndCause::kStopped);
  end.state_hash = end.grid_hash = 0;  // a seat's viewer gets this too, and may seek back into fog
  return end;
}

wire::MatchStatus PlaybackSession::status() const {
  wire::MatchStatus status = Session::status();
  status.playback = {0, desync::to_wire(final_tick()), is_paused_, speed_percent_};
  if (world().tick() == final_tick()) status.playback->end = recorded_end();
  status.speed_percent = speed_percent_;
  return status;
}

}  // namespace phalanx::host
