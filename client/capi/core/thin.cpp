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
  ThinSession(const ClientOptions& options, client::ThinOptions thin_options)
      : Client(options), options_(std::move(thin_options)) {
    start_session();
  }

  void subscribe(const frames::Subscription& subscription) override {
    options_.subscription = subscription;
  }

  std::shared_ptr<const frames::Picture> picture() override {
    const std::shared_ptr<client::ThinClient>& source = source_of_picture();
    if (!source) fail_on_nothing_shown();
    return {source, &source->picture()};
  }

 private:
  // Each connection's frames start afresh.
  void start_session() {
    earlier_logic_ = source_of_picture();
    logic_ = std::make_shared<client::ThinClient>(options_);
    has_picture_ = false;
    sent_subscription_ = options_.subscription;
    connection_thread()->send(logic_->take_messages());
  }

  // Null if there has been no picture yet.
  const std::shared_ptr<client::ThinClient>& source_of_picture() const {
    return has_picture_ ? logic_ : earlier_logic_;
  }

  bool advance(wire::Instant now) override {
    unshared(logic_);
    const bool has_advanced = take_received() || logic_->advance(now);
    if (has_advanced) {
      has_picture_ = true;
      earlier_logic_.reset();
    }
    client::ThinClient& logic = *logic_;
    if (options_.subscription != sent_subscription_ && now >= next_subscription_at_) {
      logic.subscribe(sent_subscription_ = options_.subscription);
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
  bool take_received() {
    while (const std::optional<ReceivedEvent> received = connection_thread()->take()) {
      const auto* message = std::get_if<wire::Message>(&received->event);
      if (message == nullptr) {
        add_notice(notice_of(received->event));
        const bool is_new = std::holds_alternative<client::Reconnected>(received->event);
        if (is_new && !logic_->goodbye()) start_session();
        continue;
      }
      if (!ends_the_match(*message)) handle(*message);
      if (!becomes_a_notice(*message) && logic_->receive(*message, received->time)) return true;
    }
    return false;
  }

  std::optional<Shown> shown() const override {
    if (!source_of_picture()) return std::nullopt;
    const client::PlayoutClock& playout = source_of_picture()->playout();
    return Shown{playout.tick(), playout.fraction(), playout.delay()};
  }

  client::ThinOptions options_;
  std::shared_ptr<client::ThinClient> logic_;
  bool has_picture_ = false;
  std::shared_ptr<client::ThinClient> earlier_logic_;  // until the new one has a picture
  frames::Subscription sent_subscription_;
  wire::Instant next_subscription_at_;
};

}  // namespace

extern "C" {

PHALANX_API phalanx_error phalanx_thin_connect(const phalanx_client_options* options,
                                               phalanx_client** client) {
  return guarded([&] {
    phalanx_client*& opened = cleared(client, "client");
    const ClientOptions read = read_client_options(options);
    opened = open_handle<ThinSession>(read, thin_options_of(read));
  });
}

}  // extern "C"
}  // namespace phalanx::capi
