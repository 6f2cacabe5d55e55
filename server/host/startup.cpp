#include "server/host/startup.h"

#include "config/scenario_loader.h"
#include "protocol/replay/build_info.h"

namespace phalanx::host {
namespace {

using config::ExitStatus;

constexpr std::uint16_t kDefaultTcpPort = 7777;
constexpr std::uint16_t kDefaultHttpPort = 7778;

OrFailure<config::LoadedScenario> load_scenario(const Options& options,
                                                const sim::Extensions& extensions,
                                                const Logger& log) {
  const config::LoadOptions load{options.overrides, extensions};
  config::LoadResult loaded = options.scenario_path.empty()
                                  ? config::load_embedded_scenario(load)
                                  : config::load_scenario(options.scenario_path, load);
  if (loaded && loaded->note) log.info(*loaded->note);
  return config::or_failure(std::move(loaded),
                            [&log](const std::string& warning) { log.warn(warning); });
}

// For a development server, a default port that is busy gives way to a free one, so that several
// can run at once.
tl::expected<wire::Address, std::string> listen_on(Network& network, Network::Protocol protocol,
                                                   const std::optional<wire::Address>& wanted,
                                                   std::uint16_t default_port, bool may_move,
                                                   const Logger& log) {
  auto bound = network.listen(protocol, wanted.value_or(wire::Address{"127.0.0.1", default_port}));
  if (bound || wanted || !may_move) return bound;
  log.warn(bound.error() + "; taking a free port");
  return network.listen(protocol, {"127.0.0.1", 0});
}

// The recording opens first, since it may be refused, and then nothing should be overwritten.
template <class OpenRecording>
OrFailure<OutputFiles> open_both(const Options& options, const OpenRecording& open_recording) {
  OutputFiles files;
  if (!options.record_path.empty()) {
    replay::Result<replay::Writer> writer = open_recording();
    if (!writer) return fail(writer.error());
    files.recording.emplace(std::move(*writer));
  }
  if (!options.hashes_path.empty()) {
    auto log = replay::HashLogWriter::create(options.hashes_path);
    if (!log) return fail(log.error());
    files.hash_log.emplace(std::move(*log));
  }
  return files;
}

}  // namespace

OrFailure<NewBattle> load_battle(const Options& options, sim::WorldOptions world_options,
                                 const Logger& log) {
  auto loaded = load_scenario(options, world_options.extensions, log);
  if (!loaded) return tl::unexpected(loaded.error());
  auto world = sim::World::create(std::move(loaded->scenario), std::move(world_options));
  if (!world) return fail(ExitStatus::kBadInput, world.error());
  return NewBattle{std::move(*world), loaded->presentation};
}

OrFailure<RecordedBattle> load_recording(const Options& options, sim::WorldOptions world_options,
                                         const Logger& log) {
  const bool resumes = !options.resume_path.empty();
  const std::string& path = resumes ? options.resume_path : options.play_path;
  auto playback = replay::Playback::open(path, world_options);
  if (!playback) return fail(playback.error());
  const replay::Reader& reader = playback->reader();
  if (const auto warning = reader.warning()) log.warn(*warning);

  auto presentation = frames::read_presentation(reader.header().presentation);
  if (!presentation) return fail(replay::bad_file(path, presentation.error()).value());
  if (!options.scenario_path.empty()) {
    const auto loaded = load_scenario(options, world_options.extensions, log);
    if (!loaded) return tl::unexpected(loaded.error());
    if (loaded->scenario != reader.header().scenario) {
      return fail(ExitStatus::kBadInput, path + " holds another scenario than " +
                                             options.scenario_path + "; name only one");
    }
    presentation = loaded->presentation;
  }
  const sim::Tick start = options.from_tick.value_or(resumes ? reader.last_tick() : sim::Tick{});
  if (const auto sought = playback->seek(start); !sought) return fail(sought.error());
  return RecordedBattle{std::move(*playback), *presentation};
}

bool Addresses::reach_beyond_loopback() const {
  const auto is_local = [](const wire::Address& address) {
    return is_loopback(parse_ip(address.host).value_or(IpAddress{}));
  };
  return !is_local(tcp) || !is_local(http);
}

OrFailure<Addresses> listen(Network& network, const Options& options, const Logger& log) {
  const bool is_open = !options.access.secret;
  const auto tcp =
      listen_on(network, Network::Protocol::kTcp, options.listen, kDefaultTcpPort, is_open, log);
  if (!tcp) return fail(ExitStatus::kIoFailure, tcp.error());
  const auto http =
      listen_on(network, Network::Protocol::kHttp, options.http, kDefaultHttpPort, is_open, log);
  if (!http) return fail(ExitStatus::kIoFailure, http.error());
  return Addresses{*tcp, *http};
}

OrFailure<OutputFiles> open_outputs(const Options& options, const NewBattle& battle) {
  return open_both(options, [&] {
    return replay::Writer::create(options.record_path, options.force,
                                  {.scenario = battle.world.scenario(),
                                   .hashes = battle.world.hashes(),
                                   .presentation = frames::write_presentation(battle.presentation),
                                   .build = replay::describe_build(battle.world.simd_level())});
  });
}

OrFailure<OutputFiles> open_outputs(const Options& options, RecordedBattle& battle) {
  return open_both(options, [&] {
    return replay::Writer::resume(battle.playback.reader(), battle.playback.world().tick(),
                                  options.record_path, options.force);
  });
}

}  // namespace phalanx::host
