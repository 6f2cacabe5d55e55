#include <algorithm>

#include "client/cli/checks/field_checks.h"
#include "client/cli/commands/commands.h"
#include "client/cli/output/text.h"
#include "client/cli/output/verdict.h"
#include "client/cli/shared_flags.h"
#include "config/models/models.h"

namespace phalanx::cli {
namespace {

class ValidateCommand final : public Command {
 public:
  config::Usage usage() override {
    config::Flags flags;
    scenario_.declare(flags);
    flags.toggle("--json", json_, "Print the result as one JSON object");
    return {.name = "validate",
            .summary = "Check a scenario, naming the file, line, key and cause of each error",
            .example = "phalanx validate config/scenarios/skirmish_1k.toml --set seed=7",
            .flags = std::move(flags)};
  }

  OrFailure<ExitStatus> run(const Context& context) override {
    return scenario_.load(context, check_the_field).map([&](const config::LoadedScenario& loaded) {
      if (loaded.note) context.err << "note: " << *loaded.note << '\n';
      std::vector<std::string> warnings(loaded.warnings.size());
      std::ranges::transform(loaded.warnings, warnings.begin(),
                             [](const config::Diagnostic& warning) { return to_string(warning); });
      for (const config::ModelWarning& warning :
           config::find_models(loaded.presentation).warnings) {
        context.warn(warnings.emplace_back(printable(to_string(warning))));
      }
      Verdict verdict = summary_of(loaded.scenario);
      verdict.json.add("warnings", warnings);
      return print_verdict(context, verdict, json_);
    });
  }

 private:
  Verdict summary_of(const sim::Scenario& scenario) const {
    std::int64_t units = 0;
    for (const sim::Regiment& regiment : scenario.regiments) {
      units += std::int64_t{regiment.size_x} * regiment.size_y;
    }
    Verdict verdict;
    verdict.lines = {scenario_.path() + " is valid: units " + std::to_string(units) +
                     ", regiments " + std::to_string(scenario.regiments.size()) + ", teams " +
                     std::to_string(scenario.teams.size())};
    verdict.json.add("name", scenario.name)
        .add("units", units)
        .add("regiments", scenario.regiments.size())
        .add("teams", scenario.teams.size());
    return verdict;
  }

  ScenarioFlags scenario_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_validate_command() { return std::make_unique<ValidateCommand>(); }

}  // namespace phalanx::cli
