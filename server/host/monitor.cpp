#include "server/host/monitor.h"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include <algorithm>

#include "client/web/assets.h"

namespace phalanx::host {
namespace {

using prometheus::Counter;
using prometheus::Gauge;

// For a total that is counted elsewhere.
void raise_to(Counter& counter, std::uint64_t total) {
  counter.Increment(static_cast<double>(total) - counter.Value());
}

}  // namespace

struct Monitor::Metrics {
  prometheus::Family<Counter>& counters(const std::string& name, const std::string& help) {
    return prometheus::BuildCounter().Name("phalanx_" + name).Help(help).Register(registry);
  }
  prometheus::Family<Gauge>& gauges(const std::string& name, const std::string& help) {
    return prometheus::BuildGauge().Name("phalanx_" + name).Help(help).Register(registry);
  }

  prometheus::Registry registry;
  Gauge& tick = gauges("tick", "The last tick that was simulated.").Add({});
  prometheus::Histogram& tick_seconds =
      prometheus::BuildHistogram()
          .Name("phalanx_tick_duration_seconds")
          .Help("The whole tick: sealing, the step, both hashes and the render view.")
          .Register(registry)
          .Add({}, prometheus::Histogram::BucketBoundaries{0.001, 0.002, 0.004, 0.008, 0.016, 0.033,
                                                           0.066, 0.125, 0.25, 0.5, 1});
  Counter& late_ticks =
      counters("late_ticks_total", "Ticks that began more than a period late.").Add({});
  Counter& desyncs = counters("desyncs_total", "Divergences of peers.").Add({});
  prometheus::Family<Gauge>& clients = gauges("clients", "Clients that have joined.");
  Gauge& peers = clients.Add({{"role", "peer"}});
  Gauge& thin_clients = clients.Add({{"role", "thin"}});
  Gauge& lag_ticks = gauges("peer_lag_ticks", "Unconfirmed ticks of the slowest peer.").Add({});
  prometheus::Family<Counter>& disconnects = counters("disconnects_total", "Clients that went.");
  Counter& frames = counters("frames_total", "Frames sent to thin clients.").Add({});
  Counter& received_bytes = counters("received_bytes_total", "Of messages.").Add({});
  Counter& sent_bytes = counters("sent_bytes_total", "Of messages.").Add({});
};

Monitor::Monitor(const Traffic& traffic, wire::Instant now)
    : traffic_(traffic), came_round_at_(now), metrics_(std::make_unique<Metrics>()) {}

Monitor::~Monitor() = default;

void Monitor::loop_came_round(wire::Instant now, bool takes_clients) {
  came_round_at_ = now;
  takes_clients_ = takes_clients;
}

void Monitor::observe(const wire::MatchStatus& status) {
  metrics_->tick.Set(status.tick);
  raise_to(metrics_->late_ticks, status.late_ticks);
  raise_to(metrics_->desyncs, status.desyncs);
  double peers = 0;
  std::uint32_t lag_ticks = 0;
  for (const wire::ClientStatus& client : status.clients) {
    if (client.role == wire::Role::kPeer) ++peers;
    lag_ticks = std::max(lag_ticks, client.lag_ticks);
  }
  metrics_->peers.Set(peers);
  metrics_->thin_clients.Set(static_cast<double>(status.clients.size()) - peers);
  metrics_->lag_ticks.Set(lag_ticks);
}

void Monitor::count_tick(wire::Duration duration) {
  metrics_->tick_seconds.Observe(std::chrono::duration<double>(duration).count());
}

void Monitor::count_frame() { metrics_->frames.Increment(); }

void Monitor::count_disconnect(wire::GoodbyeReason reason) {
  metrics_->disconnects.Add({{"reason", std::string(name_of(reason))}}).Increment();
}

HttpReply Monitor::page(std::string_view target, wire::Instant now) {
  const std::string_view path = target.substr(0, target.find('?'));
  if (path == "/healthz" || path == "/readyz") {
    if (now - came_round_at_.load() > kStuckAfter) {
      return {.status = 503, .body = "the tick loop is stuck\n"};
    }
    if (path == "/readyz" && !takes_clients_) return {.status = 503, .body = "the match is over\n"};
    return {.body = "ok\n"};
  }
  if (path == "/metrics") {
    raise_to(metrics_->received_bytes, traffic_.received_bytes);
    raise_to(metrics_->sent_bytes, traffic_.sent_bytes);
    return {.content_type = "text/plain; version=0.0.4; charset=utf-8",
            .body = prometheus::TextSerializer().Serialize(metrics_->registry.Collect())};
  }
  if (const auto asset = web::find_asset(target)) {
    return {.content_type = std::string(asset->content_type), .body = std::string(asset->body)};
  }
  return {.status = 404, .body = "there is no such page\n"};
}

}  // namespace phalanx::host
