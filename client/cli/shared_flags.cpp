#include "client/cli/shared_flags.h"

#include "protocol/replay/file.h"

namespace phalanx::cli {

void ScenarioFlags::declare(config::Flags& flags) {
  flags.argument("SCENARIO", path_, "A scenario file, in TOML");
  flags.repeated("--set", "KEY=VALUE", overrides_,
                 "Override a key of the scenario; may be repeated");
}

OrFailure<config::LoadedScenario> ScenarioFlags::load(const Context& context, Review review) const {
  return config::or_failure(load_with({}, context.extensions, std::move(review)),
                            [&context](const std::string& warning) { context.warn(warning); });
}

config::LoadResult ScenarioFlags::load_with(const std::vector<std::string>& more_overrides,
                                            const sim::Extensions& extensions,
                                            Review review) const {
  config::LoadOptions options{
      .overrides = overrides_, .extensions = extensions, .review = std::move(review)};
  options.overrides.insert(options.overrides.end(), more_overrides.begin(), more_overrides.end());
  return config::load_scenario(path_, options);
}

void declare_bot_flags(config::Flags& flags, bots::Options& options) {
  flags.toggle("--bot-sees-all", options.sees_through_fog,
               "Let the bot see through the fog of war");
}

void declare_orders_flag(config::Flags& flags, std::string& path) {
  flags.text("--orders", "RECORDING", path,
             "Give a recording's orders, and compare the outcome with the recorded one");
}

OrFailure<void> check_one_commander(const std::string& orders_path, bool bots) {
  if (orders_path.empty() || !bots) return {};
  return fail(ExitStatus::kBadInput,
              "--orders and --bots would both command the teams; a recording has its bots' orders");
}

OrFailure<void> check_distinct_files(std::vector<std::string> taken,
                                     std::initializer_list<std::string> outputs) {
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
