#pragma once

#include <atomic>

#include "server/host/logger.h"
#include "server/host/monitoring/health.h"
#include "server/host/monitoring/monitor.h"
#include "server/host/reception/admin.h"
#include "server/host/reception/gate.h"

namespace phalanx::host {

// Takes admin calls to the session's thread.
class AdminDesk {
 public:
  virtual ~AdminDesk() = default;

  virtual void submit(AdminCall call, Respond respond) = 0;
};

// Answers the HTTP routes, and turns away those whom the gate refuses.
class FrontDesk final : public Reception {
 public:
  static constexpr int kMaxWaitingAdminCalls = 64;
  // Strangers can cause these lines at will. The metrics count them all.
  static constexpr int kMaxComplaintsPerSecond = 10;

  FrontDesk(const Gate& gate, const Health& health, Monitor& monitor, const Logger& log)
      : gate_(gate), health_(health), monitor_(monitor), log_(log) {}

  // Once the match is loaded. The desk must last until the network has stopped.
  void open(AdminDesk& desk) { admin_desk_ = &desk; }

  void on_request(const HttpRequest& request, const Respond& respond) override;
  std::optional<HttpReply> check_upgrade(const HttpRequest& request) override;
  std::optional<wire::Goodbye> check_hello(const wire::Hello& hello) override;
  void on_refused(const std::string& origin, const wire::Goodbye& cause) override;
  void on_accept_failure(const std::string& cause) override;

 private:
  HttpReply public_page(const HttpRequest& request);
  HttpReply report_health(wire::Instant now);
  void serve_admin(const HttpRequest& request, const Respond& respond);
  void complain(const std::string& text);

  const Gate& gate_;
  const Health& health_;
  Monitor& monitor_;
  const Logger& log_;

  std::atomic<AdminDesk*> admin_desk_ = nullptr;
  std::atomic<int> waiting_admin_calls_ = 0;
  bool was_unhealthy_ = false;
  std::string metrics_page_;
  wire::Instant metrics_made_at_;
  wire::Instant complaints_since_;
  int complaints_ = 0;
};

}  // namespace phalanx::host
