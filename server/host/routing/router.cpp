#include "server/host/routing/router.h"

#include <cassert>

#include "protocol/token/token.h"

namespace phalanx::host {
namespace {

// Anyone may ask for the page as often as they like, and making it takes the network's thread.
constexpr auto kMetricsLife = std::chrono::milliseconds(100);
constexpr const char* kStillLoading = "the match is loading";

HttpReply probe_reply(std::optional<std::string_view> trouble) {
  return {.status = trouble ? 503U : 200U, .body = std::string(trouble.value_or("ok")) + "\n"};
}

}  // namespace

void Router::show_watch(std::string document) {
  const std::lock_guard lock(watch_mutex_);
  watch_document_ = std::move(document);
}

void Router::on_request(const HttpRequest& request, const Respond& respond) {
  if (request.path().starts_with("/admin/")) return serve_admin(request, respond);
  respond(public_page(request));
}

HttpReply Router::public_page(const HttpRequest& request) {
  if (request.method != "GET") {
    return {.status = 405, .body = "only GET and HEAD are served\n", .allow = "GET, HEAD"};
  }
  const auto now = std::chrono::steady_clock::now();
  if (request.path() == "/healthz") return report_health(now);
  if (request.path() == "/readyz") return probe_reply(health_.why_unready(now));
  if (request.path() == "/metrics") {
    if (metrics_page_.empty() || now - metrics_made_at_ >= kMetricsLife) {
      metrics_page_ = monitor_.page();
      metrics_made_at_ = now;
    }
    return {.content_type = "text/plain; version=0.0.4; charset=utf-8", .body = metrics_page_};
  }
  if (request.path() == "/watch") {
    const std::lock_guard lock(watch_mutex_);
    return {.content_type = "application/json", .body = watch_document_ + "\n"};
  }
  if (auto reply = models_.find(request.path())) return std::move(*reply);
  if (const auto file = find_file_ ? find_file_(request.target) : std::nullopt) {
    return {.content_type = std::string(file->content_type),
            .body = std::string(file->body),
            .content_security_policy = file->content_security_policy};
  }
  return {.status = 404, .body = "there is no such page\n"};
}

// A restart that follows from a failed probe then has its cause in the log.
HttpReply Router::report_health(wire::Instant now) {
  const std::optional<std::string_view> trouble = health_.why_unhealthy(now);
  if (std::exchange(was_unhealthy_, trouble.has_value()) != trouble.has_value()) {
    log_.warn(trouble ? "/healthz fails: " + std::string(*trouble) : "/healthz passes again");
  }
  return probe_reply(trouble);
}

void Router::serve_admin(const HttpRequest& request, const Respond& respond) {
  AdminQueue* const queue = admin_queue_;
  if (queue == nullptr) return respond(admin_error(503, "unavailable", kStillLoading));
  if (const auto denial = access_policy_.check_admin(request, token::unix_time_s())) {
    warn_throttled("an admin request is refused (" + describe(denial->cause) + ")");
    return respond(
        admin_error(denial->status, name_of(denial->cause.reason), denial->cause.detail));
  }
  auto call = parse_admin_call(request);
  if (!call) return respond(call.error());
  if (waiting_admin_calls_ >= kMaxWaitingAdminCalls) {
    return respond(admin_error(503, "unavailable", "the tick loop has too many calls waiting"));
  }
  if (request.method != "GET") log_.info("the operator calls " + std::string(request.path()));
  ++waiting_admin_calls_;
  queue->submit(std::move(*call), [this, respond](HttpReply reply) {
    assert(waiting_admin_calls_ > 0);
    --waiting_admin_calls_;
    respond(std::move(reply));
  });
}

std::optional<HttpReply> Router::check_upgrade(const HttpRequest& request) {
  if (const auto denial = access_policy_.check_origin(request)) {
    on_refused("a WebSocket", denial->cause);
    return HttpReply{.status = denial->status, .body = describe(denial->cause) + "\n"};
  }
  return admin_queue_ == nullptr ? std::optional(probe_reply(kStillLoading)) : std::nullopt;
}

std::optional<wire::Goodbye> Router::check_hello(const wire::Hello& hello) {
  const auto grant = access_policy_.authorise(hello, token::unix_time_s());
  return grant ? std::nullopt : std::optional(grant.error());
}

// A load balancer's TCP check opens and closes, which is not worth a line.
void Router::on_refused(const std::string& origin, const wire::Goodbye& cause) {
  monitor_.count_disconnect(cause.reason);
  if (cause.reason == wire::GoodbyeReason::kConnectionLost) return;
  warn_throttled(origin + " is refused (" + describe(cause) + ")");
}

void Router::on_accept_failure(const std::string& cause) {
  monitor_.count_accept_failure();
  warn_throttled("cannot accept a connection, and will try again: " + cause);
}

void Router::warn_throttled(const std::string& text) {
  const auto now = std::chrono::steady_clock::now();
  if (now - warnings_since_ >= std::chrono::seconds(1)) {
    warnings_since_ = now;
    warnings_ = 0;
  }
  if (++warnings_ <= kMaxWarningsPerSecond) log_.warn(text);
}

}  // namespace phalanx::host
