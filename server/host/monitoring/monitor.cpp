#include "server/host/monitoring/monitor.h"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <fstream>

namespace phalanx::host {
namespace {

using prometheus::Counter;
using prometheus::Family;
using prometheus::Gauge;
using prometheus::Histogram;

const Histogram::BucketBoundaries kTickBucketsS{0.001, 0.002, 0.004, 0.008, 0.012, 0.016, 0.025,
                                                0.033, 0.05,  0.066, 0.125, 0.25,  0.5,   1};
const Histogram::BucketBoundaries kPhaseBucketsS{0.0001, 0.00025, 0.0005, 0.001, 0.002,
                                                 0.004,  0.008,   0.016,  0.033, 0.125};

double in_seconds(std::chrono::nanoseconds duration) {
  return std::chrono::duration<double>(duration).count();
}

// For a total that is counted elsewhere.
template <class Number>
void raise_to(Counter& counter, const Number& total) {
  counter.Increment(static_cast<double>(total) - counter.Value());
}

template <class Number>
void set_to(Gauge& gauge, const Number& value) {
  gauge.Set(static_cast<double>(value));
}

// One series for each value of an enum, so that none is missing until it first happens.
template <class Metric, class Enum>
std::vector<Metric*> series_for_each(Family<Metric>& family, const std::string& label, Enum last) {
  std::vector<Metric*> series;
  for (int value = 0; value <= static_cast<int>(last); ++value) {
    series.push_back(&family.Add({{label, std::string(name_of(static_cast<Enum>(value)))}}));
  }
  return series;
}

template <class Enum>
void mark_only(const std::vector<Gauge*>& series, Enum present) {
  for (std::size_t value = 0; value < series.size(); ++value) {
    series[value]->Set(value == static_cast<std::size_t>(present) ? 1 : 0);
  }
}

long resident_bytes() {
  long total_pages = 0;
  long resident_pages = 0;
  std::ifstream("/proc/self/statm") >> total_pages >> resident_pages;
  return resident_pages * sysconf(_SC_PAGESIZE);
}

}  // namespace

struct Monitor::Metrics {
  Family<Counter>& counters(const std::string& name, const std::string& help) {
    return prometheus::BuildCounter().Name(name).Help(help).Register(registry);
  }
  Family<Gauge>& gauges(const std::string& name, const std::string& help) {
    return prometheus::BuildGauge().Name(name).Help(help).Register(registry);
  }
  Family<Histogram>& histograms(const std::string& name, const std::string& help) {
    return prometheus::BuildHistogram().Name(name).Help(help).Register(registry);
  }
  Counter& counter(const std::string& name, const std::string& help) {
    return counters(name, help).Add({});
  }
  Gauge& gauge(const std::string& name, const std::string& help) {
    return gauges(name, help).Add({});
  }

  std::vector<Histogram*> phase_histograms() {
    auto& family = histograms("phalanx_tick_phase_duration_seconds", "Each part of a tick.");
    std::vector<Histogram*> series;
    for (std::size_t phase = 0; phase < TickTimes::kPhases; ++phase) {
      series.push_back(
          &family.Add({{"phase", std::string(TickTimes::name_of(phase))}}, kPhaseBucketsS));
    }
    return series;
  }

  prometheus::Registry registry;
  // Of the matches before this one.
  double earlier_tick_cpu_s = 0;
  double earlier_late_ticks = 0;
  double earlier_desyncs = 0;

  Gauge& tick = gauge("phalanx_tick", "The last tick that was simulated.");
  Gauge& units = gauge("phalanx_units", "Living units.");
  std::vector<Gauge*> match_phases =
      series_for_each(gauges("phalanx_match_phase", "1 for the phase that the match is in."),
                      "phase", wire::Phase::kEnded);
  Histogram& tick_seconds =
      histograms("phalanx_tick_duration_seconds", "The whole tick, from sealing to publishing.")
          .Add({}, kTickBucketsS);
  std::vector<Histogram*> phase_seconds = phase_histograms();
  Counter& tick_cpu =
      counter("phalanx_tick_cpu_seconds_total", "CPU time of the tick's thread and its workers.");
  Counter& late_ticks =
      counter("phalanx_late_ticks_total", "Ticks that began more than a period late.");
  std::vector<Gauge*> loads = series_for_each(
      gauges("phalanx_load", "1 for how the daemon is coping."), "level", wire::Load::kSlowed);
  Gauge& speed = gauge("phalanx_speed_ratio", "The speed of play, where 1 is real time.");

  Family<Gauge>& clients = gauges("phalanx_clients", "Clients that have joined.");
  Gauge& peers = clients.Add({{"role", "peer"}});
  Gauge& thin_clients = clients.Add({{"role", "thin"}});
  Gauge& lag_ticks = gauge("phalanx_peer_lag_ticks", "Unconfirmed ticks of the slowest peer.");
  Gauge& round_trip = gauge("phalanx_round_trip_seconds", "The longest of any client.");
  Counter& desyncs = counter("phalanx_desyncs_total", "Divergences of peers.");

