#include "client/cli/desync/desync_report.h"

#include "client/cli/output/text.h"
#include "protocol/replay/explanation.h"

namespace phalanx::cli {
namespace {

constexpr std::size_t kMaxReportedFields = 20;

bool is_keyed_by_uid(const sim::Difference& field) {
  return field.table == "units" || field.table == "corpses";
}

std::string describe_cell(sim::Vec2 cell) {
  return "cell [" + std::to_string(cell.x) + ", " + std::to_string(cell.y) + "]";
}

std::string describe_field(const sim::Difference& field) {
  const std::string row =
      field.table + (is_keyed_by_uid(field) ? ", uid " : ", id ") + std::to_string(field.key);
  if (!field.a || !field.b) return row + ": only in " + (field.a ? "A" : "B");
  return row + ", " + field.field + ": " + std::to_string(*field.a) + " in A, " +
         std::to_string(*field.b) + " in B";
}

JsonObject field_json(const sim::Difference& field) {
  JsonObject json;
  json.add("table", field.table).add(is_keyed_by_uid(field) ? "uid" : "id", field.key);
  return json.add("field", field.field).add("a", field.a).add("b", field.b);
}

void add_fields(Verdict& verdict, const replay::Explanation& explanation) {
  if (explanation.fields.empty()) return;
  std::vector<JsonObject> all;
  for (const sim::Difference& field : explanation.fields) {
    verdict.lines.push_back("  " + describe_field(field));
    if (all.empty() && explanation.cell) {
      verdict.lines.back() += " (" + describe_cell(*explanation.cell) + ")";
    }
    all.push_back(field_json(field));
  }
  if (explanation.more_fields) verdict.lines.emplace_back("  and more fields");
  verdict.json.add_all(all.front()).add("differences", all);
}

void add_members(Verdict& verdict, const replay::CellDifference& members) {
  const auto numbers = [](const std::vector<sim::Uid>& uids) {
    std::vector<std::int32_t> values;
    values.reserve(uids.size());
    for (const sim::Uid uid : uids) values.push_back(raw(uid));
    return values;
  };
  const auto listed = [](const std::vector<sim::Uid>& uids) {
    std::string text;
    for (const sim::Uid uid : uids) text += (text.empty() ? "" : ", ") + std::to_string(raw(uid));
    return "[" + text + "]";
  };
  verdict.lines.push_back("  grid, " + describe_cell(members.cell) + ": UIDs " + listed(members.a) +
                          " in A, " + listed(members.b) + " in B");
  verdict.json.add("grid", JsonObject{}
                               .add("cell", std::vector{members.cell.x, members.cell.y})
                               .add("a", numbers(members.a))
                               .add("b", numbers(members.b)));
}

JsonObject add_side(Verdict& verdict, const std::string& letter, const replay::DesyncSide& side) {
  verdict.lines.push_back("  " + letter + ": " + side.name + ": " + describe(side.hashes));
  if (!side.build.empty()) verdict.lines.push_back("     " + side.build);
  return JsonObject{}.add("name", side.name).add("build", side.build).add_hashes(side.hashes);
}

}  // namespace

void add_explanation(Verdict& verdict, const replay::DesyncSide& a, const replay::DesyncSide& b,
                     const sim::Scenario& scenario) {
  verdict.json.add("sides", std::vector{add_side(verdict, "A", a), add_side(verdict, "B", b)});
  const replay::Explanation explanation = replay::explain(a, b, scenario, kMaxReportedFields);
  add_fields(verdict, explanation);
  if (explanation.members) add_members(verdict, *explanation.members);
  if (const auto& cell = explanation.cell) verdict.json.add("cell", std::vector{cell->x, cell->y});
}

void DesyncFlags::declare(config::Flags& flags) {
  flags.text("--desync-dir", "DIR", directory_, "Where a desync's bundle goes (default: desyncs)");
}

void DesyncFlags::report(Verdict& verdict, const std::string& summary,
                         const replay::DesyncBundle& bundle) const {
  verdict.passed = false;
  verdict.lines = {summary};
  verdict.json.add("tick", raw(bundle.tick));
  add_explanation(verdict, bundle.expected, bundle.actual, bundle.scenario);

  const replay::Result<std::string> path = replay::write_bundle(directory_, bundle);
  if (!path) {
    verdict.lines.push_back("no bundle was written: " + path.error().message);
    return;
  }
  verdict.json.add("bundle", *path);
  verdict.lines.push_back("wrote " + *path);
  if (!bundle.expected.state) {
    verdict.lines.emplace_back("run `phalanx diff` on it with A's build to find the field");
  }
}

void DesyncFlags::report(Verdict& verdict, sim::Tick tick,
                         const replay::SelfCheckFailure& failure) const {
  const std::string summary = "self-check failed at " + describe(tick) + ": " + failure.cause;
  if (failure.bundle) {
    report(verdict, summary, *failure.bundle);
    return;
  }
  verdict.passed = false;
  verdict.lines = {summary};
  verdict.json.add("tick", raw(tick));
}

}  // namespace phalanx::cli
