#include "server/host/daemon.h"

#include <csignal>
#include <iostream>
#include <random>

#include "protocol/token/token.h"
#include "server/host/fleet/allocation.h"
#include "server/host/fleet/fleet_member.h"
#include "server/host/outputs/result_delivery.h"
#include "server/host/playback_session.h"
#include "server/host/startup.h"
#include "server/host/tick_loop.h"
#include "server/host/watch/scenario_watch.h"
#include "server/match/match.h"

namespace phalanx::host {
namespace {

using config::ExitStatus;

constexpr auto kPollPeriodWithoutMatch = std::chrono::milliseconds(20);
constexpr std::size_t kSimulationThreadsPerRenderThread = 4;

std::uint32_t random_run_id() {
  std::random_device entropy;
  return std::uniform_int_distribution<std::uint32_t>(1)(entropy);
}

class Daemon {
 public:
  Daemon(Options options, const sim::Extensions& extensions, const FindStaticFile& find_file)
      : options_(std::move(options)), extensions_(extensions), find_file_(find_file) {}
  Daemon(const Daemon&) = delete;
  Daemon& operator=(const Daemon&) = delete;
  ~Daemon() { network_.stop({}); }

  // The ports are taken first, so that a busy one leaves no file behind, and so that probes are
  // answered while the match loads.
  OrFailure<ExitStatus> run() {
    for (const std::string& warning : options_.warnings) log_.warn(warning);
    if (const auto usable = check_output_paths(options_.outputs); !usable)
      return fail(usable.error());
    auto addresses = listen(network_, options_, log_);
    if (!addresses) return tl::unexpected(addresses.error());
    addresses_ = std::move(*addresses);
    start_serving();

    if (options_.uses_agones) fleet_.emplace(options_.agones_port, health_, stop_signal_, log_);
    OrFailure<ExitStatus> status = run_chosen_mode();
    if (fleet_) fleet_->leave();
    return status;
  }

 private:
  void start_serving() {
    AccessRules rules = options_.access;
    rules.listens_beyond_loopback = addresses_.reach_beyond_loopback();
    if (!rules.secret && rules.listens_beyond_loopback) {
      log_.warn(
          "this is an open development server: with no secret, anyone who reaches it may watch or "
          "take a free seat, and the admin API is off. Give --secret-file or PHALANX_SECRET");
    }
    access_policy_ = AccessPolicy(std::move(rules));
    if (options_.watches_scenario) router_.show_watch(watch_document(0, std::nullopt));
    network_.start(router_);
  }

  OrFailure<ExitStatus> run_chosen_mode() {
    if (!options_.play_path.empty()) return play_recording();
    if (!options_.resume_path.empty()) return resume_match();
    if (options_.watches_scenario) return watch_scenario();
    if (options_.awaits_allocation) return run_allocated_match();
    return prepare_new_match().map([this](NewMatch match) { return run_match(std::move(match)); });
  }

  OrFailure<NewMatch> prepare_new_match() {
    return load_scenario(options_, extensions_, log_)
        .and_then([this](config::LoadedScenario loaded) {
          return prepare_match(std::move(loaded), world_options(), options_.match.play,
                               options_.outputs);
        });
  }

  OrFailure<ExitStatus> run_allocated_match() {
    // A fleet whose own scenario is broken should never be offered to players.
    if (!options_.scenario_path.empty()) {
      if (const auto loaded = load_scenario(options_, extensions_, log_); !loaded)
        return tl::unexpected(loaded.error());
    }
    announce_ports();
    const std::optional<outbound::GameServer> server = fleet_.value().await_allocation();
    if (!server) return ExitStatus::kSuccess;

    const std::string match_id = match_id_of(*server, options_);
    log_.set_match_id(match_id);
    access_policy_.set_match_id(match_id);
    auto match = apply_allocation(*server, options_)
                     .map_error([](std::string cause) {
                       return config::Failure{ExitStatus::kBadInput, std::move(cause)};
                     })
                     .and_then([this](Options allocated) {
                       options_ = std::move(allocated);
                       return prepare_new_match();
                     });
    if (match) return run_match(std::move(*match));

    // The matchmaker waits for a result of each match that it has allocated.
    const wire::MatchEnd ending{.cause = wire::EndCause::kStopped, .detail = match.error().message};
    post_result_and_linger(result_document({match_id}, ending, {}), options_, stop_signal_, log_,
                           [] { std::this_thread::sleep_for(kPollPeriodWithoutMatch); });
    return tl::unexpected(match.error());
  }

