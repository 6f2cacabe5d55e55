#include "client/cli/commands/commands.h"
#include "client/cli/schema/scenario_schema.h"

namespace phalanx::cli {
namespace {

class SchemaCommand final : public Command {
 public:
  config::Usage usage() override {
    return {
        .name = "schema",
        .summary = "Print the JSON Schema of scenarios, with which editors complete and check keys",
        .example = "phalanx schema > scenario.schema.json"};
  }

  OrFailure<ExitStatus> run(const Context& context) override {
    context.out << scenario_schema(context.extensions);
    return ExitStatus::kSuccess;
  }
};

}  // namespace

std::unique_ptr<Command> make_schema_command() { return std::make_unique<SchemaCommand>(); }

}  // namespace phalanx::cli
