#include "client/cli/commands/commands.h"
#include "client/cli/desync/desync_report.h"
#include "client/cli/desync/recording_diff.h"
#include "client/cli/output/text.h"
#include "client/cli/shared_flags.h"
#include "config/command_line/simulation_flags.h"
#include "protocol/replay/comparison.h"
#include "protocol/replay/evidence.h"

namespace phalanx::cli {
namespace {

using replay::Result;

// A hash log or a recording.
struct HashSource {
  std::string path;
  std::vector<replay::HashedTick> ticks;
  std::optional<replay::Reader> recording;
};

Result<HashSource> read_source(const Context& context, const std::string& path) {
  if (replay::kind_of_file(path) != replay::FileKind::kRecording) {
    return replay::read_hash_log(path).map([&](std::vector<replay::HashedTick> ticks) {
      return HashSource{path, std::move(ticks)};
    });
  }
  Result<replay::Reader> reader = replay::Reader::open(path);
  if (!reader) return tl::unexpected(reader.error());
  if (const auto warning = reader->warning()) context.warn(*warning);
  return replay::read_recorded_hashes(*reader).map([&](std::vector<replay::HashedTick> ticks) {
    return HashSource{path, std::move(ticks), std::move(*reader)};
  });
}

std::string why_missing(const HashSource& source, sim::Tick tick) {
  if (source.ticks.empty()) return source.path + " has no ticks";
  if (tick > source.ticks.back().tick) {
    return source.path + " ends at " + describe(source.ticks.back().tick);
  }
  if (tick > source.ticks.front().tick) return source.path + " skips it";
  return source.path + " starts at " + describe(source.ticks.front().tick) +
         " (for a late joiner, give --overlap)";
}

Verdict differing_at(sim::Tick tick, const std::string& reason, const std::string& detail) {
  Verdict verdict{.passed = false,
                  .lines = {"first difference at " + describe(tick) + ": " + detail}};
  verdict.json.add("equal", false).add("tick", raw(tick)).add("reason", reason);
  return verdict;
}

Verdict differing_hashes(sim::Tick tick, sim::TickHashes a, sim::TickHashes b) {
  if (a.state != b.state && a.grid != b.grid) return differing_at(tick, "hashes", "both hashes");
  return differing_at(tick, "hashes", a.state != b.state ? "the state hash" : "the grid hash");
}

Verdict agreeing(const std::vector<replay::HashedTick>& ticks) {
  Verdict verdict{.lines = {"the same from " + describe(ticks.front().tick) + " to " +
                            describe(ticks.back().tick)}};
  verdict.json.add("equal", true)
      .add("tick", std::optional<std::int32_t>{})
      .add("first_tick", raw(ticks.front().tick))
      .add("ticks", raw(ticks.back().tick));
  return verdict;
}

class DiffCommand final : public Command {
 public:
  config::Usage usage() override {
    config::Flags flags;
    flags.argument("A", path_a_, "A hash log, a recording or a desync bundle");
    flags.argument("B", path_b_, "Another; a bundle needs none").required = false;
    flags.toggle("--overlap", overlap_, "Compare only the span of ticks that both cover");
    results_.declare(flags);
    simulation_.declare(flags);
    return {.name = "diff",
            .summary = "Find the first tick at which two runs differ, or explain a desync bundle",
            .example =
                "phalanx diff linux.log windows.log\n"
                "phalanx diff desyncs/desync-120-verifier.phxd",
            .flags = std::move(flags)};
  }

  OrFailure<ExitStatus> run(const Context& context) override {
    return check_distinct_files({path_a_, path_b_}, {results_.junit_path()}).and_then([&] {
      const std::string name = path_b_.empty() ? path_a_ : path_a_ + " against " + path_b_;
      Result<Verdict> verdict = compare_files(context);
      if (!verdict) return results_.report(context, "phalanx.diff", name, fail(verdict.error()));
      return results_.report(context, "phalanx.diff", name, std::move(*verdict));
    });
  }

 private:
  Result<Verdict> compare_files(const Context& context) const {
    const auto is_bundle = [](const std::string& path) {
      return replay::kind_of_file(path) == replay::FileKind::kDesyncBundle;
    };
    if (is_bundle(path_a_) || is_bundle(path_b_)) return compare_bundles(context);

    Result<HashSource> a = read_source(context, path_a_);
    if (!a) return tl::unexpected(a.error());
    if (path_b_.empty()) return replay::bad_file(path_a_, "not a desync bundle, so B is required");
    Result<HashSource> b = read_source(context, path_b_);
    if (!b) return tl::unexpected(b.error());
    return compare_sources(context, *a, *b);
  }

  Result<Verdict> compare_sources(const Context& context, HashSource& a, HashSource& b) const {
    if (overlap_) replay::keep_overlap(a.ticks, b.ticks);
    const std::optional<replay::Disagreement> first = replay::first_disagreement(a.ticks, b.ticks);
    if (!first) return agreeing(a.ticks);
    if (!first->a || !first->b) {
      return differing_at(first->tick, "missing", why_missing(first->a ? b : a, first->tick));
    }

    Verdict verdict = differing_hashes(first->tick, *first->a, *first->b);
    if (a.recording && b.recording) {
      return explain_recordings(verdict, *a.recording, *b.recording, first->tick,
                                simulation_.world_options(context.extensions))
          .map([&] { return verdict; });
    }
    add_explanation(verdict, {.name = a.path, .hashes = *first->a},
                    {.name = b.path, .hashes = *first->b}, {});
    return verdict;
  }

  // Of two bundles, the sides that strayed are compared: two builds that verified one recording.
  Result<Verdict> compare_bundles(const Context& context) const {
    Result<replay::DesyncBundle> bundle = replay::read_bundle(path_a_);
    if (!bundle) return tl::unexpected(bundle.error());
    if (!path_b_.empty()) {
      Result<replay::DesyncBundle> other = replay::read_bundle(path_b_);
      if (!other) return tl::unexpected(other.error());
      if (other->tick != bundle->tick) {
        return replay::bad_file(path_b_, "is of " + describe(other->tick) + ", but " + path_a_ +
                                             " is of " + describe(bundle->tick));
      }
      bundle->expected = std::exchange(bundle->actual, std::move(other->actual));
    }
    const replay::DesyncSide& a = bundle->expected;
    const replay::DesyncSide& b = bundle->actual;
    if (!path_b_.empty() && a.hashes == b.hashes) return agreeing({{bundle->tick, a.hashes}});

    replay::recover_missing_state(*bundle, simulation_.world_options(context.extensions));
    Verdict verdict = differing_hashes(bundle->tick, a.hashes, b.hashes);
    add_explanation(verdict, a, b, bundle->scenario);
    if (!a.state || !b.state) {
      verdict.lines.push_back("the bundle lacks the world of " + (a.state ? b : a).name +
                              ", and this build does not reproduce it; try that side's build");
    }
    return verdict;
  }

  std::string path_a_;
  std::string path_b_;
  bool overlap_ = false;
  config::SimulationFlags simulation_;
  VerdictFlags results_;
};

}  // namespace

std::unique_ptr<Command> make_diff_command() { return std::make_unique<DiffCommand>(); }

}  // namespace phalanx::cli
