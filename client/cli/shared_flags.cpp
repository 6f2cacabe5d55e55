#include "client/cli/shared_flags.h"

#include "protocol/replay/file.h"

namespace phalanx::cli {

void ScenarioFlags::declare(config::Flags& flags) {
  flags.argument("SCENARIO", path_, "A scenario file, in TOML");
  flags.repeated("--set", "KEY=VALUE", overrides_,
                 "Override a key of the scenario; may be repeated");
}

OrFailure<config::LoadedScenario> ScenarioFlags::load(const Context& context) const {
  return config::or_failure(load_with({}, context.extensions),
                            [&context](const std::string& warning) { context.warn(warning); });
}

config::LoadResult ScenarioFlags::load_with(const std::vector<std::string>& more_overrides,
                                            const sim::Extensions& extensions) const {
  config::LoadOptions options{.overrides = overrides_, .extensions = extensions};
  options.overrides.insert(options.overrides.end(), more_overrides.begin(), more_overrides.end());
  return config::load_scenario(path_, options);
}

void declare_bot_flags(config::Flags& flags, bots::Options& options) {
  flags.toggle("--bot-sees-all", options.sees_through_fog,
               "Let the bot see through the fog of war");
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
