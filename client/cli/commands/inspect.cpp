#include "client/cli/commands/commands.h"
#include "client/cli/offline/unit_dump.h"
#include "client/cli/orders/order_listing.h"
#include "client/cli/output/text.h"
#include "client/cli/output/verdict.h"
#include "client/cli/report/report_flag.h"
#include "client/cli/shared_flags.h"
#include "config/command_line/simulation_flags.h"
#include "protocol/replay/playback.h"

namespace phalanx::cli {
namespace {

// Each fact goes both to a line of its own and to the JSON.
template <class Value>
void add_fact(Verdict& facts, const std::string& key, const Value& value) {
  facts.json.add(key, value);
  if constexpr (std::is_convertible_v<Value, std::string>) {
    facts.lines.push_back(key + ": " + value);
  } else {
    facts.lines.push_back(key + ": " + JsonValue(value).text());
  }
}

void add_hash_facts(Verdict& facts, sim::TickHashes hashes) {
  facts.json.add_hashes(hashes);
  facts.lines.push_back("hashes: " + describe(hashes));
}

void add_scenario_facts(Verdict& facts, const sim::Scenario& scenario) {
  std::vector<std::string> teams;
  for (const sim::Team& team : scenario.teams) teams.push_back(team.name);
  JsonObject extensions;
  for (const sim::ExtensionSettings& used : scenario.extensions) {
    extensions.add(used.name, used.version);
  }
  add_fact(facts, "scenario", scenario.name);
  add_fact(facts, "rules_version", scenario.rules_version);
  add_fact(facts, "seed", std::to_string(scenario.seed));  // 64 bits do not fit a JSON number
  add_fact(facts, "tick_rate_hz", scenario.tick_rate_hz);
  add_fact(facts, "teams", teams);
  add_fact(facts, "extensions", extensions);
}

// Reads every record, so that damage anywhere is found.
replay::Result<Verdict> file_facts(replay::Reader& reader) {
  std::size_t orders = 0;
  sim::TickHashes last_hashes = reader.header().hashes;
  const replay::Result<> read = reader.for_each_tick([&](const replay::TickRecord& record) {
    orders += record.input.orders.size();
    last_hashes = record.hashes;
  });
  if (!read) return tl::unexpected(read.error());
  std::vector<std::int32_t> checkpoints;
  for (const replay::IndexEntry& entry : reader.checkpoints())
    checkpoints.push_back(raw(entry.tick));

  Verdict facts;
  add_scenario_facts(facts, reader.header().scenario);
  add_fact(facts, "build", reader.header().build);
  add_fact(facts, "bytes", reader.size_bytes());
  add_fact(facts, "cut_short", reader.warning().has_value());
  add_fact(facts, "ticks", raw(reader.last_tick()));
  add_fact(facts, "orders", orders);
  add_fact(facts, "checkpoints", checkpoints);
  add_hash_facts(facts, last_hashes);
  return facts;
}

replay::Result<> add_order_list(Verdict& facts, replay::Reader& reader, sim::Tick last_tick) {
  std::vector<JsonObject> orders;
  reader.rewind();
  return reader
      .for_each_tick([&](const replay::TickRecord& record) {
        if (record.input.tick > last_tick) return;
        for (const sim::TeamOrder& order : record.input.orders) {
          ListedOrder listed(reader.header().scenario, record.input.tick, order);
          facts.lines.push_back(std::move(listed.line));
          orders.push_back(std::move(listed.json));
        }
      })
      .map([&] { facts.json.add("order_list", orders); });
}

Verdict world_facts(const sim::World& world) {
  const sim::Units& units = world.state().units;
  std::vector<std::size_t> alive(world.scenario().teams.size());
  for (const sim::Slot unit : units.slots()) ++alive[raw(units.team_of(unit))];
  JsonObject by_team;
  for (std::size_t team = 0; team < alive.size(); ++team) {
    by_team.add(world.scenario().teams[team].name, alive[team]);
  }
  JsonObject rows;
  for (const sim::Table* table : world.state().tables()) rows.add(table->name(), table->size());

  Verdict facts;
  add_fact(facts, "tick", raw(world.tick()));
  add_hash_facts(facts, world.hashes());
  add_fact(facts, "winner", world.winner_name());
  if (const std::string reason = world.game().end_reason(); !reason.empty()) {
    add_fact(facts, "reason", reason);
  }
  add_fact(facts, "units_alive", units.size());
  add_fact(facts, "units_by_team", by_team);
  add_fact(facts, "rows", rows);
  return facts;
}

void add_unit_facts(Verdict& facts, const sim::Units& units, sim::Slot unit) {
  JsonObject fields;
  facts.lines.emplace_back("unit:");
  for (const sim::Column* column : units.columns()) {
    fields.add(column->name(), (*column)[unit]);
    facts.lines.push_back("  " + column->name() + ": " + std::to_string((*column)[unit]));
  }
  facts.json.add("unit", fields);
}

class InspectCommand final : public Command {
 public:
  config::Usage usage() override {
    config::Flags flags;
    flags.argument("FILE", path_, "A recording");
    flags.number("--tick", kTickNumbers, tick_, "Show the world at this tick");
    flags.number("--uid", {sim::bounds::kId.min, sim::bounds::kId.max}, uid_,
                 "Show every field of this unit, at --tick or else at the last");
    flags.text("--dump", "FILE", dump_path_,
               "Write the units as CSV, at --tick or else at the last");
    flags.toggle("--orders", lists_orders_, "List the orders, up to --tick or else all");
    report_.declare(flags);
    flags.toggle("--json", json_, "Print the result as one JSON object");
    simulation_.declare(flags);
    return {.name = "inspect",
            .summary = "Show what a recording holds, or its world at a tick",
            .example = "phalanx inspect match.phx\nphalanx inspect match.phx --tick 120 --uid 17",
            .flags = std::move(flags)};
  }

