#include "client/cli/shared_flags.h"

#include "protocol/replay/file.h"

namespace phalanx::cli {

void ScenarioFlags::declare(config::Flags& flags) {
  flags.argument("SCENARIO", path_, "A scenario file, in TOML");
  flags.repeated("--set", "KEY=VALUE", overrides_,
                 "Override a key of the scenario; may be repeated");
}

OrFailure<config::LoadedScenario> ScenarioFlags::load(const Context& context) const {
  config::LoadResult loaded =
      config::load_scenario(path_, {.overrides = overrides_, .extensions = context.extensions});
  if (!loaded) {
    return fail(loaded.error().io_failure ? ExitStatus::kIoFailure : ExitStatus::kBadInput,
                to_string(loaded.error()));
  }
  for (const config::Diagnostic& warning : loaded->warnings) context.warn(to_string(warning));
  return std::move(*loaded);
}

OrFailure<void> check_distinct_files(std::initializer_list<std::string> inputs,
                                     std::initializer_list<std::string> outputs) {
  std::vector<std::string> taken(inputs);
  for (const std::string& output : outputs) {
    for (const std::string& other : taken) {
      if (replay::is_same_file(other, output)) {
        return fail(ExitStatus::kBadInput,
                    output + ": this command already uses that file, and would overwrite it");
      }
    }
    taken.push_back(output);
  }
  return {};
}

}  // namespace phalanx::cli
