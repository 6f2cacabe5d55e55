#include "server/outbound/webhook.h"

#include <algorithm>
#include <condition_variable>
#include <fstream>
#include <mutex>
#include <random>
#include <thread>
#include <utility>

#include "server/outbound/http_client.h"

namespace phalanx::outbound {
namespace {

constexpr std::size_t kIdempotencyKeyDigits = 32;
constexpr int kRetryBackoffFactor = 2;

std::string random_idempotency_key() {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::random_device entropy;
  std::string key(kIdempotencyKeyDigits, '0');
  for (char& digit : key) digit = kDigits[entropy() % kDigits.size()];
  return key;
}

JsonRequest webhook_request(const WebhookSettings& settings, std::string json) {
  JsonRequest request{.url = settings.url,
                      .body = std::move(json),
                      .headers = {"Idempotency-Key: \"" + random_idempotency_key() + '"'},
                      .ca_file = settings.ca_file,
                      .timeout = settings.attempt_timeout};
  if (!settings.bearer_token.empty()) {
    request.headers.push_back("Authorization: Bearer " + settings.bearer_token);
  }
  return request;
}

bool is_worth_retrying(const HttpResult& result) {
  return !result || result->status == 408 || result->status == 429 || result->status >= 500;
}

}  // namespace

tl::expected<void, std::string> check_webhook(const WebhookSettings& settings) {
  if (const auto host = host_of_url(settings.url); !host) {
    return tl::unexpected("the webhook's URL is unusable: " + host.error());
  }
  if (!std::ranges::all_of(settings.bearer_token, [](char c) { return c > ' ' && c <= '~'; })) {
    return tl::make_unexpected("the webhook's token may hold only visible ASCII characters");
  }
  if (!settings.ca_file.empty() && !std::ifstream(settings.ca_file).ignore().good()) {
    return tl::unexpected("cannot read the webhook's certificates in " + settings.ca_file);
  }
  if (settings.attempts < 1) return tl::make_unexpected("the webhook needs at least one attempt");
  return {};
}

class WebhookPost::Sender {
 public:
  Sender(WebhookSettings settings, std::string json, Warn warn)
      : settings_(std::move(settings)),
        request_(webhook_request(settings_, std::move(json))),
        warn_(std::move(warn)) {}
  Sender(const Sender&) = delete;
  Sender& operator=(const Sender&) = delete;

  ~Sender() {
    settle(Delivery::kFailed);
    client_.cancel();
    thread_.join();
  }

  Delivery wait_until(Clock::time_point deadline) {
    std::unique_lock lock(mutex_);
    settled_.wait_until(lock, deadline, [&] { return delivery_ != Delivery::kPending; });
    return delivery_;
  }

 private:
  bool deliver() {
    std::chrono::milliseconds delay = settings_.first_retry_delay;
    for (int attempt = 1;; ++attempt) {
      const HttpResult result = client_.send(request_);
      if (result && result->is_success()) return true;
      if (client_.is_cancelled()) return false;

      const bool is_last = attempt >= settings_.attempts || !is_worth_retrying(result);
      warn_("the webhook at " + host_of_url(settings_.url).value_or("a bad URL") +
            " failed on attempt " + std::to_string(attempt) + ": " + describe(result) +
            (is_last ? "; giving up" : "; trying again"));
      if (is_last || wait_until(Clock::now() + pause_after(result, delay)) != Delivery::kPending) {
        return false;
      }
      delay = std::min(kRetryBackoffFactor * delay, settings_.max_retry_delay);
    }
  }

  // The receiver may ask for a longer one. Its number is cut down before it can overflow.
  std::chrono::milliseconds pause_after(const HttpResult& result,
                                        std::chrono::milliseconds delay) const {
    using std::chrono::seconds;
    const auto longest = std::chrono::ceil<seconds>(settings_.max_retry_delay);
    const seconds asked = result ? std::clamp(result->retry_after, seconds{}, longest) : seconds{};
    return std::min(std::max<std::chrono::milliseconds>(delay, asked), settings_.max_retry_delay);
  }

  void settle(Delivery delivery) {
    const std::lock_guard lock(mutex_);
    delivery_ = delivery;
    settled_.notify_all();
  }

  const WebhookSettings settings_;
  const JsonRequest request_;
  const Warn warn_;
  HttpClient client_;

  std::mutex mutex_;
  std::condition_variable settled_;
  Delivery delivery_ = Delivery::kPending;

  std::thread thread_{[this] { settle(deliver() ? Delivery::kDelivered : Delivery::kFailed); }};
};

WebhookPost::WebhookPost(WebhookSettings settings, std::string json, Warn warn)
    : sender_(std::make_unique<Sender>(std::move(settings), std::move(json), std::move(warn))) {}

WebhookPost::~WebhookPost() = default;

Delivery WebhookPost::wait_until(Clock::time_point deadline) {
  return sender_->wait_until(deadline);
}

}  // namespace phalanx::outbound
