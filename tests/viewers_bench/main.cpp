// The daemon plays a battle in real time, first unwatched and then to 32 packed viewers over TCP,
// of which one never reads. Exits 1 if a tick was late or the viewers were short of frames.

#include <sys/resource.h>

#include <algorithm>
#include <cmath>
#include <future>
#include <iomanip>
#include <iostream>
#include <stdexcept>

#include "client/connection/connection.h"
#include "client/thin/living_units.h"
#include "client/thin/thin_client.h"
#include "tests/end_to_end/harness/process.h"

namespace phalanx {
namespace {

constexpr int kViewers = 32;
constexpr double kRateHz = 20;
constexpr double kLeastShareOfRate = 0.95;

struct Tally {
  double frames = 0;
  double bytes = 0;
  double unit_updates = 0;
  double seconds = 0;
};

struct DaemonRun {
  int late_ticks = 0;
  int ticks = 0;
  double cpu_s = 0;
  std::string state_hash;
};

double children_cpu_s() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

DaemonRun wait_for_end(harness::Daemon& daemon) {
  const double before_s = children_cpu_s();
  if (daemon.wait() != 0) throw std::runtime_error("the daemon failed: " + daemon.err());
  return {std::stoi(daemon.result("late_ticks")), std::stoi(daemon.result("ticks")),
          children_cpu_s() - before_s, daemon.result("state_hash")};
}

client::Connection connect_to(const harness::Daemon& daemon) {
  auto connection = client::Connection::open(wire::parse_address(daemon.tcp()).value());
  if (!connection) throw std::runtime_error(connection.error());
  return std::move(*connection);
}

// The browser's subscription. Views differ, but each holds the whole battle.
client::ThinOptions options_of(int viewer) {
  const double reach_cm = 1'000'000 + viewer;
  return {.subscription = {.rate_hz = kRateHz,
                           .view = frames::Area{-reach_cm, -reach_cm, reach_cm, reach_cm},
                           .overview_cells = 128}};
}

// Only the first viewer decodes: real ones do that on machines of their own.
Tally read_to_the_end(const harness::Daemon& daemon, int viewer) {
  client::Connection connection = connect_to(daemon);
  client::ThinClient client(options_of(viewer));
  Tally tally;
  while (!client.goodbye()) {
    for (const wire::Message& message : client.take_messages()) connection.send(message);
    const auto message = connection.receive(wire::kPingInterval);
    if (!message) throw std::runtime_error(message.error());
    if (!*message) continue;
    const bool is_frame = std::holds_alternative<wire::FrameData>(**message);
    tally.frames += is_frame ? 1 : 0;
    if (is_frame && viewer > 0) {
      connection.send(wire::FrameAck{});
    } else if (client.receive(**message, std::chrono::steady_clock::now())) {
      const frames::Picture& picture = client.picture();
      tally.unit_updates += static_cast<double>(client::count_living_units(picture));
      tally.seconds = static_cast<double>(picture.header.tick) / picture.setup.tick_rate_hz;
    }
  }
  if (!client.match_end()) throw std::runtime_error("a viewer that reads was dropped");
  tally.bytes = static_cast<double>(connection.bytes_received());
  connection.close();
  return tally;
}

// It asks for frames without a window, so that they pile up, and talks on so as not to be dropped.
void never_read(const harness::Daemon& daemon, const std::future<Tally>& another_viewer) {
  client::Connection connection = connect_to(daemon);
  client::ThinOptions options = options_of(kViewers - 1);
  options.frame_window = 0;
  for (const wire::Message& message : client::ThinClient(options).take_messages()) {
    connection.send(message);
  }
  while (another_viewer.wait_for(std::chrono::seconds(1)) != std::future_status::ready) {
    connection.send(wire::Pong{});
  }
}

void print_run(const std::string& name, const DaemonRun& run, double seconds) {
  std::cout << std::left << std::setw(12) << name << run.ticks << " ticks, " << run.late_ticks
            << " late; the daemon used " << run.cpu_s / seconds << " cores\n";
}

bool run_benchmark(harness::Arguments arguments) {
  harness::Daemon unwatched(arguments);
  const DaemonRun baseline = wait_for_end(unwatched);

  arguments.insert(arguments.end(), {"--wait-for", std::to_string(kViewers)});
  harness::Daemon daemon(arguments);
  std::vector<std::future<Tally>> readers(kViewers - 1);
  for (int viewer = 0; viewer < kViewers - 1; ++viewer) {
    readers[viewer] = std::async(std::launch::async, read_to_the_end, std::cref(daemon), viewer);
  }
  never_read(daemon, readers[0]);
  std::vector<Tally> tallies(readers.size());
  std::ranges::transform(readers, tallies.begin(), [](auto& reader) { return reader.get(); });
  const DaemonRun watched = wait_for_end(daemon);

  const Tally& first = tallies[0];
  const double least_rate_hz = std::ranges::min(tallies, {}, &Tally::frames).frames / first.seconds;
  std::cout << std::fixed << std::setprecision(2);
  print_run("no viewers", baseline, first.seconds);
  print_run("32 viewers", watched, first.seconds);
  std::cout << "each viewer: " << least_rate_hz << " frames a second or more, "
            << std::lround(first.unit_updates / first.frames) << " living units a frame, "
            << first.bytes / first.unit_updates << " bytes a unit a frame, "
            << first.bytes * 8 / first.seconds / 1e6 << " Mbit/s\n";
  if (watched.state_hash != baseline.state_hash) throw std::runtime_error("viewers changed a hash");
  return watched.late_ticks == 0 && least_rate_hz >= kLeastShareOfRate * kRateHz;
}

}  // namespace
}  // namespace phalanx

// Any arguments go to the daemon in place of the default ones.
int main(int argc, char** argv) try {
  phalanx::harness::Arguments arguments(argv + 1, argv + argc);
  if (arguments.empty()) arguments = {"--ticks", "600"};
  return phalanx::run_benchmark(arguments) ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 3;
}
