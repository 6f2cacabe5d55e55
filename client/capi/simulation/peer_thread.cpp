#include "client/capi/simulation/peer_thread.h"

#include <utility>

#include "protocol/desync/reports.h"
#include "protocol/replay/build_info.h"

namespace phalanx::capi {
namespace {

// One is shown while the next is simulated, however large they are.
constexpr std::size_t kMinUnshownTicks = 2;
constexpr std::size_t kMaxUnshownTicks = 256;
constexpr std::size_t kMaxUnshownBytes = std::size_t{128} << 20U;
constexpr std::size_t kMaxUntakenUpdates = 4'096;

client::PeerOptions peer_options_of(const ClientOptions& options, std::size_t threads) {
  return {.name = options.name.empty() ? "peer" : options.name,
          .build = replay::describe_build(sim::best_simd_level()),
          .seats = options.seats,
          .token = options.token,
          .world = WorldContext{.threads = threads}.world_options(),
          .closes_orders_itself = false,
          .starts_unready = options.starts_unready};
}

bool concerns_the_game(const wire::Message& message) {
  return becomes_a_notice(message) || std::holds_alternative<wire::Welcome>(message) ||
         std::holds_alternative<wire::MatchStatus>(message) ||
         std::holds_alternative<wire::MatchEnd>(message);
}

}  // namespace

PeerThread::PeerThread(std::shared_ptr<ConnectionThread> connection_thread,
                       const ClientOptions& options, std::size_t threads)
    : connection_thread_(std::move(connection_thread)),
      threads_(threads),
      options_(peer_options_of(options, threads)) {
  start_session();
}

void PeerThread::run() noexcept {
  wire::Goodbye goodbye;
  try {
    goodbye = follow_match();
  } catch (const std::exception& exception) {
    goodbye.detail = std::string("the simulation failed: ") + exception.what();
  } catch (...) {
    goodbye.detail = "the simulation failed";
  }
  peer_.reset();
  connection_thread_->send(goodbye);
  post(wire::Message(std::move(goodbye)));
}

wire::Goodbye PeerThread::follow_match() {
  while (!peer_->goodbye() && wait_for_room()) {
    client::ConnectionEvent event = connection_thread_->wait_and_take().event;
    if (auto* message = std::get_if<wire::Message>(&event)) {
      receive(std::move(*message));
      continue;
    }
    post(notice_of(event));
    if (const auto* reconnected = std::get_if<client::Reconnected>(&event))
      start_over(*reconnected);
  }
  return peer_->goodbye().value_or(wire::Goodbye{});
}

void PeerThread::start_session() {
  connection_thread_->send(peer_.emplace(options_).take_messages());
}

void PeerThread::start_over(const client::Reconnected& reconnected) {
  if (reconnected.has_daemon_restarted) {
    context_.reset();
    last_told_tick_.reset();
  }
  skips_through_ = last_told_tick_;
  start_session();
}

void PeerThread::receive(wire::Message message) {
  client::Peer& peer = peer_.value();
  if (!becomes_a_notice(message)) peer.receive(message);
  connection_thread_->send(peer.take_messages());
  for (const client::PeerEvent& event : peer.take_events()) {
    if (peer.world() != nullptr) tell(event, *peer.world());
  }
  if (concerns_the_game(message)) post(std::move(message));
}

void PeerThread::tell(const client::PeerEvent& event, const sim::World& world) {
  if (const auto* checked = std::get_if<client::TickChecked>(&event)) {
    if (checked->agrees) tell_tick(world, checked->hashes);
  } else if (const auto* report = std::get_if<wire::DesyncReport>(&event)) {
    post(Notice{
        .kind = PHALANX_NOTICE_DESYNC, .tick = report->tick, .detail = desync::describe(*report)});
  } else if (const auto* resynced = std::get_if<client::Resynced>(&event)) {
    post(Notice{.kind = PHALANX_NOTICE_RESYNCED, .tick = desync::to_wire(resynced->tick)});
  } else if (const auto* vacated = std::get_if<client::SeatVacated>(&event)) {
    post(Notice{.kind = PHALANX_NOTICE_SEAT_VACATED,
                .team = raw(vacated->team),
                .tick = desync::to_wire(vacated->tick)});
  }
}

void PeerThread::tell_tick(const sim::World& world, sim::TickHashes hashes) {
  if (skips_through_ && world.tick() <= *skips_through_) return;
  last_told_tick_ = world.tick();
  if (!context_) {
    // Looks that cannot be read are no reason to leave a match.
    auto looks = frames::read_presentation(peer_->welcome()->presentation);
    context_ = std::make_shared<const WorldContext>(
        WorldContext{.scenario = world.scenario(),
                     .presentation = std::move(looks).value_or(frames::Presentation{}),
                     .threads = threads_});
  }
  post(CheckedTick{Scene(context_, world).frozen(hashes), render::capture_view(world, hashes),
                   std::chrono::steady_clock::now()});
}

void PeerThread::post(PeerUpdate update) {
  const std::lock_guard lock(mutex_);
  if (const auto* tick = std::get_if<CheckedTick>(&update)) {
    ++unshown_ticks_;
    unshown_bytes_ += tick->scene->size_bytes();
  }
  updates_.push_back(std::move(update));
}

bool PeerThread::wait_for_room() {
  std::unique_lock lock(mutex_);
  has_room_.wait(lock, [this] {
    const bool ticks_fit =
        unshown_ticks_ < (unshown_bytes_ < kMaxUnshownBytes ? kMaxUnshownTicks : kMinUnshownTicks);
    return is_stopped_ || (ticks_fit && updates_.size() < kMaxUntakenUpdates);
  });
  return !is_stopped_;
}

std::vector<PeerUpdate> PeerThread::take_updates() {
  const std::lock_guard lock(mutex_);
  has_room_.notify_one();
  return std::exchange(updates_, {});
}

void PeerThread::release(const CheckedTick& shown) {
  const std::lock_guard lock(mutex_);
  --unshown_ticks_;
  unshown_bytes_ -= shown.scene->size_bytes();
  has_room_.notify_one();
}

void PeerThread::stop() {
  const std::lock_guard lock(mutex_);
  is_stopped_ = true;
  has_room_.notify_one();
}

}  // namespace phalanx::capi
