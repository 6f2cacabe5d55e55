#include "client/cli/report/report_flag.h"

namespace phalanx::cli {

void ReportFlag::declare(config::Flags& flags) {
  flags.text("--report", "FILE", path_,
             "Write a battle report, as one HTML page; --json then has its numbers");
}

OrFailure<void> ReportFlag::start(const sim::World& world, frames::Presentation presentation) {
  if (path_.empty()) return {};
  auto file = replay::OutputFile::open(path_, replay::OutputFile::IfExists::kAppend);
  if (!file) return fail(file.error());
  file_ = std::move(*file);
  presentation_ = std::move(presentation);
  tally_.emplace(world);
  return {};
}

OrFailure<void> ReportFlag::start(const Context& context, const sim::World& world,
                                  const replay::Bytes& recorded_presentation) {
  if (path_.empty()) return {};
  auto presentation = frames::read_presentation(recorded_presentation);
  if (!presentation) context.warn(presentation.error() + "; the report has the default colours");
  return start(world, std::move(presentation).value_or(frames::Presentation{}));
}

void ReportFlag::add_tick(const sim::World& world, const sim::TickInput& input) {
  if (tally_) tally_->add_tick(world, input);
}

bool ReportFlag::finish(const Context& context, const sim::World& world, Verdict& verdict,
                        const Comparison* comparison) {
  if (!tally_ || !file_) return true;
  tally_->finish(world);
  const report::Report report{world, *tally_, {world.scenario(), presentation_}, comparison};
  verdict.json.add("report", json_of(report));
  const replay::Result<> written =
      file_->cut(0).and_then([&] { return file_->write(page_of(report)); }).and_then([&] {
        return file_->close();
      });
  if (!written) context.warn(written.error().message);
  return written.has_value();
}

}  // namespace phalanx::cli
