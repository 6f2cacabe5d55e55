#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <tl/expected.hpp>

#include "server/outbound/calls.h"

namespace phalanx::outbound {

struct WebhookSettings {
  std::string url;           // http or https; its path and query may be secret, and are not logged
  std::string bearer_token;  // empty: no Authorization header
  std::string ca_file;       // empty: the system's certificate authorities
  int attempts = 8;
  std::chrono::milliseconds attempt_timeout{10'000};
  std::chrono::milliseconds first_retry_delay{500};  // doubles each time
  std::chrono::milliseconds max_retry_delay{30'000};
};

// For the start of the daemon, so that a mistake does not wait for the end of the match.
tl::expected<void, std::string> check_webhook(const WebhookSettings& settings);

// One JSON document on its way to a webhook. Every attempt has the same Idempotency-Key header.
// A network failure, 408, 429 and 5xx are tried again; any other answer but 2xx is final.
class WebhookPost {
 public:
  // Returns at once.
  WebhookPost(WebhookSettings settings, std::string json, Warn warn);
  WebhookPost(const WebhookPost&) = delete;
  WebhookPost& operator=(const WebhookPost&) = delete;
  // Abandons what is left.
  ~WebhookPost();

  // Returns as soon as it is settled, or else kPending at the deadline. It may be called again.
  Delivery wait_until(Clock::time_point deadline);

 private:
  class Sender;

  std::unique_ptr<Sender> sender_;
};

}  // namespace phalanx::outbound
