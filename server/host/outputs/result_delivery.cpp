#include "server/host/outputs/result_delivery.h"

#include <optional>

#include "server/outbound/webhook.h"

namespace phalanx::host {
namespace {

// It leaves time to tell Agones, and for the log.
constexpr auto kWebhookAfterSignal = std::chrono::milliseconds(3500);
static_assert(kWebhookAfterSignal < StopSignal::kExitWithin);

}  // namespace

bool post_result_and_linger(const std::string& result, const Options& options,
                            const StopSignal& stop_signal, const Logger& log,
                            const std::function<void()>& idle) {
  std::optional<outbound::WebhookPost> post;
  if (!options.webhook.url.empty()) post.emplace(options.webhook, result, log.warner());
  const auto linger_until = Clock::now() + options.linger;
  for (;; idle()) {
    const auto now = Clock::now();
    const auto delivery = post ? post->wait_until(now) : outbound::Delivery::kDelivered;
    const bool is_settled = delivery != outbound::Delivery::kPending;
    const auto signalled_at = stop_signal.came_at();
    const bool is_over = signalled_at ? is_settled || now >= *signalled_at + kWebhookAfterSignal
                                      : is_settled && now >= linger_until;
    if (!is_over) continue;
    if (delivery == outbound::Delivery::kDelivered) {
      if (post) log.info("the result has reached the webhook");
      return true;
    }
    log.error("the result has not reached the webhook");
    return signalled_at.has_value();
  }
}

}  // namespace phalanx::host
