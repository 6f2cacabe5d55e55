#include <deque>
#include <utility>

#include "client/capi/core/boundary.h"
#include "client/capi/core/threads.h"
#include "client/capi/simulation/peer_thread.h"
#include "client/capi/simulation/worlds.h"
#include "client/playout/playout_clock.h"

namespace phalanx::capi {
namespace {

std::uint32_t number_of(const CheckedTick& tick) { return raw(tick.scene->tick()); }

// The game loop's side of a peer: it shows, one by one, the ticks that its thread has checked.
class PeerSession final : public Client {
 public:
  PeerSession(const ClientOptions& options, std::size_t threads)
      : Client(options),
        thread_(std::make_shared<PeerThread>(connection_thread(), options, threads)),
        is_buffered_(options.is_buffered),
        subscription_(options.subscription) {
    start_thread([thread = thread_] { thread->run(); });
  }
  ~PeerSession() override { thread_->stop(); }

  void subscribe(const frames::Subscription& subscription) override {
    subscription_ = subscription;
    if (renderer_) renderer_->subscribe(subscription);
  }

  std::shared_ptr<const frames::Picture> picture() override {
    if (!renderer_) {
      const WorldContext& context = *scene()->context();
      const std::optional<std::uint8_t> own = first_own_team();
      const auto team = own ? std::optional(sim::TeamId{*own}) : std::nullopt;
      renderer_.emplace(context, team, subscription_).publish(present_.view);
    }
    return renderer_->picture();
  }

  const std::shared_ptr<const Scene>& scene() const {
    if (!present_.scene) fail_on_nothing_shown();
    return present_.scene;
  }

 private:
  bool advance(wire::Instant now) override {
    // The caller has had the present tick since the last poll, so its orders are all given.
    if (std::exchange(owes_close_, false))
      connection_thread()->send(wire::CloseOrders{number_of(present_) + 1});
    for (PeerUpdate& update : thread_->take_updates()) sort_in(std::move(update));
    playout_.advance(now);
    for (; !waiting_.empty(); waiting_.pop_front()) {
      if (auto* tick = std::get_if<CheckedTick>(&waiting_.front())) {
        if (!playout_.is_due(number_of(*tick))) return false;
        show(std::move(*tick));
        waiting_.pop_front();
        return true;
      }
      if (auto* notice = std::get_if<Notice>(&waiting_.front())) add_notice(std::move(*notice));
      if (const auto* message = std::get_if<wire::Message>(&waiting_.front())) handle(*message);
    }
    return false;
  }

  // What says nothing about the world need not wait for the ticks before it.
  void sort_in(PeerUpdate update) {
    const auto* message = std::get_if<wire::Message>(&update);
    if (message != nullptr && !ends_the_match(*message)) {
      if (is_buffered_) playout_.observe(*message);
      return handle(*message);
    }
    if (const auto* tick = std::get_if<CheckedTick>(&update)) {
      playout_.on_arrival(number_of(*tick), tick->ready_at);
    }
    waiting_.push_back(std::move(update));
  }

  void show(CheckedTick tick) {
    if (present_.scene && present_.scene->context() != tick.scene->context()) renderer_.reset();
    present_ = std::move(tick);
    thread_->release(present_);
    playout_.show(number_of(present_));
    owes_close_ = is_lockstep() && first_own_team();
    if (renderer_) renderer_->publish(present_.view);
  }

  std::optional<Shown> shown() const override {
    if (!present_.scene) return std::nullopt;
    return Shown{number_of(present_), playout_.fraction(), playout_.delay()};
  }

  std::shared_ptr<PeerThread> thread_;
  const bool is_buffered_;
  client::PlayoutClock playout_;
  std::deque<PeerUpdate> waiting_;
  CheckedTick present_;
  bool owes_close_ = false;
  frames::Subscription subscription_;
  std::optional<Renderer> renderer_;
};

}  // namespace

extern "C" {

PHALANX_API phalanx_error phalanx_peer_connect(const phalanx_client_options* options,
                                               phalanx_client** client) {
  return guarded([&] {
    phalanx_client*& opened = cleared(client, "client");
    const ClientOptions read = read_client_options(options);
    opened = open_handle<PeerSession>(read, read_thread_count(read.threads));
  });
}

PHALANX_API phalanx_error phalanx_peer_open_world(phalanx_client* client, phalanx_world** world) {
  return guarded([&] {
    phalanx_world*& opened = cleared(world, "world");
    const Use<Client> used(client);
    const auto* peer = dynamic_cast<const PeerSession*>(&*used);
    if (peer == nullptr) throw Failure(PHALANX_ERROR_STATE, "a thin client has no world");
    opened = open_handle<FrozenWorld>(peer->scene());
  });
}

}  // extern "C"
}  // namespace phalanx::capi
