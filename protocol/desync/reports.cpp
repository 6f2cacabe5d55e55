#include "protocol/desync/reports.h"

namespace phalanx::desync {
namespace {

std::string text_of(const std::optional<std::int32_t>& value) {
  return value ? std::to_string(*value) : "missing";
}

std::string text_of(const std::vector<std::int32_t>& uids) {
  std::string text;
  for (const std::int32_t uid : uids) text += (text.empty() ? "" : ", ") + std::to_string(uid);
  return "[" + text + "]";
}

template <class Value>
std::string both_sides(const Value& server, const Value& peer) {
  return text_of(server) + " on the server, " + text_of(peer) + " on the peer";
}

}  // namespace

bool names_a_unit(const wire::DesyncReport& report) {
  return report.table == "units" || report.table == "corpses";
}

std::string describe(const wire::DesyncReport& report) {
  std::string text = "tick " + std::to_string(report.tick);
  if (report.cell) {
    const auto [x, y] = *report.cell;
    text += ", cell (" + std::to_string(x) + ", " + std::to_string(y) + ")";
  }
  if (!report.note.empty()) return text + ": " + report.note;
  if (report.table.empty()) {
    return text + ", in the grid alone: uids " + both_sides(report.server_uids, report.peer_uids);
  }
  const std::string row = report.table == "units" ? "uid" : report.table + " row";
  return text + ", " + row + " " + std::to_string(report.key) + ", field " + report.field + ": " +
         both_sides(report.server_value, report.peer_value);
}

}  // namespace phalanx::desync
