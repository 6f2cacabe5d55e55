#include "server/host/startup.h"

#include "config/scenario_loader.h"
#include "protocol/replay/build_info.h"

namespace phalanx::host {
namespace {

using config::ExitStatus;

constexpr std::uint16_t kDefaultTcpPort = 7777;
constexpr std::uint16_t kDefaultHttpPort = 7778;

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

OrFailure<void> check_files_are_spared(const std::vector<std::string>& files,
                                       const OutputPaths& paths) {
  for (const std::string& file : files) {
    for (const std::string& output : {paths.record, paths.hashes, paths.result}) {
      if (replay::is_same_file(file, output))
        return fail(ExitStatus::kBadInput, output + " would overwrite a file of the scenario");
    }
  }
  return {};
}

// The recording opens before the hash log, since it may be refused, and then nothing should be
// overwritten.
template <class OpenRecording, class OpenHashLog>
OrFailure<OutputFiles> open_all(const OutputPaths& paths, const OpenRecording& open_recording,
                                const OpenHashLog& open_hash_log) {
  if (const auto usable = check_output_paths(paths); !usable) return fail(usable.error());
  OutputFiles files;
  if (!paths.result.empty()) {
    replay::Result<ResultFile> result = ResultFile::claim(paths.result);
    if (!result) return fail(result.error());
    files.result.emplace(std::move(*result));
  }
  if (!paths.record.empty()) {
    replay::Result<replay::Writer> writer = open_recording();
    if (!writer) return fail(writer.error());
    files.recording.emplace(std::move(*writer));
  }
  if (!paths.hashes.empty()) {
    replay::Result<replay::HashLogWriter> log = open_hash_log();
    if (!log) return fail(log.error());
    files.hash_log.emplace(std::move(*log));
  }
  return files;
}

}  // namespace

OrFailure<config::LoadedScenario> load_scenario(const Options& options,
                                                const sim::Extensions& extensions,
                                                const Logger& log,
                                                const config::FileSource& source) {
  const config::LoadOptions load{options.overrides, extensions};
  config::LoadResult loaded = options.scenario_path.empty()
                                  ? config::load_embedded_scenario(load)
                                  : config::load_from(source, options.scenario_path, load);
  if (loaded && loaded->note) log.info(*loaded->note);
  return config::or_failure(std::move(loaded),
                            [&log](const std::string& warning) { log.warn(warning); });
}

OrFailure<void> check_seats(const match::PlayRules& rules, const sim::Scenario& scenario) {
  const auto checked = match::check_seat_names(rules, scenario);
  if (!checked) return fail(ExitStatus::kBadInput, checked.error());
  return {};
}

OrFailure<NewMatch> prepare_match(config::LoadedScenario loaded, sim::WorldOptions world_options,
                                  const match::PlayRules& rules, const OutputPaths& paths) {
  if (const auto fit = check_seats(rules, loaded.scenario); !fit)
    return tl::unexpected(fit.error());
  if (const auto spared = check_files_are_spared(loaded.files, paths); !spared)
    return tl::unexpected(spared.error());
  auto world = sim::World::create(std::move(loaded.scenario), std::move(world_options));
  if (!world) return fail(ExitStatus::kBadInput, world.error());
  const auto open_recording = [&] {
    return replay::Writer::create(paths.record, paths.force,
                                  {.scenario = world->scenario(),
                                   .hashes = world->hashes(),
                                   .presentation = frames::write_presentation(loaded.presentation),
                                   .build = replay::describe_build(world->simd_level())});
  };
  auto files =
      open_all(paths, open_recording, [&] { return replay::HashLogWriter::create(paths.hashes); });
  if (!files) return tl::unexpected(files.error());
  return NewMatch{std::move(*world), std::move(loaded.presentation), std::move(*files)};
}

OrFailure<LoadedRecording> load_recording(const Options& options, sim::WorldOptions world_options,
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
  return LoadedRecording{std::move(*playback), *presentation};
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

OrFailure<OutputFiles> open_outputs(const OutputPaths& paths, LoadedRecording& battle) {
  replay::Reader& reader = battle.playback.reader();
  const sim::Tick tick = battle.playback.world().tick();
  return open_all(
      paths, [&] { return replay::Writer::resume(reader, tick, paths.record, paths.force); },
      [&] { return replay::HashLogWriter::resume(paths.hashes, reader, tick); });
}

}  // namespace phalanx::host
