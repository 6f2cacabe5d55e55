#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "client/cli/command.h"
#include "config/scenario_loader.h"
#include "sim/bots/bot.h"
#include "sim/rules/bounds.h"

// Flags that several commands take, and what they mean to all of them.
namespace phalanx::cli {

inline constexpr config::NumberRange kTickNumbers{sim::bounds::kTick.min, sim::bounds::kTick.max};

// SCENARIO and --set.
class ScenarioFlags {
 public:
  using Review = decltype(config::LoadOptions::review);

  void declare(config::Flags& flags);

  const std::string& path() const { return path_; }
  const std::vector<std::string>& overrides() const { return overrides_; }
  // Prints the loader's warnings.
  OrFailure<config::LoadedScenario> load(const Context& context, Review review = {}) const;
  // Applies `more_overrides` after those of --set, and leaves the warnings to the caller.
  config::LoadResult load_with(const std::vector<std::string>& more_overrides,
                               const sim::Extensions& extensions, Review review = {}) const;

 private:
  std::string path_;
  std::vector<std::string> overrides_;
};

// --bot-sees-all.
void declare_bot_flags(config::Flags& flags, bots::Options& options);

// --orders.
void declare_orders_flag(config::Flags& flags, std::string& path);
OrFailure<void> check_one_commander(const std::string& orders_path, bool bots);

// Outputs overwrite, so one that names an input or another output would destroy it.
OrFailure<void> check_distinct_files(std::vector<std::string> taken,
                                     std::initializer_list<std::string> outputs);

}  // namespace phalanx::cli
