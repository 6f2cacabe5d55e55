#include "tests/fuzz/targets/conversation.h"

#include "protocol/lockstep/codec.h"
#include "protocol/wire/codec.h"
#include "tests/fuzz/targets/battles.h"
#include "tests/fuzz/targets/inputs.h"

namespace phalanx::fuzz {
namespace {

constexpr int kRounds = 16;
constexpr int kRoundsAtTickRate = 13;  // the rest are long enough for every timeout

const config::LoadedScenario& talked_battle() { return fixture_battles().front(); }

match::ClientId client_on(Route route) {
  return match::ClientId{static_cast<std::uint32_t>(route) + 1};
}

sim::Order advance_regiment(std::int32_t regiment) {
  return {.kind = sim::OrderKind::kAttackMove,
          .units = {.kind = sim::SelectionKind::kRegiment, .regiment = sim::RegimentId{regiment}}};
}

std::vector<client::TimedOrder> order_at_the_start(const sim::World& world) {
  if (world.tick() != sim::Tick{0}) return {};
  return {{sim::Tick{2}, {sim::TeamId{0}, advance_regiment(1)}}};
}

}  // namespace

Conversation::Conversation(wire::Pace pace)
    : match_(sim::World::create(talked_battle().scenario).value(), {},
             {.pace = pace, .wait_for = 2, .last_tick = sim::Tick{7}}),
      stage_(talked_battle().scenario, talked_battle().presentation),
      peer_({.name = "peer",
             .seats = {"red"},
             .give_orders = order_at_the_start,
             .fault = client::Fault{sim::Tick{3}, 1, "health"}}),
      thin_client_({.seat = "blue",
                    .subscription = {.view = frames::Area{-900, -900, 900, 900},
                                     .camera = frames::Vec3{},
                                     .overview_cells = 8}}) {
  for (const Route route : {Route::kFromPeer, Route::kFromThinClient, Route::kFromStranger}) {
    match_.connect(client_on(route), "127.0.0.1:1", now_);
  }
  collect_letters();
}

std::optional<Letter> Conversation::take_letter() {
  while (letters_.empty() && rounds_ < kRounds) pass_time();
  if (letters_.empty()) return std::nullopt;
  Letter letter = std::move(letters_.front());
  letters_.pop_front();
  return letter;
}

void Conversation::deliver(const Letter& letter) {
  if (letter.route == Route::kToPeer) {
    peer_.receive(letter.message);
  } else if (letter.route == Route::kToThinClient) {
    thin_client_.receive(letter.message, now_);
  } else {
    match_.receive(client_on(letter.route), letter.message, now_);
  }
  collect_letters();
}

void Conversation::pass_time() {
  now_ += std::chrono::milliseconds(++rounds_ <= kRoundsAtTickRate ? 40 : 40'000);
  if (rounds_ == 2) thin_client_.submit_order(lockstep::encode_order(advance_regiment(3)));
  if (rounds_ == 3 || rounds_ == 4) thin_client_.set_paused(rounds_ == 3);
  match_.advance(now_);
  if (match_.begin_tick(now_)) match_.finish_tick(now_);
  collect_letters();

  stage_.advance(now_);
  for (const match::ClientId viewer : viewers_) {
    auto frame = stage_.poll_frame(render::ViewerId{sim::raw(viewer)}, now_);
    if (frame) post_to(viewer, wire::encode(wire::FrameData{std::move(*frame)}));
  }
}

void Conversation::collect_letters() {
  match_.advance(now_);
  for (const match::Effect& effect : match_.take_effects()) carry_out(effect);
  for (const auto& said : peer_.take_messages()) post(Route::kFromPeer, wire::encode(said));
  for (const auto& said : thin_client_.take_messages())
    post(Route::kFromThinClient, wire::encode(said));
}

void Conversation::carry_out(const match::Effect& effect) {
  if (const auto* send = std::get_if<match::Send>(&effect)) {
    post_to(send->client, *send->packet);
  } else if (const auto* work = std::get_if<match::RunJob>(&effect)) {
    work->job();
  } else if (std::holds_alternative<match::TickDone>(effect)) {
    stage_.publish(render::capture_view(match_.world(), {}), now_);
  } else if (const auto* stream = std::get_if<match::StreamFrames>(&effect)) {
    const render::ViewerId viewer{sim::raw(stream->client)};
    if (viewers_.insert(stream->client).second) {
      stage_.add_viewer(viewer, stream->team, stream->subscription);
    } else {
      stage_.subscribe(viewer, stream->subscription);
    }
  } else if (std::holds_alternative<match::SendLastFrames>(effect)) {
    for (const match::ClientId viewer : viewers_) match_.last_frame_gone(viewer, now_);
  }
}

void Conversation::post_to(match::ClientId client, const wire::Bytes& encoded) {
  if (client == client_on(Route::kFromPeer)) return post(Route::kToPeer, encoded);
  if (client == client_on(Route::kFromThinClient)) return post(Route::kToThinClient, encoded);
  require(wire::decode(encoded), "what a stranger is told decodes");
}

void Conversation::post(Route route, const wire::Bytes& encoded) {
  auto message = wire::decode(encoded);
  require(message, "our own messages decode");
  letters_.push_back({route, std::move(*message)});
}

}  // namespace phalanx::fuzz