  // The status is the last match's.
  ExitStatus watch_scenario() {
    ScenarioWatch watch(options_, world_options(), router_, events_, log_);
    ExitStatus status = ExitStatus::kSuccess;
    while (!stop_signal_.came_at()) {
      if (watch.has_next_match()) {
        status = run_match(watch.take_next_match(), &watch);
        continue;
      }
      if (watch.has_mistake()) announce_ports();
      std::this_thread::sleep_for(kPollPeriodWithoutMatch);
    }
    return status;
  }

  OrFailure<ExitStatus> resume_match() {
    auto battle = load_recording(options_, world_options(), log_);
    if (!battle) return tl::unexpected(battle.error());
    auto files =
        check_seats(options_.match.play, battle->playback.world().scenario()).and_then([&] {
          return open_outputs(options_.outputs, *battle);
        });
    if (!files) return tl::unexpected(files.error());
    if (!files->recording) log_.warn("without --record, the rest of the match is not recorded");
    return run_match(
        {std::move(battle->playback).take_world(), battle->presentation, std::move(*files)});
  }

  OrFailure<ExitStatus> play_recording() {
    auto battle = load_recording(options_, world_options(), log_);
    if (!battle) return tl::unexpected(battle.error());
    auto files = open_outputs(options_.outputs, *battle);
    if (!files) return tl::unexpected(files.error());
    PlaybackSession session(std::move(battle->playback), options_.match.wait_for,
                            options_.match.last_tick, options_.match.limits);
    const ExitStatus status = serve(session, battle->presentation, std::move(*files));
    if (const auto& failure = session.failure()) return fail(*failure);
    return status;
  }

  ExitStatus run_match(NewMatch prepared, ScenarioWatch* watch = nullptr) {
    match::MatchSettings settings = options_.match;
    settings.presentation = prepared.presentation;
    match::Match match(std::move(prepared.world), extensions_, settings);
    return serve(match, prepared.presentation, std::move(prepared.files), watch);
  }

  ExitStatus serve(match::Session& session, const frames::Presentation& presentation,
                   OutputFiles files, ScenarioWatch* watch = nullptr) {
    const sim::World& world = session.world();
    const MatchLabel label{options_.access.match_id, world.scenario().name};
    session.set_run_id(random_run_id());
    session.set_spectator_delay(options_.spectator_delay);
    session.set_authoriser([this](const wire::Hello& hello) {
      return access_policy_.authorise(hello, token::unix_time_s());
    });
    stop_signal_.set_status_if_forced(ExitStatus::kIoFailure);

    // A watch loads them on its own thread, with the scenario.
    if (watch == nullptr)
      router_.models().load(presentation, options_.play_path + options_.resume_path, log_);

    Reporter reporter(events_, log_, options_.outputs.desync_directory);
    Recorder recorder(std::move(files), options_.max_disk_backlog_bytes, reporter);
    render::Stage stage(world.scenario(), presentation,
                        {.spectator_delay = options_.spectator_delay, .workers = render_workers()});
    TickLoop loop(session, label,
                  {network_, stage, recorder, reporter, monitor_, meter_, health_, stop_signal_,
                   access_policy_, log_},
                  /*keeps_every_view=*/options_.spectator_delay.count() > 0);
    router_.open(loop);
    announce(world);
    if (watch != nullptr) watch->note_start();
    loop.run([&] {
      if (watch == nullptr || session.ending() || !watch->has_next_match()) return;
      loop.stop("the scenario was saved");
    });

    const bool is_recorded = recorder.finish();
    const wire::MatchEnd ending = session.ending().value_or(wire::MatchEnd{});
    const std::string result = result_document(loop.label(), ending, session.status());
    const bool has_result = !fleet_ || !fleet_->was_never_used(ending);
    const bool is_saved = !has_result || save_result(recorder, result);
    ExitStatus status = is_saved && is_recorded ? ExitStatus::kSuccess : ExitStatus::kIoFailure;
    if (ending.cause == wire::EndCause::kDesync) status = ExitStatus::kMismatch;
    if (ending.ending == "failure" && options_.play_path.empty()) status = ExitStatus::kBadInput;
    stop_signal_.set_status_if_forced(status);
    reporter.end(result);
    log_.info("the match ended at tick " + std::to_string(ending.tick) + " (" +
              std::string(name_of(ending.cause)) +
              (ending.detail.empty() ? "" : ": " + ending.detail) + ")");

    if (watch != nullptr) await_next_match(loop, *watch, ending);
    if (watch != nullptr || !has_result) return status;
    const bool has_failed_to_post =
        !post_result_and_linger(result, options_, stop_signal_, log_, [&loop] { loop.idle(); });
    return has_failed_to_post && status == ExitStatus::kSuccess ? ExitStatus::kIoFailure : status;
  }

