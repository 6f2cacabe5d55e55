#include <utility>

#include "client/capi/core/boundary.h"
#include "client/capi/core/client.h"
#include "client/thin/thin_client.h"

namespace phalanx::capi {
namespace {

// A game may move its view on every drawn frame, which is more than a daemon takes.
constexpr auto kSubscriptionPeriod = std::chrono::milliseconds(50);

client::ThinOptions thin_options_of(const ClientOptions& options) {
  check_count(options.seats.size(), 1, "a thin client's seats");
  client::ThinOptions thin{.token = options.token,
                           .subscription = options.subscription,
                           .starts_unready = options.starts_unready,
                           .uses_jitter_buffer = options.is_buffered};
  if (!options.name.empty()) thin.name = options.name;
  if (!options.seats.empty()) thin.seat = options.seats.front();
  return thin;
}

// Frames are decoded in the poll, straight into the arrays that the caller reads.
class ThinSession final : public Client {
 public:
  ThinSession(const wire::Address& address, const client::ThinOptions& options)
      : Client(address),
        logic_(std::make_shared<client::ThinClient>(options)),
        wanted_(options.subscription),
        sent_(options.subscription) {
    connection_thread()->send(logic_->take_messages());
  }

  void subscribe(const frames::Subscription& subscription) override { wanted_ = subscription; }

  std::shared_ptr<const frames::Picture> picture() override {
    if (!has_picture_) fail_on_nothing_shown();
    return {logic_, &logic_->picture()};
  }

 private:
  bool advance(wire::Instant now) override {
    client::ThinClient& logic = unshared(logic_);
    const bool has_advanced = take_received(logic) || logic.advance(now);
    has_picture_ |= has_advanced;
    if (wanted_ != sent_ && now >= next_subscription_at_) {
      logic.subscribe(sent_ = wanted_);
      next_subscription_at_ = now + kSubscriptionPeriod;
    }
    connection_thread()->send(logic.take_messages());
    if (logic.goodbye() && !has_advanced && !logic.has_buffered_frames()) {
      if (logic.match_end()) handle(*logic.match_end());
      handle(*logic.goodbye());
    }
    return has_advanced;
  }

  // Stops at one that changes the picture, and says so.
  bool take_received(client::ThinClient& logic) {
    while (const std::optional<ReceivedMessage> received = connection_thread()->take()) {
      const wire::Message& message = received->message;
      if (!ends_the_match(message)) handle(message);
      if (!becomes_a_notice(message) && logic.receive(message, received->time)) return true;
    }
    return false;
  }

  std::optional<Shown> shown() const override {
    if (!has_picture_) return std::nullopt;
    const client::PlayoutClock& playout = logic_->playout();
    return Shown{playout.tick(), playout.fraction(), playout.delay()};
  }

  std::shared_ptr<client::ThinClient> logic_;
  bool has_picture_ = false;
  frames::Subscription wanted_;
  frames::Subscription sent_;
  wire::Instant next_subscription_at_;
};

}  // namespace

extern "C" {

PHALANX_API phalanx_error phalanx_thin_connect(const phalanx_client_options* options,
                                               phalanx_client** client) {
  return guarded([&] {
    phalanx_client*& opened = cleared(client, "client");
    const ClientOptions read = read_client_options(options);
    opened = open_handle<ThinSession>(read.address, thin_options_of(read));
  });
}

}  // extern "C"
}  // namespace phalanx::capi