  OrFailure<ExitStatus> run(const Context& context) override {
    const auto distinct = check_distinct_files({path_}, {dump_path_, report_.path()});
    if (!distinct) return tl::unexpected(distinct.error());
    if (replay::kind_of_file(path_) == replay::FileKind::kDesyncBundle) {
      return fail(ExitStatus::kBadInput, path_ + ": a desync bundle; `phalanx diff` explains it");
    }
    replay::Result<replay::Reader> reader = replay::Reader::open(path_);
    if (!reader) return fail(reader.error());
    if (const auto warning = reader->warning()) context.warn(*warning);

    const sim::Tick tick = tick_.value_or(reader->last_tick());
    const bool wants_world = tick_ || uid_ || !dump_path_.empty() || !report_.path().empty();
    OrFailure<Verdict> facts =
        wants_world ? inspect_world(context, tick) : or_failure(file_facts(*reader));
    if (!facts) return tl::unexpected(facts.error());
    if (lists_orders_) {
      if (const auto listed = add_order_list(*facts, *reader, tick); !listed)
        return fail(listed.error());
    }
    const ExitStatus status = print_verdict(context, *facts, json_);
    return is_reported_ ? status : ExitStatus::kIoFailure;
  }

 private:
  static OrFailure<Verdict> or_failure(replay::Result<Verdict> facts) {
    if (!facts) return fail(facts.error());
    return std::move(*facts);
  }

  // A report needs every tick, and otherwise a snapshot is the shorter way.
  OrFailure<Verdict> inspect_world(const Context& context, sim::Tick tick) {
    const bool reports = !report_.path().empty();
    auto playback = replay::Playback::open(path_, simulation_.world_options(context.extensions),
                                           reports ? sim::Tick{} : tick);
    if (!playback) return fail(playback.error());
    if (const auto held = playback->reader().check_holds(tick); !held) return fail(held.error());
    const sim::World& world = playback->world();
    const auto started = report_.start(context, world, playback->reader().header().presentation);
    if (!started) return tl::unexpected(started.error());
    while (reports && world.tick() < tick) {
      if (const auto stepped = playback->step(); !stepped) return fail(stepped.error());
      report_.add_tick(world, playback->input());
    }
    if (const auto sought = playback->seek(tick); !sought) return fail(sought.error());

    OrFailure<Verdict> facts = or_failure(facts_of(world));
    if (facts) is_reported_ = report_.finish(context, world, *facts);
    return facts;
  }

  replay::Result<Verdict> facts_of(const sim::World& world) const {
    Verdict facts = world_facts(world);
    if (uid_) {
      const std::optional<sim::Slot> unit = world.state().units.find(*uid_);
      if (!unit) {
        return replay::bad_file(path_, "unit " + std::to_string(raw(*uid_)) + " is not alive at " +
                                           describe(world.tick()));
      }
      add_unit_facts(facts, world.state().units, *unit);
    }
    if (dump_path_.empty()) return facts;
    return replay::write_text_file(dump_path_, dump_units(world)).map([&] { return facts; });
  }

  std::string path_;
  std::string dump_path_;
  std::optional<sim::Tick> tick_;
  std::optional<sim::Uid> uid_;
  bool lists_orders_ = false;
  bool json_ = false;
  ReportFlag report_;
  bool is_reported_ = true;
  config::SimulationFlags simulation_;
};

}  // namespace

std::unique_ptr<Command> make_inspect_command() { return std::make_unique<InspectCommand>(); }

}  // namespace phalanx::cli