  void await_next_match(TickLoop& loop, ScenarioWatch& watch, const wire::MatchEnd& ending) {
    // A script may fail before the page has joined to hear of it.
    if (ending.ending == "failure" && !watch.has_mistake()) watch.report_mistake(ending.detail);
    for (; !stop_signal_.came_at(); loop.idle()) {
      if (!watch.has_next_match()) continue;
      router_.close();
      return loop.hand_over();
    }
  }

  void announce_ports() {
    if (std::exchange(has_announced_ports_, true)) return;
    events_.print(ready_event(addresses_.tcp, addresses_.http));
  }

  void announce(const sim::World& world) {
    announce_ports();
    log_.info("'" + world.scenario().name + "' is at tick " + std::to_string(raw(world.tick())) +
              " with " + std::to_string(world.state().units.size()) + " units; join at " +
              (options_.tls ? "tls://" : "") + to_string(addresses_.tcp) +
              (options_.access.secret ? " with a token" : " with no token") + ", or watch at " +
              (options_.tls ? "https://" : "http://") + to_string(addresses_.http) + "/");
    if (fleet_) fleet_->ready();
  }

  bool save_result(Recorder& recorder, const std::string& result) const {
    const replay::Result<> written = recorder.save_result(result);
    if (!written) log_.error("the result is not saved: " + written.error().message);
    return written.has_value();
  }

  sim::WorldOptions world_options() {
    return meter_.instrument(options_.simulation.world_options(extensions_));
  }

  // The frames' thread is one of these. A small host has no cores to spare for more.
  std::shared_ptr<sim::Workers> render_workers() const {
    std::shared_ptr<sim::Workers> pool;
    std::thread([&] {
      give_way_to_the_tick();  // which new threads inherit
      pool = sim::make_thread_pool(std::max<std::size_t>(
          1, options_.simulation.threads() / kSimulationThreadsPerRenderThread));
    }).join();
    return pool;
  }

  Options options_;
  const sim::Extensions& extensions_;
  const FindStaticFile& find_file_;
  Logger log_{options_.log, options_.access.match_id};
  StopSignal stop_signal_{log_};
  EventPrinter events_{log_};
  Network network_{options_.connections, options_.tls};
  Addresses addresses_;
  bool has_announced_ports_ = false;
  AccessPolicy access_policy_{options_.access};
  TickMeter meter_;
  Health health_{options_.stuck_timeout};
  Monitor monitor_{network_.traffic()};
  Router router_{access_policy_, health_, monitor_, find_file_, log_};
  std::optional<FleetMember> fleet_;
};

}  // namespace

int run(int argc, const char* const* argv, const sim::Extensions& extensions,
        const FindStaticFile& find_file) {
  // A closed pipe and a file at its size limit are failed writes, not the end of a match.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));

  const auto options = load_options({argv + std::min(argc, 1), argv + argc});
  if (!options) return static_cast<int>(options.error());
  StopSignal::block_signals();
  const OrFailure<ExitStatus> status = Daemon(*options, extensions, find_file).run();
  if (!status) std::cerr << "error: " << status.error().message << '\n';
  return static_cast<int>(status ? *status : status.error().status);
}

}  // namespace phalanx::host
