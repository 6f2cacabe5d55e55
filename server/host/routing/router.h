#pragma once

#include <atomic>
#include <mutex>

#include "server/host/logger.h"
#include "server/host/monitoring/health.h"
#include "server/host/monitoring/monitor.h"
#include "server/host/routing/access_policy.h"
#include "server/host/routing/admin.h"
#include "server/host/routing/model_routes.h"
#include "server/host/static_files.h"

namespace phalanx::host {

// Takes admin calls to the session's thread.
class AdminQueue {
 public:
  virtual ~AdminQueue() = default;

  virtual void submit(AdminCall call, Respond respond) = 0;
};

// Answers the HTTP routes, and turns away those whom the access policy refuses.
class Router final : public RequestHandler {
 public:
  static constexpr int kMaxWaitingAdminCalls = 64;
  // Strangers can cause these lines at will. The metrics count them all.
  static constexpr int kMaxWarningsPerSecond = 10;

  Router(const AccessPolicy& access_policy, const Health& health, Monitor& monitor,
         FindStaticFile find_file, const Logger& log)
      : access_policy_(access_policy),
        health_(health),
        monitor_(monitor),
        find_file_(std::move(find_file)),
        log_(log) {}

  // Once the match is loaded. The queue must last until the network has stopped, or has parted with
  // its clients after `close`.
  void open(AdminQueue& queue) { admin_queue_ = &queue; }
  void close() { admin_queue_ = nullptr; }
  // Sets the page /watch. Any thread may call it.
  void show_watch(std::string document);

  ModelRoutes& models() { return models_; }

  void on_request(const HttpRequest& request, const Respond& respond) override;
  std::optional<HttpReply> check_upgrade(const HttpRequest& request) override;
  std::optional<wire::Goodbye> check_hello(const wire::Hello& hello) override;
  void on_refused(const std::string& origin, const wire::Goodbye& cause) override;
  void on_accept_failure(const std::string& cause) override;

 private:
  HttpReply public_page(const HttpRequest& request);
  HttpReply report_health(wire::Instant now);
  void serve_admin(const HttpRequest& request, const Respond& respond);
  void warn_throttled(const std::string& text);

  const AccessPolicy& access_policy_;
  const Health& health_;
  Monitor& monitor_;
  FindStaticFile find_file_;
  const Logger& log_;

  std::atomic<AdminQueue*> admin_queue_ = nullptr;
  std::atomic<int> waiting_admin_calls_ = 0;
  ModelRoutes models_;
  std::mutex watch_mutex_;
  std::string watch_document_ = R"({"watching":false})";
  bool was_unhealthy_ = false;
  std::string metrics_page_;
  wire::Instant metrics_made_at_;
  wire::Instant warnings_since_;
  int warnings_ = 0;
};

}  // namespace phalanx::host