  Family<Gauge>& connections = gauges("phalanx_connections", "Open connections.");
  Gauge& handshaking = connections.Add({{"kind", "handshaking"}});
  Gauge& joined = connections.Add({{"kind", "client"}});
  Gauge& http = connections.Add({{"kind", "http"}});
  std::vector<Counter*> disconnects = series_for_each(
      counters("phalanx_disconnects_total", "Connections that ended or were refused."), "reason",
      wire::kLastGoodbyeReason);
  Counter& accept_failures =
      counter("phalanx_accept_failures_total", "Failed tries to accept a connection.");
  Counter& frames = counter("phalanx_frames_total", "Frames sent to thin clients.");
  Family<Counter>& dropped =
      counters("phalanx_dropped_frames_total", "Frames that viewers went without.");
  Counter& dropped_for_viewer = dropped.Add({{"cause", "slow_viewer"}});
  Counter& dropped_for_load = dropped.Add({{"cause", "overload"}});
  Counter& received_bytes = counter("phalanx_received_bytes_total", "Bytes of messages read.");
  Counter& sent_bytes = counter("phalanx_sent_bytes_total", "Bytes of messages written.");

  Gauge& disk_backlog = gauge("phalanx_disk_backlog_bytes", "What awaits the disk.");
  Counter& process_cpu = counter("process_cpu_seconds_total", "CPU time of all threads.");
  Gauge& memory = gauge("process_resident_memory_bytes", "Resident memory.");
};

Monitor::Monitor(const Traffic& traffic)
    : traffic_(traffic), metrics_(std::make_unique<Metrics>()) {}

Monitor::~Monitor() = default;

void Monitor::start_match() {
  metrics_->earlier_tick_cpu_s = metrics_->tick_cpu.Value();
  metrics_->earlier_late_ticks = metrics_->late_ticks.Value();
  metrics_->earlier_desyncs = metrics_->desyncs.Value();
}

void Monitor::observe(const Observation& observation) {
  const wire::MatchStatus& status = observation.status;
  Metrics& metrics = *metrics_;
  raise_to(metrics.tick_cpu, metrics.earlier_tick_cpu_s + in_seconds(observation.tick_cpu_time));
  set_to(metrics.tick, status.tick);
  set_to(metrics.units, observation.units);
  mark_only(metrics.match_phases, status.phase);
  raise_to(metrics.late_ticks, metrics.earlier_late_ticks + status.late_ticks);
  mark_only(metrics.loads, status.load);
  set_to(metrics.speed, status.speed_percent / 100.0);
  set_to(metrics.peers, status.peer_count);
  set_to(metrics.thin_clients, status.thin_client_count);
  raise_to(metrics.desyncs, metrics.earlier_desyncs + status.desyncs);
  set_to(metrics.disk_backlog, observation.disk_backlog_bytes);

  std::uint32_t lag_ticks = 0;
  std::uint32_t round_trip_ms = 0;
  for (const wire::ClientStatus& client : status.clients) {
    lag_ticks = std::max(lag_ticks, client.lag_ticks);
    round_trip_ms = std::max(round_trip_ms, client.round_trip_ms);
  }
  set_to(metrics.lag_ticks, lag_ticks);
  set_to(metrics.round_trip, round_trip_ms / 1000.0);
}

void Monitor::count_tick(const TickTimes& times) {
  std::chrono::nanoseconds whole{};
  for (std::size_t phase = 0; phase < TickTimes::kPhases; ++phase) {
    metrics_->phase_seconds[phase]->Observe(in_seconds(times.phases.at(phase)));
    whole += times.phases.at(phase);
  }
  metrics_->tick_seconds.Observe(in_seconds(whole));
}

void Monitor::count_frame() { metrics_->frames.Increment(); }

void Monitor::count_dropped_frames(FrameDrop cause, std::size_t count) {
  (cause == FrameDrop::kOverload ? metrics_->dropped_for_load : metrics_->dropped_for_viewer)
      .Increment(static_cast<double>(count));
}

void Monitor::count_disconnect(wire::GoodbyeReason reason) {
  metrics_->disconnects.at(static_cast<std::size_t>(reason))->Increment();
}

void Monitor::count_accept_failure() { metrics_->accept_failures.Increment(); }

std::string Monitor::page() {
  Metrics& metrics = *metrics_;
  raise_to(metrics.received_bytes, traffic_.received_bytes);
  raise_to(metrics.sent_bytes, traffic_.sent_bytes);
  set_to(metrics.handshaking, traffic_.handshaking_connections);
  set_to(metrics.joined, traffic_.client_connections);
  set_to(metrics.http, traffic_.http_connections);
  raise_to(metrics.process_cpu, static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
  set_to(metrics.memory, resident_bytes());
  return prometheus::TextSerializer().Serialize(metrics.registry.Collect());
}

}  // namespace phalanx::host
