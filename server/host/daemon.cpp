#include "server/host/daemon.h"

#include <csignal>
#include <iostream>

#include "server/host/screening.h"
#include "server/host/startup.h"
#include "server/host/tick_loop.h"

namespace phalanx::host {
namespace {

using config::ExitStatus;

class Daemon {
 public:
  Daemon(const Options& options, const sim::Extensions& extensions)
      : options_(options), extensions_(extensions) {}

  // The ports are taken first, so that a busy one leaves no file behind.
  OrFailure<ExitStatus> run() {
    auto addresses = listen(network_, options_);
    if (!addresses) return tl::unexpected(addresses.error());
    addresses_ = std::move(*addresses);
    if (!options_.play_path.empty()) return play_recording();
    return options_.resume_path.empty() ? start_match() : resume_match();
  }

 private:
  OrFailure<ExitStatus> start_match() {
    auto battle = load_battle(options_, extensions_);
    if (!battle) return tl::unexpected(battle.error());
    auto files = open_outputs(options_, *battle);
    if (!files) return tl::unexpected(files.error());
    match::Match match(std::move(battle->world), extensions_, options_.match);
    return serve(match, battle->presentation, std::move(*files));
  }

  OrFailure<ExitStatus> resume_match() {
    auto battle = load_recording(options_, extensions_);
    if (!battle) return tl::unexpected(battle.error());
    auto files = open_outputs(options_, *battle);
    if (!files) return tl::unexpected(files.error());
    if (!files->recording) log_.warn("without --record, the rest of the match is not recorded");
    match::Match match(std::move(battle->playback).take_world(), extensions_, options_.match);
    return serve(match, battle->presentation, std::move(*files));
  }

  OrFailure<ExitStatus> play_recording() {
    auto battle = load_recording(options_, extensions_);
    if (!battle) return tl::unexpected(battle.error());
    Screening screening(std::move(battle->playback), options_.match.wait_for,
                        options_.match.last_tick, options_.match.limits);
    const ExitStatus status = serve(screening, battle->presentation, {});
    if (const auto& failure = screening.failure()) return fail(*failure);
    return status;
  }

  ExitStatus serve(match::Session& session, const frames::Presentation& presentation,
                   OutputFiles files) {
    const sim::World& world = session.world();
    Reporter reporter(log_, options_.desync_directory);
    Recorder recorder(std::move(files), reporter);
    render::Stage stage(world.scenario(), presentation,
                        {.spectator_delay = options_.spectator_delay, .workers = render_workers()});
    {
      TickLoop loop(session, {network_, stage, recorder, reporter, log_},
                    /*keeps_every_view=*/options_.spectator_delay.count() > 0);
      reporter.ready(addresses_.tcp, addresses_.http);
      log_.info("'" + world.scenario().name + "' is at tick " + std::to_string(raw(world.tick())) +
                " with " + std::to_string(world.state().units.size()) + " units; watch at http://" +
                to_string(addresses_.http) + "/");
      loop.run();
    }
    const bool wrote_all = recorder.finish();
    const wire::MatchEnd ending = session.ending().value_or(wire::MatchEnd{});
    reporter.end(ending, session.status());
    if (ending.cause == wire::EndCause::kDesync) return ExitStatus::kMismatch;
    return wrote_all ? ExitStatus::kSuccess : ExitStatus::kIoFailure;
  }

  // The frames' thread is one of these. A small host has no cores to spare for more.
  std::shared_ptr<sim::Workers> render_workers() const {
    return sim::make_thread_pool(std::max<std::size_t>(1, options_.simulation.threads() / 4));
  }

  const Options& options_;
  const sim::Extensions& extensions_;
  Logger log_;
  Network network_;
  Addresses addresses_;
};

}  // namespace

int run(int argc, const char* const* argv, const sim::Extensions& extensions) {
  // A closed pipe and a file at its size limit are failed writes, not the end of a match.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));

  const auto options = parse_options({argv + std::min(argc, 1), argv + argc});
  if (!options) return static_cast<int>(options.error());
  const OrFailure<ExitStatus> status = Daemon(*options, extensions).run();
  if (!status) std::cerr << "error: " << status.error().message << '\n';
  return static_cast<int>(status ? *status : status.error().status);
}

}  // namespace phalanx::host
