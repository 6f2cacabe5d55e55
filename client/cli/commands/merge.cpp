#include "client/cli/commands/commands.h"
#include "client/cli/shared_flags.h"
#include "client/cli/sweep/outputs.h"

namespace phalanx::cli {
namespace {

class MergeCommand final : public Command {
 public:
  config::Usage usage() override {
    config::Flags flags;
    flags.repeated("CSV", "", paths_, "The CSV files of one sweep's shards").required = true;
    outputs_.declare(flags);
    return {.name = "merge",
            .summary = "Join the shards of a sweep into one CSV and one report",
            .example = "phalanx merge shard-*.csv --out sweep.csv",
            .flags = std::move(flags)};
  }

  OrFailure<ExitStatus> run(const Context& context) override {
    const OrFailure<sweep::Results> merged = read_all(context);
    if (!merged) return tl::unexpected(merged.error());
    OrFailure<sweep::ResultsFile> file = outputs_.open(merged->sweep);
    if (!file) return tl::unexpected(file.error());
    for (const auto& [battle, row] : merged->rows) {
      if (const auto added = file->add(row); !added) return tl::unexpected(added.error());
    }
    return outputs_.finish(context, *file);
  }

 private:
  OrFailure<sweep::Results> read_all(const Context& context) const {
    sweep::Results merged;
    for (const std::string& path : paths_) {
      // --out may be among them, since its rows are kept.
      const auto added =
          check_distinct_files({path, outputs_.csv_path()}, {outputs_.report_path()})
              .and_then([&] { return sweep::read_results(context, path); })
              .and_then([&](const sweep::Results& shard) { return merged.add_all(shard, path); });
      if (!added) return tl::unexpected(added.error());
    }
    if (merged.rows.empty()) return fail(ExitStatus::kBadInput, "the files hold no battle");
    return merged;
  }

  std::vector<std::string> paths_;
  sweep::OutputFlags outputs_;
};

}  // namespace

std::unique_ptr<Command> make_merge_command() { return std::make_unique<MergeCommand>(); }

}  // namespace phalanx::cli
